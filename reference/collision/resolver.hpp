// The two phases of collision. It keeps nothing from step to step but its memory, so a steady step allocates none.
#pragma once

#include <vector>

#include "collision/impacts.hpp"
#include "collision/pair_finder.hpp"
#include "collision/parting.hpp"
#include "collision/pusher.hpp"
#include "collision/reporter.hpp"
#include "collision/riders.hpp"
#include "collision/sweep.hpp"

namespace tickcheck::reference::core {

// In Collision::Substep no move is longer than this many strides.
inline constexpr Fixed most_substeps = 4096;

class Resolver {
 public:
  Resolver() = default;
  Resolver(const Resolver&) = delete;
  Resolver& operator=(const Resolver&) = delete;

  void detect(State& state, Space& space) { finder_.find(state, space); }
  void resolve(State& state, Space& space);

 private:
  void load_pairs(const State& state);
  void part_and_carry(State& state, Space& space);
  void move_at_once(const State& state);
  void move_in_substeps(const State& state);
  bool take_substep(int axis, Fixed index, Fixed count);
  Fixed count_substeps(const State& state) const;
  void write_positions(State& state) const;

  PairFinder finder_;
  Scene scene_;
  Parting parting_{scene_};
  Riders riders_{scene_};
  Sweep sweep_{scene_};
  Pusher pusher_{scene_};
  Impacts impacts_{scene_};
  Reporter reporter_{scene_};
  std::vector<Shove> shoves_;
  std::vector<Vec> whole_moves_;  // of each node, during substeps
  std::vector<Fixed> origins_;    // likewise
};

}  // namespace tickcheck::reference::core
