#include <fmt/core.h>

#include "app/command.hpp"
#include "app/engine_choice.hpp"
#include "app/fuzzing.hpp"
#include "app/replay_play.hpp"
#include "app/report_output.hpp"
#include "formats/finding_json.hpp"
#include "formats/play/stored_json.hpp"
#include "formats/scenario_json.hpp"
#include "support/files.hpp"
#include "support/unicode.hpp"

namespace tickcheck {
namespace {

bool is_scenario(std::string_view text) {
  try {
    parse_scenario(text, "");
    return true;
  } catch (const InputError&) {
    return false;
  }
}

Finding parse_for_replay(std::string_view text, const std::string& path) {
  if (path.ends_with(".html")) {
    throw InputError(fmt::format("{}: this is a page; `replay` takes the finding, the .json file of the same name",
                                 printable(path)));
  }
  try {
    return parse_finding(text, path);
  } catch (const InputError&) {
    if (!is_scenario(text)) throw;
  }
  throw InputError(fmt::format("{}: this is a scenario, not a finding; `check` and `run` take it", printable(path)));
}

class ReplayCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.file("FINDING", "A saved finding; its own engine and options are the default", path_);
    engine_choice_.declare_for_judging(flags);
    game_choice_.declare_command(flags);
    output_.declare(flags);
  }

  ExitStatus run(const Context& context) override {
    const std::string text = read_text(path_);
    if (play::looks_like_play_finding(text)) return replay_play(text, path_, game_choice_, output_, context);
    const Finding finding = parse_for_replay(text, path_);
    if (game_choice_.is_given())
      throw InputError(printable(path_) + ": this finding is of an engine, so it takes no --game-cmd");
    const Property* property = needs_fuzzer(text, path_) ? nullptr : &property_of(finding, context);
    const std::unique_ptr<Engine> engine = engine_choice_.make_for(finding, context);
    Report report{.engine = engine->greeting().name, .options = engine->options(), .seed = finding.seed};
    PropertyReport& outcome = report.properties.emplace_back();
    if (property == nullptr) {
      outcome.result = replay_in_fuzzer(text, report.options, engine_choice_, context);
    } else {
      outcome.result = replay(*property, *engine, finding, engine_choice_.epsilon(), engine_choice_.tolerance());
      print_engine_log(*engine, context);
    }
    outcome.asked_for = true;
    if (outcome.result.verdict == Verdict::Fail) outcome.saved = {{.path = path_}};
    output_.print_property(report, outcome, context);
    return output_.finish(report, context);
  }

 private:
  const Property& property_of(const Finding& finding, const Context& context) const {
    try {
      return context.property(finding.property);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: property: {}", printable(path_), error.what()));
    }
  }

  std::string path_;
  EngineChoice engine_choice_;
  GameChoice game_choice_{engine_choice_};
  ReportOutput output_;
};

}  // namespace

std::unique_ptr<Command> make_replay_command() { return std::make_unique<ReplayCommand>(); }

}  // namespace tickcheck
