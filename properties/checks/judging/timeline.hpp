// A run, indexed for judging: who is in it, what each was told, and where each was after every tick.
#pragma once

#include <algorithm>
#include <limits>
#include <ranges>
#include <span>
#include <vector>

#include "model/rect_index.hpp"
#include "tickcheck/property.hpp"

namespace tickcheck {

inline constexpr int never = std::numeric_limits<int>::max();

// A body of the scenario, and the ticks in which it comes and goes.
struct Actor {
  const Body* body = nullptr;
  int born = 0;        // the tick of its spawn; 0 for a body that is there from the start
  int killed = never;  // the tick of the first kill input that reaches it
  int died = never;    // the tick of its first `died` event
  int lost = never;    // the tick of its first `out-of-range` event

  BodyId id() const { return body->id; }
  Vec2 size() const { return body->box.size; }
  bool is_dynamic() const { return body->kind == Kind::Dynamic; }
};

struct TimedInput {
  int tick = 0;
  int actor = 0;
  const Input* input = nullptr;
};

// Actors are numbered from 0, the movers before the statics. The run has no rewinds, and outlives this.
class Timeline {
 public:
  Timeline(const Run& run, const Greeting& engine);

  const Scenario& scenario() const { return run_.scenario; }
  const Trace& trace() const { return run_.trace; }
  const Greeting& engine() const { return engine_; }
  int ticks() const { return static_cast<int>(run_.trace.ticks.size()); }
  int movers() const { return movers_; }
  int actors() const { return static_cast<int>(actors_.size()); }
  const Actor& actor(int index) const { return actors_[index]; }
  // -1 for an id that no body has.
  int find(BodyId id) const;

  // The engine's tolerance, and a little more for the rounding of doubles.
  double slack() const { return slack_; }
  double seconds(int tick) const { return seconds_.empty() ? 1 / scenario().tick_hz : seconds_[tick - 1]; }
  // The inputs that reach a body in this tick, in list order. Those to killed or unborn bodies are left out.
  std::span<const TimedInput> inputs(int tick) const;
  std::span<const TimedInput> inputs(int tick, int index) const;
  std::span<const Event> events(int tick) const { return run_.trace.ticks[tick - 1].events; }
  // The tick in which an input acts in this run; `never` for a press in a frame that does not come.
  int tick_of(const Input& input) const;
  // The tick itself in a run without frames, or past its end.
  int first_tick_in_frame_of(int tick) const;

  // The mover after a tick, or null if it is not listed. Tick 0 is the start.
  const BodyState* state(int tick, int mover) const {
    const Track& track = tracks_[mover];
    return tick >= track.first && tick - track.first < std::ssize(track.states) ? track.states[tick - track.first]
                                                                                : nullptr;
  }
  // The ticks from the first that lists the mover to the last, without tick 0.
  auto listed_ticks(int mover) const {
    const Track& track = tracks_[mover];
    const int first = std::max(track.first, 1);
    return std::views::iota(first, std::max(first, track.first + static_cast<int>(track.states.size())));
  }
  // Where the mover is put at the start of the tick, by a spawn or a teleport.
  std::optional<Vec2> placement(int tick, int mover) const;
  // Where a body begins a tick, once the inputs have acted. Nothing if it is a mover that takes no part in the tick.
  std::optional<Vec2> start(int tick, int index) const;
  // Whether a mover has ever left the place where it began or was put, up to this tick.
  bool has_moved(int tick, int mover) const { return first_move_[mover] <= tick; }

  // The first tick in which a static body is teleported. The trace does not show whether it went.
  int first_wall_move() const { return first_wall_move_; }

  // A trace does not list static bodies, so without events it can be in doubt whether one has run out of hp.
  bool may_stand(int tick, int index) const;
  bool surely_stands(int tick, int index) const;

  // Calls visit(index) for each static body that may stand in this tick, and touches the area.
  template <typename Visit>
  void for_each_static(int tick, const Rect& area, Visit&& visit) const {
    statics_.for_each_touching(area, [&](int index) {
      if (may_stand(tick, index)) visit(index);
    });
  }

 private:
  // A mover's states, from the first tick that lists it to the last. A bullet that lives briefly takes little room.
  struct Track {
    int first = 0;
    std::vector<const BodyState*> states;

    void add(int tick, const BodyState& state);
  };

  void index_actors();
  void index_frames();
  void index_inputs();
  void index_ticks();
  void find_first_moves();

  const Run& run_;
  const Greeting& engine_;
  double slack_ = 0;
  int movers_ = 0;
  int first_wall_move_ = never;
  std::vector<Actor> actors_;
  std::vector<std::pair<BodyId, int>> by_id_;
  std::vector<int> first_tick_of_frame_;
  std::vector<double> seconds_;  // empty when every tick is as long as any other
  std::vector<TimedInput> inputs_;
  std::vector<TimedInput> inputs_by_actor_;
  std::vector<BodyState> initial_;
  std::vector<Track> tracks_;
  std::vector<int> first_move_;
  RectIndex statics_;
};

inline bool masks_meet(const Body& a, const Body& b) { return (a.layer & b.mask) != 0 && (b.layer & a.mask) != 0; }

// Whether `other` might stop or push `mover`. An engine without `pairs` promises nothing about two dynamic bodies,
// not even that they pass through each other.
inline bool may_block(const Body& mover, const Body& other) {
  return mover.kind == Kind::Dynamic && !mover.sensor && !other.sensor && masks_meet(mover, other);
}

inline bool may_meet(const Body& a, const Body& b) { return may_block(a, b) || may_block(b, a); }

}  // namespace tickcheck
