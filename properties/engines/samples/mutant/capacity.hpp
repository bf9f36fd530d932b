// The faults that only a large world or a long run shows: fixed buffers, counters that wrap, timers and slow drift.
#pragma once

#include <set>
#include <vector>

#include "engines/samples/mutant/piece.hpp"

namespace tickcheck::mutant {

struct World;

// What those faults count. With none of them on, only `steps` is kept, and nothing reads it.
struct Counters {
  int steps = 0;
  int spawns = 0;
  int contacts = 0;
  std::set<BodyId> without_handle;
};

// The inputs of the coming step that get through.
std::vector<Input> admit_inputs(World& world, std::vector<Input> inputs);
// Sets Piece::left_out.
void fill_buffers(World& world);
void count_step(World& world);

// How far a piece is reported from where it is.
Vec2 drift_of(const World& world, const Piece& piece);
bool is_in_history(const World& present, const World& snapshot);

}  // namespace tickcheck::mutant
