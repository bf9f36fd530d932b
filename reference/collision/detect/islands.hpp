// An island is a set of movers that pairs link. No other mover can meet them in this step, so batches of whole islands
// are resolved one by one, in the cache, or on several threads at once.
//
// An island with an overlap, a kinematic, a character or a push in it goes in no batch, since its moves may grow and
// take its bodies to any others. All such islands are resolved together, and so is all of a small world.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/workers.hpp"
#include "world/bodies.hpp"

namespace tickcheck::reference::core {

class Islands {
 public:
  // Sorted pairs, and where each stands among those of all batches.
  struct Batch {
    std::span<const PairKey> pairs;
    std::span<const std::uint32_t> places;
  };

  // The pairs are sorted. The islands of the movers in `unbatched` go in no batch.
  void divide(const Bodies& bodies, std::span<const PairKey> pairs, std::span<const Ref> unbatched, Workers& workers);

  // Sorted. It may be a view of what was divided.
  std::span<const PairKey> unbatched_pairs() const { return unbatched_; }
  std::size_t batches() const { return batches_; }
  std::size_t batched_pairs() const { return batched_; }
  Batch batch(std::size_t index) const;

 private:
  void mark_unbatchable(const Bodies& bodies, std::span<const PairKey> pairs, Workers& workers);
  void link(std::size_t movers, std::span<const PairKey> pairs);
  Ref root(Ref ref);
  void choose_batches(std::span<const PairKey> pairs, std::span<const Ref> unbatched);
  void file(std::span<const PairKey> pairs);

  std::vector<Ref> parents_;             // of each mover; a root is the earliest of its island
  std::vector<std::uint32_t> batch_of_;  // of each root; the unbatched come after the last batch
  std::vector<std::uint32_t> homes_;     // of each pair: first whether it is unbatchable, then its batch
  std::vector<std::uint32_t> starts_;    // of each batch
  std::vector<PairKey> filed_;
  std::vector<std::uint32_t> places_;
  std::span<const PairKey> unbatched_;
  std::size_t batches_ = 0;
  std::size_t batched_ = 0;
};

}  // namespace tickcheck::reference::core
