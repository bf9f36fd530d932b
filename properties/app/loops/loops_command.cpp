#include <fmt/core.h>

#include <ostream>
#include <utility>

#include "app/command.hpp"
#include "app/input_files.hpp"
#include "app/loops/comparison.hpp"
#include "app/loops/loops_page.hpp"
#include "app/loops/print.hpp"
#include "app/page_output.hpp"

namespace tickcheck {
namespace {

double parse_step_cost(const std::string& text) {
  constexpr double dearest_ms = 1000;
  const double cost_ms = parse_non_negative(text);
  if (cost_ms > dearest_ms) throw InputError(fmt::format("must be at most {}, but is {}", dearest_ms, cost_ms));
  return cost_ms;
}

class LoopsCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    inputs_.declare(flags, "FILE", "A file with frame times; - is standard input");
    flags.once({"--step-cost", "MS", "The real time that one step takes; shows the spiral of death"},
               [this](const std::string& text) { step_cost_ms_ = parse_step_cost(text); });
    flags.toggle("--json", "Print the result as JSON", json_);
    page_.declare(flags, "--page", "Also write the result as a page");
  }

  ExitStatus run(const Context& context) override {
    LoadedScenario file = inputs_.load_one(context);
    Scenario& scenario = file.scenario;
    if (!scenario.frames_ms || scenario.frames_ms->empty()) {
      throw InputError(
          fmt::format(R"({} has no frame times to compare the loops on: give it "frames_ms")", file.source));
    }
    const LoopComparison comparison =
        compare_loops({std::move(*scenario.frames_ms), scenario.tick_hz, scenario.max_frame_ms, step_cost_ms_});
    context.out << (json_ ? loops_json(comparison) : loops_text(comparison));
    if (page_.wanted()) page_.write(loops_page(comparison, file.source), context);
    return ExitStatus::Held;
  }

 private:
  InputFiles inputs_;
  PageOutput page_;
  double step_cost_ms_ = 0;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_loops_command() { return std::make_unique<LoopsCommand>(); }

}  // namespace tickcheck
