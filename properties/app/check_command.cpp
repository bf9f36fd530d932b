#include <fmt/core.h>

#include <filesystem>
#include <ostream>
#include <random>

#include "app/command.hpp"
#include "app/engine_choice.hpp"
#include "app/finding_output.hpp"
#include "app/input_files.hpp"
#include "app/property_choice.hpp"
#include "app/report_output.hpp"
#include "engines/host/isolated.hpp"
#include "formats/finding_store.hpp"
#include "model/fit.hpp"
#include "report/progress.hpp"
#include "support/escape.hpp"

namespace tickcheck {
namespace {

// Short enough to type, and for any JSON reader to hold exactly.
std::uint64_t fresh_seed() { return std::random_device()() % 1'000'000'000; }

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
    inputs_.declare(flags, "SCENARIO", "Files to grow the cases from");
    engine_choice_.declare_with_epsilon(flags);
    property_choice_.declare_with_expect_fail(flags);
    flags.once({"--cases", "N", fmt::format("Cases for each property (default {})", settings_.cases)},
               [this](const std::string& text) {
                 settings_.cases = static_cast<std::int64_t>(parse_whole_number(text, 1, INT64_MAX));
               });
    flags.once({"--seed", "N", "The same seed gives the same cases (default: a fresh one)"},
               [this](const std::string& text) {
                 settings_.seed = parse_whole_number(text, 0, UINT64_MAX);
                 seed_given_ = true;
               });
    flags.text({"--out", "DIR", fmt::format("Where findings are saved, and tried from first (default {})", out_)},
               out_);
    output_.declare(flags);
  }

  ExitStatus run(const Context& context) override {
    const std::vector<ChosenProperty> chosen = property_choice_.choose(context);
    std::vector<LoadedScenario> files = inputs_.load(context);
    require_writable_folder(out_);
    const std::unique_ptr<Engine> engine = engine_choice_.make_isolated(context);
    const Greeting greeting = engine->greeting();
    complete_settings(std::move(files), greeting, context);
    Report report{.engine = greeting.name, .options = engine->options(), .seed = settings_.seed};
    for (const ChosenProperty& each : chosen) {
      PropertyReport property{check_or_give_up(*each.property, *engine, report, context), each.asked_for,
                              each.expected_to_fail};
      if (property.result.finding) save_and_note_finding(property, engine_choice_, out_, context);
      output_.print_property(report, property, context);
      report.properties.push_back(std::move(property));
    }
    return output_.finish(report, context);
  }

 private:
  void complete_settings(std::vector<LoadedScenario> files, const Greeting& engine, const Context& context) {
    for (LoadedScenario& file : files) {
      if (const auto reason = misfit(file.scenario, engine)) {
        context.warn(fmt::format("{} cannot be sent to {} as it is: {}", file.source, engine.name, *reason));
      }
      settings_.grow_from.push_back(std::move(file.scenario));
    }
    settings_.epsilon = engine_choice_.epsilon();
    settings_.earlier = load_earlier_findings(out_, context);
    if (seed_given_) return;
    settings_.seed = fresh_seed();
    // Said now, in case the run is cut short.
    context.err << "tickcheck: using --seed " << settings_.seed << '\n';
  }

  CheckResult check_or_give_up(const Property& property, Engine& engine, Report& report, const Context& context) {
    CheckResult unjudged{.property = std::string(property.name()), .message = "not run, since the engine is unusable"};
    if (report.engine_gave_out) return unjudged;
    try {
      return check_with_progress(property, engine, context);
    } catch (const EngineUnusable& error) {
      context.err << "tickcheck: " << printable_lines(error.what()) << '\n';
      report.engine_gave_out = true;
      unjudged.message = error.what();
      return unjudged;
    }
  }

  CheckResult check_with_progress(const Property& property, Engine& engine, const Context& context) {
    ProgressLine line(context.err, context.terminal_columns);
    settings_.on_progress = [&](const CheckResult& so_far) {
      line.update([&] { return fmt::format("{}: {} of {} cases", property.name(), so_far.cases, settings_.cases); });
    };
    return check_isolated(property, engine, settings_);
  }

  InputFiles inputs_;
  EngineChoice engine_choice_;
  PropertyChoice property_choice_;
  ReportOutput output_;
  CheckSettings settings_;
  bool seed_given_ = false;
  std::string out_ = "tickcheck-out";
};

}  // namespace

std::unique_ptr<Command> make_check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace tickcheck
