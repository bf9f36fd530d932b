#include "campaign/score.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <functional>
#include <limits>

#include "campaign/fuzzer.hpp"
#include "campaign/inputs.hpp"
#include "campaign/recheck.hpp"
#include "campaign/search_history.hpp"
#include "formats/scenario_json.hpp"
#include "model/edit.hpp"
#include "runner/evaluate.hpp"

namespace tickcheck {
namespace {

struct Hunt {
  double cases = 0;
  double seconds = 0;  // of CPU time to the first failure, without shrinking
  std::optional<Finding> finding;
};

// A large finding takes long to shrink, and that is not what is measured.
constexpr double deep_shrinking_s = 5;

double own_cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

struct TimeIsUp {};

using Properties = std::vector<const Property*>;
using Hunter = std::function<Hunt(const Properties&, std::uint64_t seed)>;

double median_of(std::vector<Hunt> hunts, double Hunt::* measure) {
  std::ranges::sort(hunts, {}, [&](const Hunt& hunt) { return std::pair(!hunt.finding, hunt.*measure); });
  return (hunts[(hunts.size() - 1) / 2].*measure + hunts[hunts.size() / 2].*measure) / 2;
}

class Scorer {
 public:
  Scorer(const MutantListing& mutant, const ScoreSettings& settings)
      : mutant_(mutant), settings_(settings), engine_(settings.catalog.make("mutant", {{"fault", mutant.name}})) {}

  // Only if its own property never catches it do the others get a try.
  HuntScore score(const Hunter& hunter) const {
    Properties own;
    Properties others;
    for (const Property* property : settings_.properties)
      (property->name() == mutant_.property ? own : others).push_back(property);
    std::vector<Hunt> hunts;
    for (int seed = 1; seed <= settings_.seeds; ++seed) hunts.push_back(without_false_kill(hunter(own, seed)));
    HuntScore score{.seeds = settings_.seeds,
                    .median_cases = median_of(hunts, &Hunt::cases),
                    .median_seconds = median_of(hunts, &Hunt::seconds)};
    score.kills =
        static_cast<int>(std::ranges::count_if(hunts, [](const Hunt& hunt) { return hunt.finding.has_value(); }));
    if (score.kills == 0 && !mutant_.is_deep) hunts = {without_false_kill(hunter(others, 1))};
    for (const Hunt& hunt : hunts) {
      if (!hunt.finding) continue;
      score.property = hunt.finding->property;
      score.most_bodies = std::max(score.most_bodies, count_bodies(hunt.finding->scenarios.front()));
    }
    return score;
  }

  // On a deep fault it gets as many cases as fit in the fuzzer's time.
  Hunt by_rapidcheck(const Properties& properties, std::uint64_t seed) const {
    Hunt hunt;
    double start_s = 0;
    CheckSettings settings{.cases = settings_.cases, .seed = seed};
    settings.on_progress = [&](const CheckResult& so_far) {
      hunt = {static_cast<double>(so_far.cases), own_cpu_seconds() - start_s};
      if (mutant_.is_deep && hunt.seconds > settings_.seconds) throw TimeIsUp{};
    };
    if (mutant_.is_deep) {
      settings.cases = std::numeric_limits<std::int32_t>::max();
      settings.shrink_seconds = deep_shrinking_s;
    }
    try {
      for (const Property* property : properties) {
        start_s = own_cpu_seconds();
        hunt.finding = check(*property, *engine_, settings).finding;
        if (hunt.finding) break;
      }
    } catch (const TimeIsUp&) {
      return hunt;
    }
    return hunt;
  }

  Hunt by_libfuzzer(const Properties& properties, std::uint64_t seed) const {
    Fuzzer fuzzer{settings_.fuzzer, {"--engine", "mutant", "--option", "fault=" + mutant_.name}};
    for (const Property* property : properties)
      fuzzer.flags.insert(fuzzer.flags.end(), {"--property", std::string(property->name())});
    Hunt hunt;
    const SharedMemory<SearchHistory> history;
    // As in a campaign, a worker that gave a case too large a size is replaced. So is one whose finding is no catch.
    for (bool goes_on = true; goes_on; seed += settings_.seeds) {
      Worker worker(
          fuzzer,
          {.target = std::string(worlds_target), .seed = seed, .stop_at_first = true, .history = history.descriptor()});
      FuzzProcess& process = worker.process();
      while (hunt.seconds + worker.cpu_seconds() < settings_.seconds && process.is_running() &&
             process.seconds() < 10 * settings_.seconds + 60)
        process.wait(0.01);
      const std::optional<FuzzFinding> found = first_finding(worker, 0);
      hunt.cases += static_cast<double>(worker.status().all.cases);
      hunt.seconds += worker.cpu_seconds();
      if (found) hunt = without_false_kill({hunt.cases, hunt.seconds, shrunk(*found, properties)});
      goes_on = found ? !hunt.finding && hunt.seconds < settings_.seconds : worker.was_overstretched();
    }
    return hunt;
  }

 private:
  // A fault that needs the cases before it is caught all the same.
  Finding shrunk(const FuzzFinding& found, const Properties& properties) const {
    const auto property = std::ranges::find(properties, found.finding.property, &Property::name);
    if (property == properties.end() || found.needs_fuzzer()) return found.finding;
    return shrink_again(**property, *engine_, engine_->greeting(), found).value_or(found.finding);
  }

  // A case that the engine fails without the fault too has not caught it.
  Hunt without_false_kill(Hunt hunt) const {
    if (!hunt.finding) return hunt;
    const auto property = std::ranges::find(settings_.properties, hunt.finding->property, &Property::name);
    if (property == settings_.properties.end() || hunt.finding->scenarios.empty()) return hunt;
    const std::unique_ptr<Engine> sound = settings_.catalog.make("mutant", {{"fault", "none"}});
    const Scenario& scenario = hunt.finding->scenarios.front();
    const Evaluation tried = evaluate(**property, *sound, sound->greeting(), scenario);
    if (!tried.failed()) return hunt;
    fmt::print(stderr, "tickcheck: warning: with no fault, the mutant still fails {}: {}\n{}", (*property)->name(),
               tried.violation().message, format_scenario(scenario));
    hunt.finding.reset();
    return hunt;
  }

  const MutantListing& mutant_;
  const ScoreSettings& settings_;
  std::unique_ptr<Engine> engine_;
};

}  // namespace

bool MutantScore::is_killed() const {
  const auto always = [](const std::optional<HuntScore>& score) { return !score || score->kills == score->seeds; };
  return ((mutant.is_deep && libfuzzer) || always(rapidcheck)) && always(libfuzzer);
}

MutantScore score_mutant(const MutantListing& mutant, const ScoreSettings& settings) {
  const Scorer scorer(mutant, settings);
  MutantScore score{mutant};
  if (settings.rapidcheck) score.rapidcheck = scorer.score(std::bind_front(&Scorer::by_rapidcheck, &scorer));
  if (!settings.fuzzer.empty()) score.libfuzzer = scorer.score(std::bind_front(&Scorer::by_libfuzzer, &scorer));
  return score;
}

}  // namespace tickcheck
