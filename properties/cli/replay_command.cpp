#include <fmt/core.h>

#include <filesystem>

#include "cli/command.hpp"
#include "cli/engine_choice.hpp"
#include "cli/fuzzer_replay.hpp"
#include "cli/report_output.hpp"
#include "formats/files.hpp"
#include "formats/finding_store.hpp"
#include "formats/scenario_json.hpp"
#include "formats/unicode.hpp"

namespace tickcheck {
namespace {

bool is_scenario(const std::string& path) {
  try {
    parse_scenario(read_text(path), path);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

void refuse_what_is_no_finding(const std::string& path) {
  // A pipe can be read only once.
  if (std::error_code missing; !std::filesystem::is_regular_file(path, missing)) return;
  if (path.ends_with(".html")) {
    throw InputError(fmt::format("{}: this is a page; `replay` takes the finding, the .json file of the same name",
                                 printable(path)));
  }
  if (is_scenario(path))
    throw InputError(fmt::format("{}: this is a scenario, not a finding; `check` and `run` take it", printable(path)));
}

class ReplayCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.file("FINDING", "A saved finding; its own engine and options are the default", path_);
    engine_choice_.declare_with_epsilon(flags);
    output_.declare(flags);
  }

  ExitStatus run(const Context& context) override {
    refuse_what_is_no_finding(path_);
    if (const auto status = replay_in_fuzzer(path_, engine_choice_, output_, context)) return *status;
    const Finding finding = load_finding(path_);
    const Property& property = property_of(finding, context);
    const std::unique_ptr<Engine> engine = engine_choice_.make_for(finding, context);
    Report report{.engine = engine->greeting().name, .options = engine->options(), .seed = finding.seed};
    PropertyReport& outcome = report.properties.emplace_back();
    outcome.result = replay(property, *engine, finding, engine_choice_.epsilon());
    print_engine_log(*engine, context);
    outcome.asked_for = true;
    if (outcome.result.verdict == Verdict::Fail) outcome.finding_path = path_;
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
  ReportOutput output_;
};

}  // namespace

std::unique_ptr<Command> make_replay_command() { return std::make_unique<ReplayCommand>(); }

}  // namespace tickcheck
