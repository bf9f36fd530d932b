// The mutant engine's world. A copy of it is a snapshot.
#pragma once

#include <map>
#include <random>
#include <set>
#include <utility>
#include <vector>

#include "engines/samples/mutant/capacity.hpp"
#include "engines/samples/mutant/shift.hpp"
#include "tickcheck/trace.hpp"

namespace tickcheck::mutant {

using Couples = std::set<std::pair<BodyId, BodyId>>;

// What one world leaves for the next. With no fault on, none reads it.
struct Leftovers {
  Couples contacts;
  double steps_owed = 0;
  std::minstd_rand random;
};

// Where a step falls in its frame. With no fault on, a step pays no heed to it.
struct FramePlace {
  int step = 1;
  int steps = 1;
  double frame_s = 0;
};

struct World {
  Fault fault = Fault::None;
  Vec2 gravity;
  double step_s = 0;
  Pieces pieces;
  Counters counters;
  Couples contacts;  // the lower id first
  Couples visits;    // the visitor, then the sensor
  Couples crushes;   // the victim, then its crusher
  std::vector<Event> events;
  std::vector<Input> late_inputs;
  std::map<BodyId, Box> corpses;   // where each dead body was
  std::vector<BodyId> free_slots;  // by the id that each last had
  std::map<BodyId, BodyId> heirs;  // who was spawned into a dead body's slot

  bool has(Fault wanted) const { return fault == wanted; }
  // Null unless it is alive.
  Piece* find(BodyId id);
  Piece& add(const Body& body);
  void kill(Piece& piece);
};

void apply_inputs(World& world, std::vector<Input> inputs);
void apply_late_inputs(World& world);

void sense(World& world);
void step_world(World& world, const std::vector<Input>& inputs, FramePlace place, Leftovers& leftovers);
void restore_world(World& world, World snapshot);

}  // namespace tickcheck::mutant
