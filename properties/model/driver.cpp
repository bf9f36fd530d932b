// Turns the step-by-step interface of a linked engine into a trace.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "model/edit.hpp"
#include "model/validate.hpp"
#include "tickcheck/engine.hpp"

namespace tickcheck {
namespace {

// The most steps that we record in one frame. A loop that never ends its frame would otherwise fill the memory; one
// that only fails to cap its frame time stays under this.
std::size_t most_steps_to_record(const Scenario& scenario) {
  return static_cast<std::size_t>(2 * expected_steps(scenario)) + duration(scenario) + 2'000'000;
}

[[noreturn]] void lacks(const char* feature, const char* function) {
  throw EngineUnusable(
      fmt::format("the engine names the feature `{}`, but does not override Simulation::{}", feature, function));
}

// The inputs that have the given time (tick or frame), by that time and then in list order.
class InputsByTime {
 public:
  InputsByTime(const Scenario& scenario, int Input::* time) : time_(time) {
    for (const Input& input : scenario.inputs) {
      if (input.*time > 0) sorted_.push_back(&input);
    }
    std::ranges::stable_sort(sorted_, {}, time_);
  }

  auto at(int when) const { return std::ranges::equal_range(sorted_, when, {}, time_); }

 private:
  int Input::* time_;
  std::vector<const Input*> sorted_;
};

class Driver final : public Ticker {
 public:
  Driver(const Scenario& scenario, Simulation& simulation)
      : scenario_(scenario), simulation_(simulation), tick_inputs_(scenario, &Input::tick) {
    for (const Rewind& rewind : scenario.rewinds) {
      rewinds_.emplace(rewind.after_tick, rewind.to_tick);
      ++snapshots_[rewind.to_tick].rewinds_left;
    }
    save_if_wanted();
  }

  Trace run() && {
    scenario_.frames_ms ? run_frames() : run_ticks();
    return std::move(trace_);
  }

  void begin_tick() override {
    for (const Input* input : tick_inputs_.at(++begun_)) simulation_.apply(*input);
  }

  void end_tick() override {
    if (trace_.ticks.size() >= most_steps_) {
      throw EngineFault(EngineFault::Cause::Hang, fmt::format("still stepping after {} steps", most_steps_));
    }
    ++ended_;
    record();
    save_if_wanted();
    rewind_if_due();
  }

 private:
  // Kept from its tick until the last rewind to it.
  struct Snapshot {
    std::any state;
    int rewinds_left = 0;
  };

  void run_ticks() {
    trace_.ticks.reserve(scenario_.ticks);
    while (ended_ < scenario_.ticks) {
      begin_tick();
      simulation_.step();
      end_tick();
    }
  }

  void run_frames() {
    const InputsByTime presses(scenario_, &Input::frame);
    std::map<int, double> scales;
    for (const TimeScale& change : scenario_.time_scales) scales[change.frame] = change.scale;
    double scale = 1;
    for (const double elapsed_ms : *scenario_.frames_ms) {
      const int number = static_cast<int>(trace_.frames.size()) + 1;
      if (const auto change = scales.find(number); change != scales.end()) scale = change->second;
      for (const Input* input : presses.at(number)) simulation_.press(*input);
      const std::size_t steps_before = trace_.ticks.size();
      trace_.frames.push_back(simulation_.frame({elapsed_ms, scale}, *this));
      trace_.frames.back().steps = static_cast<int>(trace_.ticks.size() - steps_before);
    }
  }

  void record() {
    const std::size_t likely_bodies = trace_.ticks.empty() ? 0 : trace_.ticks.back().bodies.size();
    Tick& tick = trace_.ticks.emplace_back();
    tick.bodies.reserve(likely_bodies);
    simulation_.read(tick);
    if (!scenario_.rewinds.empty()) tick.tick = ended_;
  }

  void save_if_wanted() {
    const auto wanted = snapshots_.find(ended_);
    if (wanted != snapshots_.end() && !wanted->second.state.has_value()) wanted->second.state = simulation_.save();
  }

  void rewind_if_due() {
    const auto due = rewinds_.lower_bound(ended_);
    if (due == rewinds_.end() || due->first != ended_) return;
    begun_ = ended_ = due->second;
    rewinds_.erase(due);
    Snapshot& snapshot = snapshots_.at(ended_);
    simulation_.restore(snapshot.state);
    if (--snapshot.rewinds_left == 0) snapshots_.erase(ended_);
  }

  const Scenario& scenario_;
  Simulation& simulation_;
  InputsByTime tick_inputs_;
  std::multimap<int, int> rewinds_;    // those not yet made
  std::map<int, Snapshot> snapshots_;  // by tick
  std::size_t most_steps_ = most_steps_to_record(scenario_);
  int begun_ = 0;
  int ended_ = 0;
  Trace trace_;
};

}  // namespace

Frame Simulation::frame(FrameTime /*time*/, Ticker& /*ticker*/) { lacks("loop", "frame"); }
void Simulation::press(const Input& /*input*/) { lacks("frame-inputs", "press"); }
std::any Simulation::save() { lacks("rollback", "save"); }
void Simulation::restore(const std::any& /*snapshot*/) { lacks("rollback", "restore"); }

Trace LinkedEngine::run(const Scenario& scenario) {
  const std::unique_ptr<Simulation> simulation = create(scenario);
  return Driver(scenario, *simulation).run();
}

}  // namespace tickcheck
