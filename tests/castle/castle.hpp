// A small platformer for `tickcheck play` to test. It shares no geometry with the harness, and is correct unless a
// fault is switched on. Its player is a capsule, and its level has ramps, boulders, ledges, pits, a key and a door.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace castle {

struct Point {
  double x = 0;
  double y = 0;
};

// A convex outline with a radius around it.
struct Block {
  int id = 0;
  std::string shape;  // as JSON
  std::vector<Point> corners;
  double radius = 0;
  bool one_way = false;
  double left = 0;
  double right = 0;
};

const std::vector<Block>& first_blocks();
const Block& gate();
inline constexpr int door_id = 1;
inline constexpr int soft_boulder_id = 2;
inline constexpr int lowest_ledge_id = 3;
inline constexpr double level_width = 2400;
inline constexpr double level_height = 440;
inline constexpr double floor_y = 320;

struct Pad {
  bool left = false;
  bool right = false;
  bool jump = false;
  bool dash = false;
  bool down = false;
};

struct Faults {
  // Takes their names.
  explicit Faults(const std::set<std::string>& names);

  bool dash_through_wall, soft_boulder, fast_fall, bad_portal, bottomless_pit, glue, endless_scene, lost_key, crash,
      hang, error, noise, kept_coin, frame_conveyor;
};

class Game {
 public:
  Game(const Faults& faults, std::uint64_t seed) : faults_(faults), luck_(seed) {}

  // `frame_ms` is the length of the frame that the tick is in. Throws std::runtime_error for the planted error.
  void step(Pad pad, double frame_ms);
  void append_tick(std::string& json) const;
  bool is_over() const { return over_; }

 private:
  void steer(Pad pad, double frame_ms);
  void move();
  void push_out_of(const Block& block);
  void land_on(const Block& ledge, double feet_before);
  void meet_things(Pad pad);
  void place_at(Point where);
  bool is_between(double left, double right) const { return at_.x > left && at_.x < right; }

  const Faults& faults_;
  std::uint64_t luck_;
  Point at_{48, 312};  // the middle of the player
  Point speed_;        // px a tick
  Pad last_pad_;
  int facing_ = 1;
  int dash_ticks_ = 0;  // counts down through the dash and the rest after it
  int drop_ticks_ = 0;
  int scene_ticks_ = 0;
  int scenes_seen_ = 0;
  bool grounded_ = true;
  bool glued_ = false;
  bool has_key_ = false;
  bool has_coin_ = false;
  bool door_open_ = false;
  bool gate_shut_ = false;
  bool over_ = false;
  // Of this tick.
  bool placed_ = false;
  std::string events_;
};

}  // namespace castle
