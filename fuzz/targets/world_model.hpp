// Who is alive in a world, worked out from the calls made to it and the events that it gave. It knows no physics.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "tickcheck/reference/world.hpp"

namespace tickcheck::fuzz {

// Each function throws a Failure where the world disagrees.
class WorldModel {
 public:
  bool is_alive(reference::BodyId id) const { return living_.contains(id); }
  reference::BodyId find(reference::Key key) const;
  std::size_t population() const { return living_.size() + queued_.size(); }
  // Every id that was ever given out, stale ones included.
  const std::vector<reference::BodyId>& ids() const { return ids_; }

  void spawned(reference::BodyId id, const reference::BodyDef& def);
  void killed(reference::BodyId id);
  void made_mortal(reference::BodyId id) { living_.at(id).mortal = true; }
  void tagged(reference::BodyId id, std::uint64_t tag) { living_.at(id).tag = tag; }
  void changed_kind(reference::BodyId id, reference::Kind kind) { living_.at(id).kind = kind; }
  void queued(const reference::Input& input) { queued_.push_back(input); }
  // Goes back to an earlier model, but remembers the ids given out since.
  void restored(WorldModel saved);

  void begin_step();
  // Takes in what the built-in systems have done so far: the inputs' spawns and kills, and deaths by damage.
  void catch_up(const reference::World& world);
  // With `whole`, the step ran to its end, so every death must have been reported.
  void end_step(const reference::World& world, bool whole);

  void compare_with(const reference::World& world) const;

 private:
  struct Known {
    reference::Key key = 0;
    reference::Kind kind = reference::Kind::Dynamic;
    std::uint64_t tag = 0;
    bool mortal = false;
  };

  bool may_have_died(reference::BodyId id, const Known& known) const;

  std::map<reference::BodyId, Known> living_;
  std::vector<reference::BodyId> ids_;
  std::vector<reference::Input> queued_;
  std::vector<reference::Input> acting_;  // in this step
  std::set<reference::BodyId> unreported_dead_;
  std::set<reference::BodyId> reported_dead_;
};

// Queries and casts find what a look at every body finds.
void check_box_query(const reference::World& world, const reference::Box& box, const reference::QueryFilter& filter);
void check_cast(const reference::World& world, const reference::Box& box, reference::Vec2 move,
                const reference::QueryFilter& filter, const std::vector<reference::CastHit>& hits);

}  // namespace tickcheck::fuzz
