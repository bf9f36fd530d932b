// Counts how often two bodies can have begun to press on each other, at least and at most.
#pragma once

#include <map>
#include <utility>

#include "checks/contact/tracker.hpp"

namespace tickcheck {

// One spell of ticks in which a mover is near another body.
struct Encounter {
  int last_near = 0;               // a tick
  int last_begun = 0;              // the last tick in which a press may have begun
  int first_sure = never;          // the tick in which it surely pressed
  bool with_another_face = false;  // it then surely pressed on a second face too
  int most_presses = 0;            // `never` if there is no telling
  int ticks_held = 0;              // the longest run in which it was held against the face

  // What the engine said of it.
  int contacts = 0;
  int hits_taken = 0;
  int hits_dealt = 0;

  bool was_held = false;     // in the last tick
  bool was_resting = false;  // it ended the last tick at the face, with no speed away from it
  int held_for = 0;
  bool may_be_old = false;  // the press may have begun unseen, in a crowd
};

class PressLog {
 public:
  using Pair = std::pair<int, int>;  // the mover, then the other actor

  // Takes in the tracker's present tick. An encounter lasts until a tick after the two were last near.
  void update(const Tracker& tracker);

  std::map<Pair, Encounter>& encounters() { return encounters_; }

 private:
  void allow_last_press(int mover);
  Encounter& encounter_of(const Tracker& tracker, int mover, int other);
  void add_face(const Tracker& tracker, int mover, const Face& face, Encounter& encounter);

  std::map<Pair, Encounter> encounters_;
  std::map<int, int> last_unseen_;  // for a mover, the last tick in which not all that it met was listed
};

}  // namespace tickcheck
