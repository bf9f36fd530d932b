#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <new>
#include <ostream>

#include "app/command.hpp"
#include "app/engine_choice.hpp"
#include "app/finding_output.hpp"
#include "app/input_files.hpp"
#include "app/property_choice.hpp"
#include "app/report_output.hpp"
#include "app/seed_choice.hpp"
#include "checks/expectations.hpp"
#include "engines/host/isolated.hpp"
#include "formats/finding_store.hpp"
#include "model/fit.hpp"
#include "report/progress.hpp"
#include "runner/best_finding.hpp"
#include "runner/check_expectations.hpp"
#include "support/escape.hpp"

namespace tickcheck {
namespace {

// Those of `check`, and those that a fuzzing campaign keeps below them.
std::vector<Finding> load_earlier_findings(const std::filesystem::path& out, const Context& context) {
  std::vector<Finding> earlier;
  for (const std::filesystem::path& folder : {out, out / "findings"}) {
    StoredFindings stored = load_findings(folder);
    for (const std::string& problem : stored.problems) context.warn("passing over " + problem);
    for (StoredFinding& each : stored.findings) earlier.push_back(std::move(each.finding));
  }
  return earlier;
}

class CheckCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    inputs_.declare(flags, "SCENARIO", "Files to grow the cases from; their `expect` lists are judged too");
    engine_choice_.declare_for_judging(flags);
    engine_choice_.declare_earlier_build(flags);
    property_choice_.declare_with_expect_fail(flags);
    flags.once({"--cases", "N", fmt::format("Cases for each property (default {})", settings_.cases)},
               [this](const std::string& text) {
                 settings_.cases = static_cast<std::int64_t>(parse_whole_number(text, 1, INT64_MAX));
               });
    flags.once({"--reach", "N", "Keep the size of the large and long cases to N; 0 leaves them out"},
               [this](const std::string& text) {
                 settings_.reach = static_cast<int>(parse_whole_number(text, 0, INT32_MAX));
               });
    seed_choice_.declare(flags, "The same seed gives the same cases");
    flags.text({"--out", "DIR", fmt::format("Where findings are saved, and tried from first (default {})", out_)},
               out_);
    flags.toggle("--first-failure", "Stop each property at its first failure", first_failure_);
    flags.once(
        {"--shrink-for", "SECONDS", "How long one property's findings may be shrunk (default: by --timeout, 10 to 60)"},
        [this](const std::string& text) { shrink_seconds_ = parse_non_negative(text); });
    output_.declare(flags);
  }

  ExitStatus run(const Context& context) override {
    std::vector<LoadedScenario> files = inputs_.load(context);
    const bool expects = std::ranges::any_of(files, [](const auto& file) { return !file.scenario.expect.empty(); });
    const std::vector<ChosenProperty> chosen =
        property_choice_.choose(context, expects ? ExpectLists::Given : ExpectLists::NoneGiven);
    for (const LoadedScenario& file : files) engine_choice_.allow_for(file.scenario, file.source);
    require_writable_folder(out_);
    const std::unique_ptr<Engine> engine = engine_choice_.make_isolated(context);
    const Greeting greeting = engine->greeting();
    const std::unique_ptr<Engine> earlier_build = engine_choice_.make_earlier_build(context);
    settings_.against = earlier_build.get();
    complete_settings(std::move(files), greeting, context);
    Report report{.engine = greeting.name, .options = engine->options(), .seed = settings_.seed};
    for (const ChosenProperty& each : chosen) {
      const CheckResult not_run{.property = std::string(each.property->name()), .message = "the run was cut short"};
      report.properties.push_back({not_run, each.asked_for, each.known});
    }
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      PropertyReport& property = report.properties[i];
      settings_.every_kind = !first_failure_ || !property.known.empty();  // or a known fault would hide a new one
      DraftFindings drafts(out_, engine_choice_.is_command());
      settings_.on_finding = [&](const Finding& draft) { drafts.save(draft); };
      property.result = check_or_give_up(*chosen[i].property, *engine, report, context);
      if (chosen[i].property == &expectations()) name_failed_cases(property.result, settings_.grow_from, sources_);
      save_findings(property, engine_choice_, out_, context, {settings_.grow_from, level_names_});
      drafts.retire(property);
      output_.note_progress(report);
      output_.print_property(report, property, context);
    }
    output_.print_flags_to_accept(report, context);
    return output_.finish(report, context);
  }

 private:
  void complete_settings(std::vector<LoadedScenario> files, const Greeting& engine, const Context& context) {
    for (LoadedScenario& file : files) {
      if (const auto reason = misfit(file.scenario, engine)) {
        context.warn(fmt::format("{} cannot be sent to {} as it is: {}", file.source, engine.name, *reason));
      }
      sources_.push_back(file.source);
      level_names_.push_back(file.level.empty() ? file.source : file.level);
      settings_.grow_from.push_back(std::move(file.scenario));
    }
    settings_.epsilon = engine_choice_.epsilon();
    settings_.tolerance = engine_choice_.tolerance();
    settings_.shrink_seconds = shrink_seconds_.value_or(default_shrink_seconds(engine_choice_.timeout_s()));
    settings_.earlier = load_earlier_findings(out_, context);
    settings_.seed = seed_choice_.choose(context);
  }

  CheckResult check_or_give_up(const Property& property, Engine& engine, Report& report, const Context& context) {
    CheckResult unjudged{.property = std::string(property.name()), .message = "not run, since the run had to stop"};
    if (report.engine_gave_out) return unjudged;
    try {
      return check_with_progress(property, engine, context);
    } catch (const EngineUnusable& error) {
      unjudged.message = error.what();
    } catch (const std::bad_alloc&) {
      unjudged.message = "out of memory";
    }
    context.err << "tickcheck: " << printable_lines(unjudged.message) << '\n';
    report.engine_gave_out = true;
    return unjudged;
  }

  CheckResult check_with_progress(const Property& property, Engine& engine, const Context& context) {
    ProgressLine line(context.err, context.terminal_columns);
    settings_.on_progress = [&](const CheckResult& so_far) {
      line.update([&] {
        return fmt::format("{}: {} of {} cases{}", property.name(), std::min(so_far.cases, settings_.cases),
                           settings_.cases, so_far.failed > 0 ? fmt::format(", {} failed", so_far.failed) : "");
      });
    };
    return check_isolated(property, engine, settings_);
  }

  InputFiles inputs_;
  EngineChoice engine_choice_;
  PropertyChoice property_choice_;
  ReportOutput output_;
  CheckSettings settings_;
  std::vector<std::string> sources_;      // of each of settings_.grow_from
  std::vector<std::string> level_names_;  // likewise
  SeedChoice seed_choice_;
  bool first_failure_ = false;
  std::optional<double> shrink_seconds_;
  std::string out_ = "tickcheck-out";
};

}  // namespace

std::unique_ptr<Command> make_check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace tickcheck
