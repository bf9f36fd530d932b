#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <ostream>
#include <set>

#include "app/fuzzing.hpp"
#include "campaign/campaign.hpp"
#include "campaign/score.hpp"
#include "report/progress.hpp"
#include "support/long_run.hpp"
#include "support/suggest.hpp"

namespace tickcheck {
namespace {

constexpr double usual_seconds = 20;
constexpr double deep_seconds = 90;

class ScoreCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.repeated({"--mutant", "NAME", "Score only this mutant (repeatable)"},
                   [this](const std::string& name) { names_.insert(name); });
    flags.toggle("--deep", "Score the deep faults, giving both methods the same CPU time", deep_);
    flags.once({"--method", "NAME", "Only rapidcheck, or only libfuzzer"}, [this](const std::string& name) {
      constexpr std::string_view methods[] = {"rapidcheck", "libfuzzer"};
      if (std::ranges::count(methods, name) == 0) throw InputError(unknown_name("method", name, methods));
      method_ = name;
    });
    flags.once({"--seeds", "N", fmt::format("Tries of each mutant (default {})", seeds_)},
               [this](const std::string& text) { seeds_ = static_cast<int>(parse_whole_number(text, 1, 1000)); });
    flags.once({"--cases", "N", fmt::format("RapidCheck's budget for a try (default {})", cases_)},
               [this](const std::string& text) {
                 cases_ = static_cast<std::int64_t>(parse_whole_number(text, 1, INT64_MAX));
               });
    flags.once({"--for", "TIME",
                fmt::format("CPU time for a try by libFuzzer (default {}s), or by either of a deep fault ({}s)",
                            usual_seconds, deep_seconds)},
               [this](const std::string& text) { seconds_ = parse_duration_s(text); });
    flags.toggle("--json", "Print the scores as JSON", json_);
  }

  ExitStatus run(const Context& context) override {
    const std::vector<MutantListing> mutants = choose_mutants(context.catalog);
    ScoreSettings settings{context.catalog,
                           context.properties,
                           seeds_,
                           cases_,
                           usual_seconds,
                           method_ != "libfuzzer",
                           method_ == "rapidcheck" ? "" : find_fuzzer()};
    std::vector<MutantScore> scores;
    ProgressLine line(context.err, context.terminal_columns);
    for (const MutantListing& mutant : mutants) {
      line.update([&] { return fmt::format("{} of {}: {}", scores.size() + 1, mutants.size(), mutant.name); });
      settings.seconds = seconds_.value_or(mutant.is_deep ? deep_seconds : usual_seconds);
      scores.push_back(score_mutant(mutant, settings));
    }
    line.clear();
    context.out << (json_ ? format_scores_json(scores) : describe_scores(scores));
    return std::ranges::all_of(scores, &MutantScore::is_killed) ? ExitStatus::Held : ExitStatus::Violated;
  }

 private:
  std::vector<MutantListing> choose_mutants(const Catalog& catalog) const {
    std::vector<std::string_view> known;
    std::vector<MutantListing> chosen;
    for (const MutantListing& mutant : catalog.mutants) {
      known.push_back(mutant.name);
      if (names_.empty() ? mutant.is_deep == deep_ : names_.contains(mutant.name)) chosen.push_back(mutant);
    }
    for (const std::string& name : names_) {
      if (std::ranges::count(known, name) == 0) throw InputError("--mutant: " + unknown_name("mutant", name, known));
    }
    if (chosen.empty()) throw InputError("this program has no mutants");
    return chosen;
  }

  std::set<std::string> names_;
  std::string method_;
  int seeds_ = 3;
  std::int64_t cases_ = CheckSettings().cases;
  std::optional<double> seconds_;
  bool deep_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_score_command() { return std::make_unique<ScoreCommand>(); }

}  // namespace tickcheck
