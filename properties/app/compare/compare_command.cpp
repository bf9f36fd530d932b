#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "app/command.hpp"
#include "app/compare/lineup.hpp"
#include "app/compare/survey.hpp"
#include "app/compare/survey_page.hpp"
#include "app/finding_output.hpp"
#include "app/page_output.hpp"
#include "app/property_choice.hpp"
#include "app/report_output.hpp"
#include "engines/host/isolated.hpp"
#include "report/progress.hpp"

namespace tickcheck {
namespace {

std::string unused_label(const std::string& name, const Survey& survey) {
  std::string label = name;
  for (int number = 2; std::ranges::count(survey.engines, label, &SurveyedEngine::label) > 0; ++number) {
    label = fmt::format("{} {}", name, number);
  }
  return label;
}

// A wrong option of the last engine must not show only when the others have run.
void require_valid_options(const Lineup& lineup, const Context& context) {
  for (const Entrant& entrant : lineup.entrants) {
    try {
      entrant.choice.make_isolated(context);
    } catch (const EngineUnusable&) {
      continue;  // its column will say so
    }
  }
}

class CompareCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    lineup_choice_.declare(flags);
    property_choice_.declare(flags);
    flags.once({"--cases", "N", fmt::format("Cases for each property and engine (default {})", survey_.cases)},
               [this](const std::string& text) {
                 survey_.cases = static_cast<std::int64_t>(parse_whole_number(text, 1, INT64_MAX));
               });
    flags.once({"--seed", "N", fmt::format("The same seed gives the same table (default {})", survey_.seed)},
               [this](const std::string& text) { survey_.seed = parse_whole_number(text, 0, UINT64_MAX); });
    flags.text({"--out", "DIR", fmt::format("Where findings are saved (default {})", out_)}, out_);
    flags.toggle("--json", "Print the table as JSON", json_);
    flags.toggle("--markdown", "Print the table as Markdown", markdown_);
    page_.declare(flags, "--page", "Also write the table as a page that links to the findings");
  }

  ExitStatus run(const Context& context) override {
    if (json_ && markdown_) throw InputError("give either --json or --markdown, not both");
    chosen_ = property_choice_.choose(context);
    const Lineup lineup = lineup_choice_.choose(context);
    require_writable_folder(out_);
    require_valid_options(lineup, context);
    for (const ChosenProperty& each : chosen_) survey_.properties.emplace_back(each.property->name());
    survey_.not_set_up = lineup.not_set_up;
    for (const Entrant& entrant : lineup.entrants) survey_.engines.push_back(survey_engine(entrant, context));
    context.out << (json_ ? format_survey_json : markdown_ ? format_survey_markdown : format_survey_text)(survey_);
    if (page_.wanted()) page_.write(survey_page(survey_, page_.path()), context);
    return conclusion();
  }

 private:
  SurveyedEngine survey_engine(const Entrant& entrant, const Context& context) const {
    SurveyedEngine column{.label = unused_label(entrant.name.empty() ? "command" : entrant.name, survey_)};
    try {
      const std::unique_ptr<Engine> engine = entrant.choice.make_isolated(context);
      column.greeting = engine->greeting();
      column.options = engine->options();
      if (entrant.name.empty()) column.label = unused_label(column.greeting.name, survey_);
      for (const ChosenProperty& each : chosen_) {
        column.properties.push_back({run_cell(*each.property, *engine, column.label, entrant, context)});
        PropertyReport& cell = column.properties.back();
        save_findings(cell, entrant.choice, out_, context);
      }
    } catch (const EngineUnusable& error) {
      column.problem = error.what();
      context.warn(fmt::format("{} is unusable: {}", column.label, column.problem));
    }
    for (std::size_t i = column.properties.size(); i < chosen_.size(); ++i) {
      column.properties.push_back({{.property = survey_.properties[i], .message = "the engine is unusable"}});
    }
    return column;
  }

  CheckResult run_cell(const Property& property, Engine& engine, const std::string& label, const Entrant& entrant,
                       const Context& context) const {
    ProgressLine line(context.err, context.terminal_columns);
    CheckSettings settings{.cases = survey_.cases,
                           .seed = survey_.seed,
                           .epsilon = entrant.choice.epsilon(),
                           .keep_going = true,
                           .tolerance = entrant.choice.tolerance()};
    settings.on_progress = [&](const CheckResult& so_far) {
      line.update(
          [&] { return fmt::format("{}, {}: {} of {} cases", label, property.name(), so_far.cases, settings.cases); });
    };
    return check_isolated(property, engine, settings);
  }

  // A property that was asked for by name, and that no engine could be judged on, leaves the question open.
  ExitStatus conclusion() const {
    const ExitStatus status = exit_status(survey_);
    for (std::size_t i = 0; i < chosen_.size() && status == ExitStatus::Held; ++i) {
      const auto skips = [i](const SurveyedEngine& each) {
        return each.properties[i].result.verdict == Verdict::Skipped;
      };
      if (chosen_[i].asked_for && std::ranges::all_of(survey_.engines, skips)) return ExitStatus::NoConclusion;
    }
    return status;
  }

  LineupChoice lineup_choice_;
  PropertyChoice property_choice_;
  PageOutput page_;
  std::vector<ChosenProperty> chosen_;
  Survey survey_{.seed = 1, .cases = 500};
  std::string out_ = "tickcheck-out/compare";
  bool json_ = false;
  bool markdown_ = false;
};

}  // namespace

std::unique_ptr<Command> make_compare_command() { return std::make_unique<CompareCommand>(); }

}  // namespace tickcheck
