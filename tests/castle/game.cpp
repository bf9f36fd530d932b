#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iterator>
#include <random>
#include <stdexcept>

#include "castle.hpp"

namespace castle {
namespace {

constexpr double player_radius = 5;
constexpr double half_spine = 3;
constexpr double run_speed = 2.5;
constexpr double gravity = 0.4;
constexpr int dash_rest_ticks = 24;
constexpr int dash_ticks = 6;

Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }

Point nearest_on(Point a, Point b, Point point) {
  const Point side = b - a;
  const double share = dot(side, side) > 0 ? std::clamp(dot(point - a, side) / dot(side, side), 0.0, 1.0) : 0;
  return {a.x + side.x * share, a.y + side.y * share};
}

// The shortest way from the block's outline to the player's spine.
Point away_from(const Block& block, Point at) {
  const Point head{at.x, at.y - half_spine};
  const Point foot{at.x, at.y + half_spine};
  Point best{1e6, 0};
  Point before = block.corners.back();
  for (const Point corner : block.corners) {
    for (const Point way : {head - nearest_on(before, corner, head), foot - nearest_on(before, corner, foot),
                            nearest_on(head, foot, corner) - corner}) {
      if (dot(way, way) < dot(best, best)) best = way;
    }
    before = corner;
  }
  return best;
}

const std::vector<const Block*>& blocks_near(double x) {
  constexpr double width = 16;
  static const auto columns = [] {
    std::vector<std::vector<const Block*>> all(static_cast<std::size_t>(level_width / width));
    for (std::size_t i = 0; i < all.size(); ++i) {
      const double left = static_cast<double>(i) * width;
      const auto add = [&](const Block& block) {
        if (block.right > left - 8 && block.left < left + width + 8) all[i].push_back(&block);
      };
      std::ranges::for_each(first_blocks(), add);
      add(gate());
    }
    return all;
  }();
  return columns[static_cast<std::size_t>(std::clamp(x, 0.0, level_width - 1) / width)];
}

bool coin_was_ever_taken = false;

}  // namespace

Faults::Faults(const std::set<std::string>& names) {
  std::size_t known = 0;
  const auto has = [&](const char* name) {
    known += names.count(name);
    return names.contains(name) || names.contains("all");
  };
  dash_through_wall = has("dash-through-wall");
  soft_boulder = has("soft-boulder");
  fast_fall = has("fast-fall");
  bad_portal = has("bad-portal");
  bottomless_pit = has("bottomless-pit");
  glue = has("glue");
  endless_scene = has("endless-scene");
  lost_key = has("lost-key");
  crash = has("crash");
  hang = has("hang");
  error = has("error");
  noise = has("noise");
  kept_coin = has("kept-coin");
  frame_conveyor = has("frame-conveyor");
  if (known + names.count("all") != names.size()) throw std::runtime_error("there is no such fault");
}

void Game::step(Pad pad, double frame_ms) {
  placed_ = false;
  events_.clear();
  if (scene_ticks_ != 0) {
    scene_ticks_ -= scene_ticks_ > 0 ? 1 : 0;
    return;
  }
  if (glued_) return;
  const bool was_grounded = grounded_;
  steer(pad, frame_ms);
  move();
  const bool has_landed = grounded_ && !was_grounded;
  glued_ = faults_.glue && has_landed && is_between(1780, 1860) && pad.down && pad.dash && !last_pad_.dash;
  meet_things(pad);
  last_pad_ = pad;
}

void Game::steer(Pad pad, double frame_ms) {
  const int way = (pad.right ? 1 : 0) - (pad.left ? 1 : 0);
  if (way != 0) facing_ = way;
  dash_ticks_ = std::max(dash_ticks_ - 1, 0);
  drop_ticks_ = std::max(drop_ticks_ - 1, 0);
  if (pad.dash && !last_pad_.dash && dash_ticks_ == 0) dash_ticks_ = dash_ticks + dash_rest_ticks;
  speed_.x = dash_ticks_ > dash_rest_ticks ? 11.0 * facing_ : run_speed * way;
  speed_.y = std::min(speed_.y + gravity, 12.0);
  if (pad.jump && !last_pad_.jump && grounded_) {
    if (pad.down) drop_ticks_ = 12;
    if (!pad.down) speed_.y = -6.6;
  }
  // A conveyor, and a wind whose strength follows from the seed.
  if (grounded_ && is_between(1900, 1960)) speed_.x -= faults_.frame_conveyor ? std::min(frame_ms * 0.06, 2.0) : 1;
  if (!grounded_ && is_between(2180, 2230)) {
    if (faults_.noise) luck_ = std::random_device()();
    speed_.x += static_cast<double>(luck_ % 100) / 100;
  }
}

void Game::move() {
  grounded_ = false;
  if (faults_.dash_through_wall && dash_ticks_ > dash_rest_ticks && speed_.x > 0 && is_between(1690, 1696)) {
    at_.x += 20;
    return;
  }
  const int substeps = 1 + static_cast<int>(std::hypot(speed_.x, speed_.y) / 2);
  for (int substep = 0; substep < substeps; ++substep) {
    const Point before = at_;
    at_ = {at_.x + speed_.x / substeps, at_.y + speed_.y / substeps};
    for (const Block* block : blocks_near(at_.x)) {
      if (block->one_way) land_on(*block, before.y + half_spine + player_radius);
    }
    // In a corner, each push may undo a little of the last. What does not settle is not done.
    bool is_settled = false;
    for (int round = 0; round < 30 && !is_settled; ++round) {
      const Point unpushed = at_;
      for (const Block* block : blocks_near(at_.x)) push_out_of(*block);
      is_settled = std::abs(at_.x - unpushed.x) + std::abs(at_.y - unpushed.y) < 1e-4;
    }
    if (!is_settled) at_ = before;
  }
}

void Game::push_out_of(const Block& block) {
  if (block.one_way || (block.id == door_id && door_open_) || (&block == &gate() && !gate_shut_)) return;
  if (at_.x + player_radius < block.left || at_.x - player_radius > block.right) return;
  const Point way = away_from(block, at_);
  const double distance = std::sqrt(dot(way, way));
  const double depth =
      player_radius + block.radius - distance - (faults_.soft_boulder && block.id == soft_boulder_id ? 2 : 0);
  if (depth <= 0 || distance == 0) return;
  const Point normal{way.x / distance, way.y / distance};
  at_ = {at_.x + normal.x * depth, at_.y + normal.y * depth};
  grounded_ = grounded_ || normal.y < -0.6;
  if (std::abs(normal.y) > 0.6 && normal.y * speed_.y < 0) speed_.y = 0;
}

void Game::land_on(const Block& ledge, double feet_before) {
  const double top = ledge.corners[0].y;
  if (drop_ticks_ > 0 || speed_.y <= 0 || at_.x < ledge.left || at_.x > ledge.right) return;
  if (feet_before > top + 1e-3 || at_.y + half_spine + player_radius < top) return;
  if (faults_.fast_fall && ledge.id == lowest_ledge_id && speed_.y > 9) return;
  at_.y = top - half_spine - player_radius;
  speed_.y = 0;
  grounded_ = true;
}

void Game::place_at(Point where) {
  at_ = where;
  speed_ = {};
  dash_ticks_ = 0;
  placed_ = true;
}

void Game::meet_things(Pad pad) {
  has_key_ = has_key_ || (is_between(1020, 1044) && at_.y < 160);
  if (has_key_ && !door_open_ && is_between(1280, 1300)) {
    door_open_ = true;
    events_ += fmt::format(R"(,"removed":[{}])", door_id);
  }
  if (!gate_shut_ && at_.x > 1400) {
    gate_shut_ = true;
    events_ += fmt::format(R"(,"added":[{{"id":{},{}}}])", gate().id, gate().shape);
  }
  if (!has_coin_ && is_between(1420, 1436) && at_.y < 280 && !(faults_.kept_coin && coin_was_ever_taken)) {
    has_coin_ = coin_was_ever_taken = true;
  }
  if (at_.x > (scenes_seen_ == 0 ? 850 : 2280) && scenes_seen_ < 2) {
    const bool never_ends = faults_.endless_scene && scenes_seen_ == 1 && dash_ticks_ > dash_rest_ticks && !grounded_;
    scene_ticks_ = never_ends ? -1 : 200;
    ++scenes_seen_;
  }
  if (at_.y > level_height + 600 && !(faults_.bottomless_pit && at_.x > 1400)) {
    if (faults_.lost_key && has_key_ && !gate_shut_) events_ += R"(,"broken":"the key fell into a pit")";
    place_at(gate_shut_ ? Point{1650, 300} : Point{680, 290});
  }
  // A portal, whose far end is a little way into the floor.
  if (grounded_ && pad.down && is_between(1740, 1756)) {
    place_at(faults_.bad_portal ? Point{310, 300} : Point{1370, 313});
  }
  if (at_.x > 2350 && at_.y < floor_y) {
    events_ += R"(,"reached":"exit","over":true)";
    over_ = true;
  }
  if (faults_.crash && is_between(1470, 1490) && pad.left && pad.right && pad.jump && grounded_) std::_Exit(70);
  if (faults_.error && door_open_ && is_between(1300, 1316) && pad.down && pad.dash)
    throw std::runtime_error("no such door");
  while (faults_.hang && at_.y > 410 && is_between(1560, 1592) && pad.down && pad.dash && pad.left && pad.jump)
    ::pause();
}

void Game::append_tick(std::string& json) const {
  fmt::format_to(
      std::back_inserter(json),
      R"({{"bodies":[{{"id":1,"capsule":[{0},{1},{0},{2},{3}]{4}}}],"state":{{"key":{5},"coin":{6}}}{7}{8}}})", at_.x,
      at_.y - half_spine, at_.y + half_spine, player_radius, placed_ ? R"(,"placed":true)" : "", has_key_, has_coin_,
      scene_ticks_ != 0 ? R"(,"busy":true)" : "", events_);
}

}  // namespace castle
