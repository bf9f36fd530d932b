#include "generate/frames.hpp"

#include <algorithm>
#include <set>

#include "model/timing.hpp"

namespace tickcheck {
namespace {

class FrameWriter {
 public:
  FrameWriter(const Scenario& world, Dice& dice) : world_(world), dice_(dice), tick_(tick_ms(world)) {}

  std::vector<double> frames() && { return std::move(frames_); }
  double ticks() const { return total_ms_ / tick_; }

  void add(double frame_ms) {
    frames_.push_back(frame_ms);
    total_ms_ += clamped_ms(world_, frame_ms);
  }

  // Until `goal` ticks have passed: one display's rhythm, with some share of frames out of it.
  void play(double goal, std::size_t most_frames) {
    const double usual =
        dice_.chance(0.5) ? display_frame() : tick_ * dice_.one_of({0.4, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 5.0});
    const double jitter = dice_.one_of({0.0, 0.0, 0.02, 0.5});
    const double odd_share = dice_.one_of({0.0, 0.1, 0.3, 1.0});
    const bool whole_ms = dice_.chance(0.3);
    for (std::size_t added = 0; ticks() < goal && added < most_frames; ++added) {
      const double frame_ms = dice_.chance(odd_share) ? odd_frame() : usual * (1 + jitter * dice_.between(-1, 1));
      add(whole_ms ? std::round(frame_ms) : frame_ms);
    }
  }

  // About a frame for each tick, so that counts of both run up together.
  void lead_in(int goal) {
    const double usual = tick_ * dice_.one_of({1.0, 1.0, 1.001, 1.02, 0.96});
    const double jitter = dice_.one_of({0.0, 0.02, 0.5});
    while (ticks() + 2 < goal) add(usual * (1 + jitter * dice_.between(-1, 1)));
  }

  double display_frame() {
    return 1000.0 / dice_.one_of({20, 24, 30, 30, 50, 59, 60, 60, 61, 75, 90, 120, 144, 165, 240});
  }

  double stall() {
    const double cap = world_.max_frame_ms;
    constexpr double hour = 3'600'000;
    const double minutes = dice_.chance(0.2)
                               ? dice_.one_of({hour, dice_.scale(20 * cap, hour), dice_.scale(20 * cap, hour)})
                               : dice_.scale(cap, 20 * cap);
    return dice_.one_of({cap + 2 * tick_, 2 * cap + tick_, std::round(minutes), std::round(minutes) + 2 * tick_});
  }

  // For a loop to show whether it pays back what it owes.
  void calm(int frames) {
    for (; frames > 0; --frames) add(tick_);
  }

 private:
  double odd_frame() {
    const double cap = world_.max_frame_ms;
    switch (dice_.whole(0, 11)) {
      case 0: return dice_.one_of({0.0, -1.0, -tick_, -dice_.scale(1, 5000)});
      case 1: return dice_.scale(0.01, 2);
      case 2: return tick_ * dice_.whole(1, 6);
      case 3: {
        const double whole_ticks_ms = tick_ * dice_.whole(1, 3);
        return whole_ticks_ms + dice_.sign() * 0.001;
      }
      case 4: return dice_.one_of({cap, cap - tick_, cap * dice_.between(0.5, 1), cap * dice_.between(1, 4)});
      case 5:
      case 6: return std::min(cap, tick_ * dice_.between(2, 10));
      default: return tick_ * dice_.between(0, 3);
    }
  }

  const Scenario& world_;
  Dice& dice_;
  double tick_;
  std::vector<double> frames_;
  double total_ms_ = 0;
};

void write_stalls(FrameWriter& writer, Dice& dice) {
  if (dice.chance(0.7)) writer.play(dice.between(0, 3), 4);
  for (int stalls = dice.one_of({1, 1, 2, 3, 5}); stalls > 0; --stalls) {
    writer.add(writer.stall());
    if (dice.chance(0.6)) writer.play(writer.ticks() + dice.between(0, 4), 4);
  }
}

void write_long(FrameWriter& writer, Dice& dice) {
  const double goal = dice.chance(0.04) ? dice.scale(400, 4000) : dice.scale(6, 200);
  for (int parts = dice.one_of({1, 1, 2, 3}); parts > 0; --parts) {
    writer.play(goal / parts, 4000);
    if (dice.chance(0.15)) writer.add(writer.stall());
    if (dice.chance(0.3)) writer.calm(dice.whole(10, 20));
  }
}

void write_steady(FrameWriter& writer, Dice& dice, double max_frame_ms, int wait) {
  const int slowest = static_cast<int>(std::ceil(1000 / max_frame_ms));
  const double frame_ms =
      1000.0 / std::max(slowest, dice.chance(0.5) ? dice.one_of({30, 50, 60, 120, 144}) : dice.whole(10, 240));
  for (int frames = wait + static_cast<int>(dice.scale(10, 400)); frames > 0; --frames) writer.add(frame_ms);
}

// Half of the slices take in the worst stutter for some way round.
void write_slice(FrameWriter& writer, Dice& dice, const std::vector<double>& capture, double goal) {
  const int last = static_cast<int>(capture.size()) - 1;
  int next = dice.whole(0, last);
  if (dice.chance(0.5)) {
    const auto worst =
        std::max_element(capture.begin() + std::max(next - 500, 0), capture.begin() + std::min(next + 500, last) + 1);
    next = std::max(0, static_cast<int>(worst - capture.begin()) - dice.whole(0, 3));
  }
  for (int added = 0; writer.ticks() < goal && added < 4000; ++added)
    writer.add(capture[(next + added) % capture.size()]);
}

void add_time_scales(Scenario& world, Dice& dice) {
  const int frames = static_cast<int>(world.frames_ms->size());
  int frame = dice.whole(1, frames);
  for (int changes = dice.whole(1, 4); changes > 0 && frame <= frames; --changes) {
    const bool resumes = !world.time_scales.empty() && dice.chance(0.6);
    world.time_scales.push_back({frame, resumes ? 1 : dice.one_of({0.0, 0.0, 0.1, 0.25, 0.5, 0.5, 2.0, 3.0})});
    frame += dice.whole(1, std::max(2, frames / 3));
  }
}

// Puts in some paused frames, just before the frame in which one of the inputs acts.
void pause_before_an_input(Scenario& world, Dice& dice, bool is_captured) {
  const std::vector<int> first_tick = first_tick_of_frames(world);
  const auto after = std::upper_bound(first_tick.begin(), first_tick.end() - 1, dice.among(world.inputs).tick);
  const int frame = static_cast<int>(after - first_tick.begin());
  const int paused = dice.whole(1, 4);
  const auto next = world.frames_ms->begin() + frame - 1;
  const double paused_ms = is_captured ? *next : tick_ms(world) * dice.one_of({0.5, 1.0, 3.0});
  world.frames_ms->insert(next, paused, paused_ms);
  world.time_scales = {{frame, 0}, {frame + paused, 1}};
}

// A loop may take presses before the inputs of a tick, and so before the spawn of the body that a press is for.
bool may_become_press(const Input& input, const std::set<BodyId>& spawned) {
  return input.action == Action::Velocity || input.action == Action::Impulse || !spawned.contains(input.id);
}

// Each becomes a press in a frame that leads up to its tick: often one that runs no step.
void turn_some_inputs_into_presses(Scenario& world, Dice& dice) {
  const std::vector<int> first_tick = first_tick_of_frames(world);
  const double share = dice.one_of({0.5, 1.0});
  std::set<BodyId> spawned;
  for (const Input& input : world.inputs) {
    if (input.body) spawned.insert(input.id);
  }
  for (Input& input : world.inputs) {
    if (!may_become_press(input, spawned) || !dice.chance(share)) continue;
    const auto [first, after] = std::equal_range(first_tick.begin(), first_tick.end() - 1, input.tick);
    const int latest = static_cast<int>(after - first_tick.begin());
    input.frame = dice.whole(std::min(static_cast<int>(first - first_tick.begin()) + 1, latest), latest);
    input.tick = 0;
  }
}

}  // namespace

void add_frames(Scenario& world, const CaseConfig& config, Pacing pacing, const std::vector<double>* capture,
                int wait) {
  Dice& dice = config.dice();
  const Greeting& engine = config.engine();
  FrameWriter writer(world, dice);
  if (wait > 0 && pacing != Pacing::Steady) writer.lead_in(wait);
  if (pacing == Pacing::Steady) {
    write_steady(writer, dice, world.max_frame_ms, wait);
  } else if (capture != nullptr) {
    write_slice(writer, dice, *capture, pacing == Pacing::Rough ? world.ticks + 1 : dice.scale(8, 400));
    // A capture need not hold a frame over the cap.
    if (pacing == Pacing::Stalls) writer.add(writer.stall());
  } else if (pacing == Pacing::Stalls) {
    write_stalls(writer, dice);
  } else if (pacing == Pacing::Long) {
    write_long(writer, dice);
  } else {
    writer.play(world.ticks + dice.between(0.5, 2), std::max(120, 3 * world.ticks));
  }
  world.frames_ms = std::move(writer).frames();
  world.ticks = 0;
  if (pacing == Pacing::Steady) return;
  const double scaled_share = pacing == Pacing::Long ? 0.35 : 0.15;
  const bool pauses = engine.has(Feature::TimeControl) && !world.inputs.empty() && dice.chance(0.12);
  if (pauses) {
    pause_before_an_input(world, dice, capture != nullptr);
  } else if (engine.has(Feature::TimeControl) && dice.chance(scaled_share)) {
    add_time_scales(world, dice);
  }
  if (engine.has(Feature::FrameInputs) && dice.chance(pauses ? 0.7 : 0.4)) turn_some_inputs_into_presses(world, dice);
}

void add_rewinds(Scenario& world, Dice& dice, int wait) {
  world.ticks = std::max(world.ticks, 3) + dice.whole(0, 2);
  int after = std::clamp(wait, 1, world.ticks - 2);
  for (int rewinds = wait > 0 ? 1 : dice.one_of({1, 1, 2, 3}); rewinds > 0 && after + 1 < world.ticks; --rewinds) {
    after = dice.whole(after + 1, world.ticks - 1);
    world.rewinds.push_back({.after_tick = after, .to_tick = dice.whole(1, after - 1)});
  }
}

}  // namespace tickcheck
