#include <fmt/core.h>

#include <algorithm>
#include <ostream>
#include <random>

#include "app/engine_choice.hpp"
#include "app/fuzzing.hpp"
#include "app/input_files.hpp"
#include "app/property_choice.hpp"
#include "app/report_output.hpp"
#include "campaign/campaign.hpp"
#include "campaign/campaign_page.hpp"
#include "campaign/inputs.hpp"
#include "formats/scenario_json.hpp"
#include "report/pages/page_files.hpp"
#include "runner/evaluate.hpp"
#include "support/files.hpp"
#include "support/long_run.hpp"
#include "support/suggest.hpp"
#include "support/unicode.hpp"

namespace tickcheck {
namespace {

class FuzzCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    inputs_.declare(flags, "SCENARIO", "A file to grow the cases from, and a capture for its frame times");
    flags.once({"--for", "TIME", "How long, such as 90s, 20m or 8h (default 1m)"},
               [this](const std::string& text) { settings_.seconds = parse_duration_s(text); });
    flags.once({"--jobs", "N", "Workers at once, on each host (default: one for each core)"},
               [this](const std::string& text) {
                 settings_.jobs = static_cast<int>(parse_whole_number(text, 1, 1024));
                 settings_.jobs_given = true;
               });
    flags.text({"--out", "DIR", fmt::format("For the findings and the corpus (default {})", settings_.out)},
               settings_.out);
    engine_choice_.declare_for_judging(flags);
    engine_choice_.declare_earlier_build(flags);
    property_choice_.declare_with_expect_fail(flags);
    flags.repeated({"--target", "NAME", "Fuzz only this target (repeatable)"},
                   [this](const std::string& name) { settings_.targets.insert(name); });
    flags.once({"--seed", "N", "Where the search starts (default: a fresh one)"},
               [this](const std::string& text) { settings_.seed = parse_whole_number(text, 0, UINT64_MAX); });
    flags.text({"--hosts", "FILE", "Run shards on these machines, an SSH login a line"}, settings_.hosts_file);
    output_.declare(flags);
  }

  ExitStatus run(const Context& context) override {
    const std::vector<ChosenProperty> chosen = property_choice_.choose(context);
    take_files(context);
    require_writable_folder(settings_.out);
    if (!settings_.hosts_file.empty()) read_text(settings_.hosts_file);
    meet_engine(context);
    settings_.fuzzer = {find_fuzzer(), engine_choice_.arguments(), engine_choice_.timeout_s()};
    for (const std::string& word : engine_choice_.earlier_build_arguments()) settings_.fuzzer.flags.push_back(word);
    const std::vector<PropertyReport> skipped = take_properties(chosen);
    settings_.progress = &context.err;
    settings_.terminal_columns = context.terminal_columns;
    CampaignResult result = run_campaign(settings_);
    if (!result.properties.empty() || settings_.targets.empty()) result.skipped = skipped;
    result.known_faults = property_choice_.known_faults();
    if (result.properties.empty() && !result.known_faults.empty())
      context.warn("--expect-fail has no effect, since no property is run");
    for (CampaignFinding& each : result.findings) {
      each.replay_command = engine_choice_.replay_command(each.path, each.found.finding, context);
    }
    context.out << (output_.is_json() ? format_campaign_json(result) : describe_campaign(result)) << std::flush;
    if (output_.is_json()) output_.print_flags_to_accept(as_report(result, Rows::Properties), context);
    write_index(result, context);
    return output_.conclude(as_report(result));
  }

 private:
  // A full disk must not change the verdict.
  void write_index(const CampaignResult& result, const Context& context) const {
    const std::string path = index_page_path(settings_.out);
    try {
      save_page(path, campaign_page(result, path));
      context.err << "tickcheck: wrote " << printable(path) << '\n';
    } catch (const InputError& error) {
      context.warn(error.what());
    }
  }

  void take_files(const Context& context) {
    settings_.grow_from = inputs_.load_one_if_given(context);
    if (!settings_.grow_from) return;
    settings_.grow_from_stamp = fingerprint(format_scenario(*settings_.grow_from));
    if (settings_.targets.emplace(worlds_target); settings_.targets.size() > 1)
      throw InputError(fmt::format("--target: only {} can grow its cases from a file", in_quotes(worlds_target)));
  }

  void meet_engine(const Context& context) {
    const std::unique_ptr<Engine> engine = engine_choice_.make_isolated(context);
    settings_.stated_greeting = engine->greeting();
    settings_.greeting = greeting_with(*engine, engine_choice_.epsilon(), engine_choice_.tolerance());
    settings_.options = engine->options();
    settings_.external = engine_choice_.is_command();
    settings_.make_engine = [this, &context] { return engine_choice_.make(context); };
    settings_.epsilon = engine_choice_.epsilon();
    settings_.tolerance = engine_choice_.tolerance();
    if (engine_choice_.make_earlier_build(context))
      settings_.make_earlier_build = [this, &context] { return engine_choice_.make_earlier_build(context); };
  }

  // Gives those that the engine skips.
  std::vector<PropertyReport> take_properties(const std::vector<ChosenProperty>& chosen) {
    std::vector<PropertyReport> skipped;
    for (const ChosenProperty& each : chosen) {
      const std::string name(each.property->name());
      if (const std::optional<std::string> why = each.property->why_skipped(settings_.greeting)) {
        skipped.push_back(
            {{.property = name, .verdict = Verdict::Skipped, .message = *why}, each.asked_for, each.known});
        continue;
      }
      settings_.properties.push_back(each.property);
      settings_.fuzzer.flags.insert(settings_.fuzzer.flags.end(), {"--property", name});
    }
    const bool narrowed = std::ranges::any_of(chosen, &ChosenProperty::asked_for);
    if (narrowed && settings_.targets.empty()) settings_.targets.emplace(worlds_target);
    return skipped;
  }

  CampaignSettings settings_{
      .out = "tickcheck-out", .seconds = 60, .jobs = usable_cores(), .seed = std::random_device()() % 1'000'000'000};
  InputFiles inputs_;
  EngineChoice engine_choice_;
  PropertyChoice property_choice_;
  ReportOutput output_;
};

}  // namespace

std::unique_ptr<Command> make_fuzz_command() { return std::make_unique<FuzzCommand>(); }

}  // namespace tickcheck
