// What a game answers to a play.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/play/play.hpp"
#include "model/play/shape.hpp"
#include "model/rect_index.hpp"

namespace tickcheck::play {

inline constexpr BodyId player_id = 1;

struct Solid {
  BodyId id = 0;
  Shape shape;
  bool one_way = false;

  bool operator==(const Solid&) const = default;
};

// A level as it is when a play starts.
struct Layout {
  Layout() = default;
  Layout(std::vector<Solid> all_solids, Rect level_bounds);

  std::vector<Solid> solids;  // in the order of their ids
  Rect bounds;
  RectIndex index;  // of `solids`
};

struct BodyAt {
  BodyId id = 0;
  Shape shape;
  bool placed = false;

  bool operator==(const BodyAt&) const = default;
};

struct Tick {
  std::vector<BodyAt> bodies;  // in the order of their ids
  // Each member's value as JSON text. A state that is no object is one member with no name.
  std::map<std::string, std::string> state;
  std::vector<BodyId> removed;
  std::vector<Solid> added;
  std::optional<std::string> reached;
  std::optional<std::string> broken;
  bool busy = false;
  bool over = false;

  // Null if there is none in this tick.
  const BodyAt* find(BodyId id) const;
  const BodyAt* player() const { return find(player_id); }
  bool operator==(const Tick&) const = default;
};

// What has become of a layout's solids since the play started.
struct SolidChanges {
  std::set<BodyId> gone;  // also those that an added solid has taken the place of
  std::map<BodyId, Solid> added;

  void remove(const Tick& tick);
  void add(const Tick& tick, const Layout& layout);

  // Calls visit(solid) for each that is there, and whose bounds touch `area`.
  template <typename Visit>
  void for_each_solid(const Layout& layout, const Rect& area, Visit&& visit) const {
    layout.index.for_each_touching(area, [&](int index) {
      if (!gone.contains(layout.solids[index].id)) visit(layout.solids[index]);
    });
    for (const auto& [id, solid] : added) {
      if (bounds_of(solid.shape).touches(area)) visit(solid);
    }
  }
};

struct PlayTrace {
  std::shared_ptr<const Layout> layout;  // a game leaves it null if the play's `from` is above 1
  std::vector<Tick> ticks;               // from the play's `from` on
};

struct PlayRun {
  Play play;
  PlayTrace trace;
  SolidChanges changes_before;  // up to the play's `from`

  // The number of a tick in the play, from its index in the trace.
  int tick_number(std::size_t index) const { return play.from + static_cast<int>(index); }
  // Where the player was last seen, up to this index of the trace.
  Vec2 player_near(std::size_t index) const;
};

}  // namespace tickcheck::play
