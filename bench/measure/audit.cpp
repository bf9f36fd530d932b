#include "measure/audit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "scenes/layout.hpp"

namespace tickcheck::bench {
namespace {

// A box in one of the horizontal bands that it reaches into.
struct Banded {
  int band;
  Box box;
  const Body* body;
};

bool is_in_room(const Box& room, const Box& box) {
  const Vec2 centre = box.position + box.size * 0.5 - room.position;
  return centre.x >= 0 && centre.x <= room.size.x && centre.y >= 0 && centre.y <= room.size.y;
}

void add_to_bands(std::vector<Banded>& bands, const Body& body, const Box& box) {
  const auto band_at = [](double y) { return static_cast<int>(std::floor(y / 64)); };
  for (int band = band_at(box.position.y); band <= band_at(box.position.y + box.size.y); ++band) {
    bands.push_back({band, box, &body});
  }
}

bool should_meet(const Body& a, const Body& b) {
  return (a.kind != Kind::Static || b.kind != Kind::Static) && (a.layer & b.mask) != 0 && (b.layer & a.mask) != 0;
}

double shortest_way_out(const Box& a, const Box& b) {
  const Vec2 forward = a.position + a.size - b.position;
  const Vec2 back = b.position + b.size - a.position;
  return std::min({forward.x, forward.y, back.x, back.y});
}

double deepest_overlap(std::vector<Banded> bands) {
  std::ranges::sort(bands, {}, [](const Banded& item) { return std::tuple(item.band, item.box.position.x); });
  double deepest = 0;
  for (auto a = bands.begin(); a != bands.end(); ++a) {
    const double right = a->box.position.x + a->box.size.x;
    for (auto b = a + 1; b != bands.end() && b->band == a->band && right - b->box.position.x > deepest; ++b) {
      if (should_meet(*a->body, *b->body)) deepest = std::max(deepest, shortest_way_out(a->box, b->box));
    }
  }
  return deepest;
}

std::uint64_t hash_of(const BodyState& body) {
  const Vec2 velocity = body.velocity.value_or(Vec2{});
  auto hash = static_cast<std::uint64_t>(body.id);
  for (const double number : {body.position.x, body.position.y, velocity.x, velocity.y}) {
    hash = Dice(hash ^ std::bit_cast<std::uint64_t>(number)).bits();
  }
  return hash;
}

}  // namespace

std::uint64_t state_hash(std::span<const BodyState> bodies) {
  std::uint64_t hash = 0;
  for (const BodyState& body : bodies) hash += hash_of(body);
  return hash;
}

Audit audit(const BenchScene& scene, std::span<const BodyState> bodies, int tick) {
  Audit result{.tick = tick, .escaped = scene.movers(), .hash = state_hash(bodies)};
  std::vector<Banded> bands;
  for (const Body& body : scene.scenario.bodies) {
    if (body.kind == Kind::Static) add_to_bands(bands, body, body.box);
  }
  for (const BodyState& state : bodies) {
    if (state.id < 1 || state.id > std::ssize(scene.scenario.bodies)) {
      throw std::runtime_error(fmt::format("the engine reports body {}, which is not in the scene", state.id));
    }
    const Body& body = scene.scenario.bodies[state.id - 1];
    if (body.kind == Kind::Static) continue;
    const Box box{state.position, body.box.size};
    if (!is_in_room(scene.room, box)) continue;
    --result.escaped;
    add_to_bands(bands, body, box);
  }
  // Less than this is rounding, ours or the engine's.
  constexpr double steps_per_px = 1000;
  result.worst_overlap_px = std::round(deepest_overlap(std::move(bands)) * steps_per_px) / steps_per_px;
  return result;
}

bool is_audited(const BenchScene& scene, int tick) {
  const int last = scene.scenario.ticks;
  const int interval = std::clamp((last - scene.first_timed_tick) / 8, 5, 30);
  return tick == 1 || (last - tick) % interval == 0;
}

}  // namespace tickcheck::bench
