#include "measure/play.hpp"

#include <algorithm>

#include "measure/heap.hpp"
#include "support/stopwatch.hpp"

namespace tickcheck::bench {
namespace {

template <typename Work>
Sample sample_of(const Work& work) {
  const std::int64_t before = allocations();
  const Stopwatch stopwatch;
  work();
  return {stopwatch.nanoseconds(), allocations() - before};
}

template <typename Item>
std::int64_t bytes_held(const std::vector<Item>& items) {
  return static_cast<std::int64_t>(items.capacity() * sizeof(Item));
}

class Player {
 public:
  Player(const BenchScene& scene, LinkedEngine& engine) : scene_(scene), simulation_(engine.create(scene.scenario)) {
    if (scene.steering) read();
  }

  Sample step(int tick) {
    gather_inputs(tick);
    const Sample sample = sample_of([&] {
      for (const Input& input : inputs_) simulation_->apply(input);
      simulation_->step();
    });
    if (scene_.steering || is_audited(scene_, tick)) read();
    return sample;
  }

  Audit inspect(int tick) const {
    Audit result = audit(scene_, state_.bodies, tick);
    const std::int64_t ours = bytes_held(inputs_) + bytes_held(state_.bodies) + bytes_held(state_.events);
    result.heap_bytes = std::max<std::int64_t>(heap_bytes() - heap_at_first_ - ours, 0);
    return result;
  }

 private:
  void read() {
    state_.bodies.clear();
    state_.events.clear();
    simulation_->read(state_);
  }

  void gather_inputs(int tick) {
    const auto planned = std::ranges::equal_range(scene_.scenario.inputs, tick, {}, &Input::tick);
    inputs_.assign(planned.begin(), planned.end());
    if (!scene_.steering) return;
    // Every engine gets them in one order, whatever the order in which it lists its bodies.
    std::ranges::sort(state_.bodies, {}, &BodyState::id);
    for (const BodyState& body : state_.bodies) {
      if (const auto velocity = scene_.steering(body, tick)) {
        inputs_.push_back({.tick = tick, .id = body.id, .value = *velocity});
      }
    }
  }

  const BenchScene& scene_;
  std::int64_t heap_at_first_ = heap_bytes();
  std::unique_ptr<Simulation> simulation_;
  std::vector<Input> inputs_;
  Tick state_;
};

void run_lifetime(const Scenario& scenario, LinkedEngine& engine) {
  const std::unique_ptr<Simulation> simulation = engine.create(scenario);
  for (int tick = 1; tick <= scenario.ticks; ++tick) simulation->step();
}

class PlayRecorder final : public Recorder {
 public:
  // With room made beforehand, so that it does not count as the world's memory.
  PlayRecorder(Play& play, const BenchScene& scene) : play_(play) {
    play.samples.reserve(scene.samples());
    play.audits.reserve(scene.scenario.ticks);
  }

  void add(const Sample& sample) override { play_.samples.push_back(sample); }
  void add(const Audit& audit) override { play_.audits.push_back(audit); }

 private:
  Play& play_;
};

}  // namespace

void play_scene(const BenchScene& scene, LinkedEngine& engine, Recorder& recorder) {
  Player player(scene, engine);
  for (int tick = 1; tick <= scene.scenario.ticks; ++tick) {
    const Sample sample = player.step(tick);
    if (scene.lifetimes == 0) recorder.add(sample);
    if (is_audited(scene, tick)) recorder.add(player.inspect(tick));
  }
  for (int life = 0; life < scene.lifetimes; ++life)
    recorder.add(sample_of([&] { run_lifetime(scene.scenario, engine); }));
  recorder.finish();
}

Play play_in_this_process(const BenchScene& scene, LinkedEngine& engine) {
  Play play;
  PlayRecorder recorder(play, scene);
  play_scene(scene, engine, recorder);
  return play;
}

}  // namespace tickcheck::bench
