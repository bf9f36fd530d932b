#include "app/command.hpp"
#include "app/engine_choice.hpp"
#include "app/input_files.hpp"
#include "app/page_output.hpp"
#include "app/trace_of_file.hpp"
#include "formats/play/stored_json.hpp"
#include "report/pages/finding_page.hpp"
#include "report/pages/play_pages.hpp"

namespace tickcheck {
namespace {

class ViewCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    inputs_.declare(flags, "FILE", "A finding, or a scenario to run; - is standard input");
    page_.declare(flags, "-o,--output", "The page to write");
    flags.text({"--beside", "ENGINE", "Show this engine's run of the same world beside it, such as reference"},
               beside_);
    engine_choice_.declare(flags);
  }

  ExitStatus run(const Context& context) override {
    if (!page_.wanted()) throw InputError("name the page to write: -o PAGE.html");
    if (const InputFiles::Text* only = inputs_.read_only_file(); only && play::looks_like_play_finding(only->text)) {
      return view_play(*only, context);
    }
    const LoadedScenario file = inputs_.load_one(context);
    // A finding shows what was recorded, so its engine need not be at hand.
    const Finding shown =
        file.finding && engine_choice_.arguments().empty() ? *file.finding : run_plainly(file, context);
    const std::optional<RunBeside> beside = run_beside({file.source, shown.scenarios[shown_run(shown)]}, context);
    page_.write(finding_page(shown, file.source, {.beside = beside}), context);
    return ExitStatus::Held;
  }

 private:
  ExitStatus view_play(const InputFiles::Text& file, const Context& context) const {
    const play::PlayFinding finding = play::parse_play_finding(file.text, file.path);
    if (!beside_.empty() || !engine_choice_.arguments().empty()) {
      throw InputError("the finding of a play is shown as it was recorded, so it takes no engine");
    }
    page_.write(play_finding_page(finding, file.path), context);
    return ExitStatus::Held;
  }

  Finding run_plainly(const LoadedScenario& file, const Context& context) {
    engine_choice_.allow_for(file.scenario, file.source);
    const std::unique_ptr<Engine> engine = engine_choice_.make_isolated(context);
    Finding plain{.engine = engine->greeting(), .options = engine->options(), .scenarios = {file.scenario}};
    plain.traces.push_back(trace_of_file(file, *engine, context));
    print_engine_log(*engine, context);
    return plain;
  }

  std::optional<RunBeside> run_beside(const LoadedScenario& file, const Context& context) const {
    if (beside_.empty()) return std::nullopt;
    const std::unique_ptr<Engine> engine = context.catalog.make(beside_);
    return RunBeside{engine->greeting(), trace_of_file(file, *engine, context)};
  }

  InputFiles inputs_;
  PageOutput page_;
  EngineChoice engine_choice_;
  std::string beside_;
};

}  // namespace

std::unique_ptr<Command> make_view_command() { return std::make_unique<ViewCommand>(); }

}  // namespace tickcheck
