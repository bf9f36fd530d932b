#include <ostream>

#include "app/command.hpp"
#include "app/engine_choice.hpp"
#include "app/input_files.hpp"
#include "app/trace_of_file.hpp"
#include "formats/trace_json.hpp"

namespace tickcheck {
namespace {

class RunCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    inputs_.declare(flags, "SCENARIO", "The scenario, or a finding; - is standard input");
    engine_choice_.declare(flags);
  }

  ExitStatus run(const Context& context) override {
    const LoadedScenario file = inputs_.load_one(context);
    engine_choice_.allow_for(file.scenario, file.source);
    const std::unique_ptr<Engine> engine = engine_choice_.make_isolated(context);
    context.out << format_trace(trace_of_file(file, *engine, context));
    print_engine_log(*engine, context);
    return ExitStatus::Held;
  }

 private:
  InputFiles inputs_;
  EngineChoice engine_choice_;
};

}  // namespace

std::unique_ptr<Command> make_run_command() { return std::make_unique<RunCommand>(); }

}  // namespace tickcheck
