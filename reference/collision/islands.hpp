// An island is a set of movers that pairs link. No other mover can meet them in this step, so batches of whole islands
// are resolved one by one, in the cache, or on several threads at once.
//
// An island with an overlap or a kinematic in it is tangled: a shove or a push may take its bodies to any others. The
// tangled ones are kept together, and so is all of a small world.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "world/bodies.hpp"
#include "world/workers.hpp"

namespace tickcheck::reference::core {

class Islands {
 public:
  // Sorted pairs, and where each stands among those of all batches.
  struct Batch {
    std::span<const Couple> pairs;
    std::span<const std::uint32_t> places;
  };

  // The pairs are sorted. The islands of the movers in `tangled` stay so.
  void divide(const Bodies& bodies, std::span<const Couple> pairs, std::span<const Ref> tangled, Workers& workers);

  // Sorted. It may be a view of what was divided.
  std::span<const Couple> tangled_pairs() const { return tangled_; }
  std::size_t batches() const { return batches_; }
  std::size_t batched_pairs() const { return batched_; }
  Batch batch(std::size_t index) const;

 private:
  void find_tangles(const Bodies& bodies, std::span<const Couple> pairs, Workers& workers);
  void link(std::size_t movers, std::span<const Couple> pairs);
  Ref root(Ref ref);
  void choose_batches(std::span<const Couple> pairs, std::span<const Ref> tangled);
  void file(std::span<const Couple> pairs);

  std::vector<Ref> parents_;             // of each mover; a root is the earliest of its island
  std::vector<std::uint32_t> batch_of_;  // of each root; the tangled come after the last batch
  std::vector<std::uint32_t> homes_;     // of each pair: first whether it is a tangle, then its batch
  std::vector<std::uint32_t> starts_;    // of each batch
  std::vector<Couple> filed_;
  std::vector<std::uint32_t> places_;
  std::span<const Couple> tangled_;
  std::size_t batches_ = 0;
  std::size_t batched_ = 0;
};

}  // namespace tickcheck::reference::core
