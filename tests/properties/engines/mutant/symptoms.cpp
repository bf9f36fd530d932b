#include <cmath>
#include <map>

#include "properties/engines/mutant/witness.hpp"

namespace tickcheck::sketch {
namespace {

bool far_apart(Vec2 a, Vec2 b) { return std::hypot(a.x - b.x, a.y - b.y) > 0.1; }

// In a position or an hp, as far as both reach.
bool diverge(const Trace& a, const Trace& b) {
  for (std::size_t i = 0; i < std::min(a.ticks.size(), b.ticks.size()); ++i) {
    if (a.ticks[i].bodies.size() != b.ticks[i].bodies.size()) return true;
    for (const BodyState& body : a.ticks[i].bodies) {
      const BodyState* twin = find_state(b.ticks[i], body.id);
      if (twin == nullptr || far_apart(body.position, twin->position) || body.hp != twin->hp) return true;
    }
  }
  return false;
}

Symptom differs_when(const std::function<Scenario(Scenario)>& change) {
  return [=](Engine& engine, const Scenario& scenario) {
    const Trace first = engine.run(scenario);
    return diverge(first, engine.run(change(scenario)));
  };
}

}  // namespace

Symptom trace_shows(const std::function<bool(const Trace&)>& test) {
  return [=](Engine& engine, const Scenario& scenario) { return test(engine.run(scenario)); };
}

Symptom ends_over(BodyId id, int axis, double limit) {
  return trace_shows([=](const Trace& trace) { return last(trace, id).position[axis] > limit + 0.1; });
}

Symptom ends_under(BodyId id, int axis, double limit) {
  return trace_shows([=](const Trace& trace) { return last(trace, id).position[axis] < limit - 0.1; });
}

Symptom ends_away_from(BodyId id, Vec2 position) {
  return trace_shows([=](const Trace& trace) { return far_apart(last(trace, id).position, position); });
}

Symptom is_listed_at_the_end(BodyId id) {
  return trace_shows([=](const Trace& trace) { return find_state(trace.ticks.back(), id) != nullptr; });
}

Symptom count_is_not(EventType type, int expected) {
  return trace_shows([=](const Trace& trace) { return count(trace, type) != expected; });
}

Symptom steps_over(int most) {
  return trace_shows([=](const Trace& trace) { return std::ssize(trace.ticks) > most; });
}

Symptom steps_under(int least) {
  return trace_shows([=](const Trace& trace) { return std::ssize(trace.ticks) < least; });
}

Symptom last_drawn_away_from(BodyId id, Vec2 position) {
  return trace_shows([=](const Trace& trace) {
    return std::ranges::any_of(trace.frames.back().render, [=](const Drawn& drawn) {
      return drawn.id == id && far_apart(drawn.position, position);
    });
  });
}

Symptom order_matters() { return differs_when(reversed); }

Symptom differs_with_frames(const Frames& frames_ms) {
  return differs_when([=](const Scenario& scenario) { return with_frames(scenario, frames_ms); });
}

Symptom differs_when_run_again() {
  return [](Engine& engine, const Scenario& scenario) {
    const Trace first = engine.run(scenario);
    for (int again = 0; again < 4; ++again) {
      if (engine.run(scenario) != first) return true;
    }
    return false;
  };
}

Symptom differs_alone(BodyId id) {
  return [=](Engine& engine, const Scenario& scenario) {
    Scenario alone = scenario;
    std::erase_if(alone.bodies, [=](const Body& body) { return body.id != id; });
    return far_apart(last(engine.run(scenario), id).position, last(engine.run(alone), id).position);
  };
}

Symptom differs_on_slab(Rect slab) {
  return differs_when([=](Scenario scenario) {
    scenario.bodies.erase(scenario.bodies.begin());
    scenario.bodies.front() = wall(scenario.bodies.front().id, slab);
    return scenario;
  });
}

Symptom differs_after_rewind() {
  return trace_shows([](const Trace& trace) {
    std::map<int, Tick> first_time;
    return std::ranges::any_of(
        trace.ticks, [&](const Tick& tick) { return first_time.emplace(tick.tick, tick).first->second != tick; });
  });
}

}  // namespace tickcheck::sketch
