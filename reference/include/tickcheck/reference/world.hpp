// A world of boxes. Its results are the same bits on any machine, and for any order of spawning between two steps.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "tickcheck/reference/body.hpp"
#include "tickcheck/reference/event.hpp"
#include "tickcheck/reference/input.hpp"
#include "tickcheck/reference/limits.hpp"
#include "tickcheck/reference/query.hpp"
#include "tickcheck/reference/snapshot.hpp"
#include "tickcheck/reference/system.hpp"

namespace tickcheck::reference {

enum class Collision : std::uint8_t {
  Swept,     // follows each path exactly
  Substep,   // tests for overlap after each stride of about half a body; past 4,096 strides a step, it caps the move
  SpeedCap,  // tests for overlap at the end of a step, and caps the move so that it passes the middle of nothing
};

// All three give the same bits.
enum class Broadphase : std::uint8_t { Grid, Quadtree, Brute };

// The friction of a pair, from those of its two bodies. With Lesser or Product, a body of 0 slides on anything.
enum class FrictionRule : std::uint8_t { Greater, Lesser, Mean, Product };

struct WorldDef {
  double tick_hz = 60;
  Vec2 gravity = {};  // px/s^2
  Collision collision = Collision::Swept;
  Broadphase broadphase = Broadphase::Grid;
  double thinnest_solid = limits::min_size;  // px; sets the stride unless Swept, and a thinner solid is then refused
  bool update_events = false;                // report each system's work on each body
  int threads = 1;                           // that share the step of a large world; any number gives the same bits
  FrictionRule friction_rule = FrictionRule::Greater;
  bool contact_end_events = false;  // report the end of each contact too

  bool operator==(const WorldDef&) const = default;
};

// A value outside the limits throws std::invalid_argument. One thread at a time may use a world, const or not.
class World {
 public:
  explicit World(const WorldDef& def = {});
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  const WorldDef& def() const;
  void set_gravity(Vec2 gravity);
  void set_group_rate(int group, double rate);
  double group_rate(int group) const;

  // These act at once, also inside a system. Those that return a bool return false, and do nothing, for a stale id.
  BodyId spawn(const BodyDef& def);
  bool kill(BodyId id);
  bool teleport(BodyId id, Vec2 position);
  bool set_velocity(BodyId id, Vec2 velocity);
  bool add_impulse(BodyId id, Vec2 added_velocity);  // ignores mass: divide by it for a true impulse
  bool set_hp(BodyId id, std::optional<double> hp);
  bool set_layers(BodyId id, std::uint32_t layer, std::uint32_t mask);
  bool set_ai(BodyId id, const std::optional<Ai>& ai);
  bool set_time_rate(BodyId id, double rate);
  bool set_gravity_scale(BodyId id, double scale);
  bool set_tag(BodyId id, std::uint64_t tag);
  bool set_mass(BodyId id, double mass);
  bool set_friction(BodyId id, double friction);
  bool set_restitution(BodyId id, double restitution);
  bool set_sensor(BodyId id, bool sensor);
  bool set_character(BodyId id, const std::optional<Character>& character);
  // It keeps its id and its contacts. A body that becomes static loses its velocity.
  bool set_kind(BodyId id, Kind kind);
  // The anchor is the point that stays in place, from {0, 0} at the top left to {1, 1}; by default, between the feet.
  // Also returns false, and does nothing, if a dynamic solid would grow into a wall or a kinematic.
  bool set_size(BodyId id, Vec2 size, Vec2 anchor = {0.5, 1});
  // For its next move, one-way bodies do not hold it up.
  bool drop_through(BodyId id);

  bool alive(BodyId id) const;
  // The living body with this key, or the empty id.
  BodyId find(Key key) const;
  // These throw std::out_of_range unless it is alive. The definition would spawn the body as it is now.
  BodyState body(BodyId id) const;
  BodyState body(Key key) const;
  BodyDef definition(BodyId id) const;
  // The solids that it has pressed on, or been pressed by, and still touches. The order is that of bodies().
  std::vector<Contact> contacts(BodyId id) const;
  // The one of those that it stands on, or the empty id. Of several, it is the one under most of it.
  BodyId ground(BodyId id) const;
  // The living, in an order that does not depend on the order of spawning: all, or those that are not static.
  std::vector<BodyId> bodies() const;
  std::vector<BodyId> movers() const;

  // Queues an input. Those queued act in order at the start of the next step.
  void submit(const Input& input);
  // One tick of 1 / tick_hz seconds, or of the given length. A system may not call these, snapshot or restore.
  void step();
  void step(std::chrono::nanoseconds length);
  // The number of the step that is running, or else of the last one; 0 at first.
  std::int64_t tick() const;
  // The length of that step.
  double step_seconds() const;
  // Its events so far, in the order in which they happened. They stay valid until the next step or restore; inside a
  // system, until it returns.
  std::span<const Event> events() const;

  void add_system(SystemDef system);
  LagReport lag_report() const;

  // A point on a box's top or left edge is in it. The order is that of bodies().
  std::vector<BodyId> query_point(Vec2 point, const QueryFilter& filter = {}) const;
  std::vector<BodyId> query_box(const Box& box, const QueryFilter& filter = {}) const;
  // Everything on the way, nearest first. A one-way body is hit only from above.
  std::vector<CastHit> cast_ray(Vec2 from, Vec2 to, const QueryFilter& filter = {}) const;
  std::vector<CastHit> cast_box(const Box& box, Vec2 move, const QueryFilter& filter = {}) const;

  void add_state(GameState state);
  // Everything that later steps depend on, queued inputs too. Systems are code: add them to the world that restores.
  Bytes snapshot() const;
  // Takes on the snapshot's settings but for `broadphase`, `threads` and the two for events, and leaves no events.
  // Throws BadSnapshot, or what a GameState throws, and then leaves the world as it was.
  void restore(std::span<const std::byte> snapshot);
  // Of the state after a step, without ids, tags and queued inputs. Compare only hashes of one release.
  std::uint64_t hash() const;
  // Compares what the hash covers.
  friend std::optional<Difference> first_difference(const World& first, const World& second);

 private:
  friend class History;
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

std::optional<Difference> first_difference(const World& first, const World& second);

}  // namespace tickcheck::reference
