// Traits of a trace: what it shows of an engine's behaviour. For an engine that reports no coverage, it is the only
// guide.
#include <algorithm>
#include <bit>
#include <cmath>
#include <initializer_list>
#include <utility>

#include "targets/world_target.hpp"

namespace tickcheck::fuzz {
namespace {

enum TraitKind { EventTrait, MoveTrait, StepsTrait, CrowdTrait };

std::uint64_t trait_of(std::initializer_list<std::uint64_t> parts) {
  std::uint64_t trait = 0;
  for (const std::uint64_t part : parts) trait = Dice(trait ^ part).bits();
  return trait;
}

// Whether a move on one axis began, ended, reversed, was cut short or went on; and which way.
std::uint64_t change_of_move(double before, double after) {
  if (before == 0) return after == 0 ? 0 : 1;
  const double ratio = after / before;
  return (before < 0 ? 2 : 6) + (ratio < 0 ? 0 : ratio == 0 ? 1 : ratio < 0.7 ? 2 : 3);
}

void note_moves(const Tick& first, const Tick& second, const Tick& third, std::uint64_t salt, Guide& guide) {
  const std::size_t count = std::min({first.bodies.size(), second.bodies.size(), third.bodies.size()});
  for (std::size_t i = 0; i < count; ++i) {
    if (first.bodies[i].id != third.bodies[i].id) continue;
    const Vec2 before = second.bodies[i].position - first.bodies[i].position;
    const Vec2 after = third.bodies[i].position - second.bodies[i].position;
    const std::uint64_t pace = std::ilogb(1 + std::abs(before.x) + std::abs(before.y)) / 4;
    guide.note(trait_of({MoveTrait, change_of_move(before.x, after.x), change_of_move(before.y, after.y), pace}));
  }
  guide.note(trait_of({CrowdTrait, salt, std::bit_width(count), third.bodies.size() < second.bodies.size() ? 1U : 0U}));
}

}  // namespace

void note_traits(const Run& run, std::uint64_t salt, Guide& guide) {
  const std::vector<Tick>& ticks = run.trace.ticks;
  for (std::size_t i = 0; i < ticks.size(); ++i) {
    std::uint64_t types = 0;
    for (const Event& event : ticks[i].events) types |= 1U << static_cast<int>(event.type);
    guide.note(trait_of({EventTrait, types}));
    if (i >= 2) note_moves(ticks[i - 2], ticks[i - 1], ticks[i], salt, guide);
  }
  unsigned earlier = 0;
  for (const Frame& frame : run.trace.frames) {
    const unsigned steps = std::bit_width(static_cast<unsigned>(frame.steps));
    guide.note(trait_of({StepsTrait, std::exchange(earlier, steps), steps, frame.alpha == 0.0 ? 1U : 0U}));
  }
}

}  // namespace tickcheck::fuzz
