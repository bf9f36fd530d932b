// Cuts small excerpts out of a user's scenario or level, and keeps the cases that grow on them true to the whole.
#pragma once

#include <optional>
#include <vector>

#include "generate/free_space.hpp"
#include "support/dice.hpp"
#include "tickcheck/property.hpp"

namespace tickcheck {

// An excerpt or a case takes logarithmic time in the size of the scenario, which must outlive this.
class BaseScenario {
 public:
  explicit BaseScenario(const Scenario& scenario);

  // The bodies round a place on a surface, nearest first; a stretch of their inputs; and a stretch of the frames.
  Scenario excerpt(Dice& dice) const;

  // A case on an excerpt, whose new bodies start in space that is free in the whole scenario, under ids that it does
  // not use. None if the engine's limits leave no such case.
  std::optional<Scenario> grow(const Property& property, const Greeting& engine, Dice& dice) const;

  // Whether no body of the case is put into a wall of the whole scenario, or behind its outer walls.
  bool has_room_for(const Scenario& grown) const;

  // Whether a change to a case has left what the scenario gave it: the walls, the frame times and the settings.
  bool allows(const Scenario& changed, const Scenario& grown) const;

 private:
  Vec2 choose_focus(Dice& dice) const;
  void add_inputs_to(Scenario& excerpt, Dice& dice) const;
  std::vector<double> stretch_of_frames(Dice& dice) const;
  template <typename Test>
  bool all_new_places(const Scenario& grown, Test test) const;
  void renumber_new_bodies(Scenario& grown, BodyId first_new) const;

  const Scenario& scenario_;
  FreeSpace space_;
  BodyId first_unused_id_;
  std::vector<Box> movers_;    // spawned ones included
  std::vector<Input> inputs_;  // by tick, with no key presses
  std::vector<int> stutters_;  // the longest frames
};

}  // namespace tickcheck
