// All that a world is. Systems are functions of this.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "tickcheck/reference/world.hpp"
#include "world/bodies.hpp"

namespace tickcheck::reference::core {

// The count stops here, so that whatever a restored world becomes can be restored too.
inline constexpr std::int64_t last_tick = std::int64_t{1} << 62;

// In Collision::Substep no move is longer than this many strides.
inline constexpr Fixed most_substeps = 4096;

// A kinematic and the body that it is passing through. The normal is kept, or the body would pop out of the far side.
struct Crush {
  PairKey bodies = 0;
  Normal normal;  // from the first to the second

  bool operator==(const Crush&) const = default;
};

// An Input without the room for a body's definition.
struct QueuedInput {
  Action action = Action::Velocity;
  Target target;
  Vec2 value;
};

struct Checkpoint;

// All of a world but its bodies. A history copies it whole.
struct GlobalState {
  // Kept in snapshots.
  WorldDef def;
  std::array<Fixed, limits::groups> group_rates{};
  std::int64_t tick = 0;
  Seconds step_length;
  std::vector<PairKey> contacts;  // these three are sorted
  std::vector<PairKey> sensed;
  std::vector<Crush> crushes;
  std::vector<QueuedInput> inputs;
  std::vector<BodyDef> spawns;              // one for each of the inputs that is a spawn
  std::vector<Identity> unreported_deaths;  // a kill leaves `events` alone, since the game may be reading them

  // Worked out from the settings.
  Vec gravity{};
  Seconds tick_length;
  Fixed thinnest_solid = 0;

  // Each may be true for any world, and spares a pass over the bodies while it is false.
  bool any_ai = false;
  bool any_character = false;
  bool any_damage = false;
  bool any_dropping = false;
  bool any_kinematic = false;
  bool any_out_of_hp = false;
  bool any_teleported = false;
  bool any_sensor = false;
  std::vector<BodyId> statics_out_of_hp;  // likewise, it may list any others too

  // The union of the layers, and of the masks, that any mover has had.
  std::uint32_t mover_layers = 0;
  std::uint32_t mover_masks = 0;
  std::uint32_t shared_layers = all_layers;  // those that every mover has always had, and in its mask too
};

struct State : GlobalState {
  Bodies bodies;
  std::weak_ptr<const Checkpoint> checkpoint;  // what the bodies were when their unkept changes began

  std::vector<CoarseBox> swept_bounds;  // of each mover, from its move until the pairs are found
  std::vector<Event> events;
  bool stepping = false;

  // Each tells that something derived from the bodies must be made again before it is used.
  bool swept_bounds_stale = true;
  bool pairs_stale = true;
  bool neighbours_stale = true;  // a ref, a layer or a static has changed
  bool mover_index_stale = true;

  explicit State(const WorldDef& settings);

  void set_gravity(Vec2 value);
  // The stronger part of gravity; none without gravity.
  Normal down() const;
  // Which way the body falls; none if it flies.
  Normal down_for(const Body& body) const;
  Fixed time_rate(const Body& body) const {
    return body.flies_plainly ? group_rates[0] : time_rate(bodies.traits(body));
  }
  Fixed time_rate(const Traits& traits) const;
  // Whether its layers let it meet any mover. Bullets that ignore each other need no index of movers.
  bool meets_movers(const Body& body) const {
    return (body.layer & mover_masks) != 0 && (body.mask & mover_layers) != 0;
  }
  // If so, can_pair holds for any two movers, which spares a look at them.
  bool do_all_movers_pair() const { return shared_layers != 0 && !any_kinematic && !bodies.has_dead(); }
  Fixed gravity_scale(const Body& body) const { return body.flies_plainly ? one : bodies.traits(body).gravity_scale; }
  // What gravity adds in this step to the velocity of a body with this time rate and gravity scale.
  Fixed gravity_gain(int axis, Fixed rate, Fixed scale) const;
  // The longest move that the discrete modes test at once: it passes the middle of nothing.
  Fixed stride(const Body& body, int axis) const;
  // Past this, the collision mode caps a move.
  Fixed longest_move(const Body& body, int axis) const;

  // Throws std::invalid_argument.
  void queue(const Input& input);
  BodyId spawn(const BodyDef& definition);
  void kill(Body& body);
  void teleport(Body& body, Vec position);
  void drop_through(Body& body);
  // The body may be elsewhere in memory afterwards.
  void change_kind(Body& body, Kind kind);
  // Call the first for a change to any field, and the second when a body has come or been moved.
  void note_edit(const Body& body) {
    if (body.kind == Kind::Static) bodies.note_static(bodies.ref(body) - first_static);
  }
  void note_change(const Body& body);
  // Brings the any_ members, and the sets of layers, up to date with the body.
  void note_traits(const Body& body);
  void note_hp(const Body& body);
  // For a change that may let it meet others than before.
  void note_new_pairs() { pairs_stale = swept_bounds_stale = neighbours_stale = mover_index_stale = true; }
  void admit_newcomers();

  void emit(EventType type, const Body& body);
  void emit(EventType type, const Body& body, const Body& other);
  void emit_update(const Body& body, std::string_view system);
  void report_deaths();
};

// A static body takes no velocity.
void set_velocity(Body& body, Vec velocity);
void add_impulse(Body& body, Vec added);

}  // namespace tickcheck::reference::core
