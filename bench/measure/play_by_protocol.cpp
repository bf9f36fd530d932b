#include "measure/play_by_protocol.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace tickcheck::bench {
namespace {

Play failed_play(const std::string& cause) { return {.stopped = cause, .failed = true}; }

Play play_first_ticks(const BenchScene& scene, ProcessEngine& engine, int ticks) {
  Scenario scenario = scene.scenario;
  scenario.ticks = ticks;
  std::erase_if(scenario.inputs, [&](const Input& input) { return input.tick > ticks; });
  const Trace trace = engine.run(scenario);
  const std::vector<double>& step_ms = engine.last_step_ms();
  const auto is_time = [](double ms) { return std::isfinite(ms) && ms >= 0; };
  if (std::ssize(trace.ticks) != ticks) return failed_play("a trace of the wrong length");
  if (std::ssize(step_ms) != ticks || !std::ranges::all_of(step_ms, is_time)) {
    return failed_play("a tick without a valid \"step_ms\"");
  }
  Play play;
  for (int tick = 1; tick <= ticks; ++tick) {
    play.samples.push_back({step_ms[tick - 1] * 1e6});
    if (is_audited(scene, tick)) play.audits.push_back(audit(scene, trace.ticks[tick - 1].bodies, tick));
  }
  return play;
}

}  // namespace

std::optional<std::string> why_not_by_protocol(const BenchScene& scene) {
  if (scene.steering) return "is behind the protocol, and the scene is steered from live state";
  if (scene.lifetimes > 0) return "is behind the protocol, which does not time the making of a world";
  if (scene.scenario.bodies.size() > 20'000) return "is behind the protocol, and the scene is too large for it";
  return std::nullopt;
}

Play play_by_protocol(const BenchScene& scene, ProcessEngine& engine, const PlayLimits& limits) {
  engine.set_timeout(limits.seconds);
  const std::string limit = fmt::format("the limit of {} s", limits.seconds);
  for (const int ticks : {scene.scenario.ticks, std::max(scene.scenario.ticks / 5, 1)}) {
    try {
      Play play = play_first_ticks(scene, engine, ticks);
      if (ticks < scene.scenario.ticks && !play.failed) play.stopped = limit;
      return play;
    } catch (const EngineFault& fault) {
      if (fault.cause() != EngineFault::Cause::Hang) return failed_play(fmt::format("an error ({})", fault.what()));
    }
  }
  return {.stopped = limit};
}

}  // namespace tickcheck::bench
