#include "program/measure_scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "measure/median.hpp"
#include "measure/play_by_protocol.hpp"
#include "model/features.hpp"
#include "model/names.hpp"
#include "results/ratios.hpp"
#include "support/stopwatch.hpp"

namespace tickcheck::bench {
namespace {

constexpr std::size_t most_plays = 9;
constexpr double enough_s = 1;
constexpr double long_play_s = 3;  // too long to repeat
constexpr double least_cpu_share = 0.85;

std::optional<std::string> why_unfit(const BenchScene& scene, const Engine& engine) {
  const Greeting greeting = engine.greeting();
  const std::vector<Feature> missing = missing_features(scene.scenario, greeting);
  if (!missing.empty()) return fmt::format("lacks the feature {}", name_of(missing.front()));
  const auto differs = [](const auto& fixed, const auto& wanted) { return fixed && *fixed != wanted; };
  if (differs(greeting.fixed.tick_hz, scene.scenario.tick_hz)) return "cannot step at the scene's rate";
  if (differs(greeting.fixed.gravity, scene.scenario.gravity)) return "cannot use the scene's gravity";
  if (dynamic_cast<const ProcessEngine*>(&engine) != nullptr) return why_not_by_protocol(scene);
  if (dynamic_cast<const LinkedEngine*>(&engine) == nullptr) return "cannot be driven step by step";
  return std::nullopt;
}

std::vector<std::string> caveats(const BenchScene& scene, const Contender& contender, const Greeting& engine) {
  std::vector<std::string> notes;
  if (engine.limits.max_speed.value_or(scene.top_speed) < scene.top_speed) {
    notes.push_back(fmt::format("is built for up to {:.0f} px/s, and may clamp the scene's {:.0f}",
                                *engine.limits.max_speed, scene.top_speed));
  }
  if (scene.continuous && !contender.has_continuous_option && contender.name != baseline_engine) {
    notes.emplace_back("has no continuous mode to switch on");
  }
  if (!engine.has(Feature::Pairs)) notes.emplace_back("does not collide moving bodies with each other");
  return notes;
}

Play play_once(const BenchScene& scene, Engine& engine, const MeasureSettings& settings) {
  if (auto* process = dynamic_cast<ProcessEngine*>(&engine)) return play_by_protocol(scene, *process, settings.limits);
  auto& linked = dynamic_cast<LinkedEngine&>(engine);
  return settings.profile ? play_in_this_process(scene, linked) : play_in_child(scene, linked, settings.limits);
}

// A later play that is stopped, as it may be on a busy machine, is left out.
std::vector<Play> play_repeatedly(const BenchScene& scene, Engine& engine, const MeasureSettings& settings) {
  const Stopwatch stopwatch;
  std::vector<Play> plays{play_once(scene, engine, settings)};
  while (!settings.profile && plays.back().stopped.empty() && plays.size() < most_plays) {
    // An odd count has a median that one slow play cannot move.
    if (plays.size() % 2 == 1 && stopwatch.seconds() > (plays.size() == 1 ? long_play_s : enough_s)) break;
    plays.push_back(play_once(scene, engine, settings));
  }
  if (plays.size() > 1 && !plays.back().stopped.empty() && !plays.back().failed) plays.pop_back();
  return plays;
}

double median_ns(const std::vector<Play>& plays, std::size_t index) {
  std::vector<double> times;
  for (const Play& play : plays) {
    if (index < play.samples.size()) times.push_back(play.samples[index].ns);
  }
  // Never 0, which a coarse clock may report and no ratio can be taken against.
  return std::max(std::round(median(times)), 1.0);
}

void add_audits(const BenchScene& scene, const Play& play, Measurement& measurement) {
  for (const Audit& audit : play.audits) {
    measurement.escaped = std::max(measurement.escaped, audit.escaped);
    measurement.worst_overlap_px = std::max(measurement.worst_overlap_px, audit.worst_overlap_px);
    const double bytes = static_cast<double>(audit.heap_bytes) / static_cast<double>(scene.scenario.bodies.size());
    if (bytes > measurement.bytes_per_body.value_or(0)) measurement.bytes_per_body = bytes;
  }
}

void add_plays(const BenchScene& scene, const std::vector<Play>& plays, Measurement& measurement) {
  measurement.plays = static_cast<int>(plays.size());
  for (std::size_t i = 0; i < plays.front().samples.size(); ++i) measurement.tick_ns.push_back(median_ns(plays, i));
  const auto waited = [](const Play& play) { return play.cpu_share < least_cpu_share; };
  measurement.disturbed = 2 * std::ranges::count_if(plays, waited) > measurement.plays;
  add_audits(scene, plays.front(), measurement);
  const Play& last = plays.back();
  if (last.stopped.empty()) return;
  std::string note = fmt::format("was stopped by {} after {} of {} {}", last.stopped, last.samples.size(),
                                 scene.samples(), scene.lifetimes > 0 ? "worlds" : "ticks");
  if (const TickRange timed = measurement.timed(); timed.count() > 0) {
    note += fmt::format(", so its figures are from {}-{}", timed.first, timed.last);
  }
  measurement.notes.push_back(note);
}

// The last audit that both plays reached, or null.
const Audit* require_agreement(const Play& first, const Play& second, std::string_view which) {
  if (second.failed) throw BrokenReference(fmt::format("{} ended with {}", which, second.stopped));
  const std::size_t shared = std::min(first.audits.size(), second.audits.size());
  for (std::size_t i = 0; i < shared; ++i) {
    if (first.audits[i].hash == second.audits[i].hash) continue;
    throw BrokenReference(fmt::format("{} has another state hash at tick {}", which, first.audits[i].tick));
  }
  return shared == 0 ? nullptr : &first.audits[shared - 1];
}

// No hash is written down, so a change that rightly alters the results needs no edit here.
void verify_hash(const BenchScene& scene, const Contender& contender, const Options& own,
                 const std::vector<Play>& plays, const MeasureSettings& settings, Measurement& measurement) {
  for (const Play& play : plays) require_agreement(plays.front(), play, "a play");
  if (!plays.front().stopped.empty()) return;
  Options other{{"broadphase", own.at("broadphase") == "grid" ? "quadtree" : "grid"}};
  if (own.contains("threads") && own.at("threads") != "1") other = {{"threads", "1"}};
  const std::string which = fmt::format("the play with {}={}", other.begin()->first, other.begin()->second);
  const Audit* agreed = require_agreement(plays.front(), play_once(scene, *contender.make(other), settings), which);
  if (agreed != nullptr) measurement.state_hash = fmt::format("{:016x} at tick {}", agreed->hash, agreed->tick);
}

std::int64_t allocations_in(const Play& play, TickRange ticks) {
  std::int64_t count = 0;
  for (int tick = ticks.first; tick <= ticks.last; ++tick) count += play.samples[tick - 1].allocations;
  return count;
}

}  // namespace

static Measurement measure_with(Options options, const BenchScene& scene, const Contender& contender,
                                const MeasureSettings& settings) {
  Measurement measurement{.planned = {scene.first_timed_tick, scene.samples()},
                          .body_steps = scene.movers() * (scene.lifetimes > 0 ? scene.scenario.ticks : 1)};
  if (scene.continuous && contender.has_continuous_option) options["continuous"] = "on";
  const std::unique_ptr<Engine> engine = contender.make(options);
  if (const auto reason = why_unfit(scene, *engine)) {
    measurement.notes = {*reason};
    return measurement;
  }
  measurement.notes = caveats(scene, contender, engine->greeting());
  const std::vector<Play> plays = play_repeatedly(scene, *engine, settings);
  add_plays(scene, plays, measurement);
  if (contender.name != baseline_engine) return measurement;
  if (scene.lifetimes == 0) measurement.allocations = allocations_in(plays.front(), measurement.timed());
  if (!settings.profile) verify_hash(scene, contender, engine->options(), plays, settings, measurement);
  return measurement;
}

Measurement measure_scene(const BenchScene& scene, const Contender& contender, const MeasureSettings& settings) {
  std::optional<Measurement> best;
  for (const Options& tuning : contender.tunings) {
    Measurement tried = measure_with(tuning, scene, contender, settings);
    for (const auto& [option, value] : tuning)
      tried.notes.push_back(fmt::format("is fastest with {}={}", option, value));
    const std::optional<Ratio> ratio = best ? ratio_of(tried, *best) : std::nullopt;
    if (!best || (ratio ? ratio->value < 1 : best->tick_ns.empty())) best = std::move(tried);
  }
  return best ? *best : measure_with({}, scene, contender, settings);
}

}  // namespace tickcheck::bench
