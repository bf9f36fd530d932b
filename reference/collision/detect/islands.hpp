// An island is a set of movers that pairs link. No other mover can meet them in this step, so batches of whole islands
// are resolved one by one, in the cache, or on several threads at once. A calm island needs no solver at all.
//
// An island with an overlap, a kinematic, a character or a push in it goes in no batch, since its moves may grow and
// take its bodies to any others. All such islands are resolved together, and so are all of a small world.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "world/state.hpp"

namespace tickcheck::reference::core {

// An island has the greatest need of any of its pairs.
enum class Need : std::uint8_t { Nothing, Solver, WholeWorld };

// Of a pair that is not calm.
Need need_of_solver(const Body& a, const Body& b);

class Islands {
 public:
  // Sorted pairs, and the place of each among all pairs.
  struct Batch {
    std::span<const PairKey> pairs;
    std::span<const std::uint32_t> places;
  };

  // In these three, the pairs are sorted, and the islands of the movers in `unbatched` must go in no batch.
  static bool is_worth_dividing(const State& state, std::span<const PairKey> pairs, std::span<const Ref> unbatched);
  void divide(std::size_t movers, std::span<const PairKey> pairs, std::span<const Need> needs,
              std::span<const Ref> unbatched);
  void keep_whole(std::span<const PairKey> pairs);

  // Only once they are divided.
  bool is_calm(std::size_t place) const { return all_calm_ || homes_[place] == calm_home; }
  std::size_t batches() const { return batches_; }
  Batch batch(std::size_t index) const { return home(first_batch_home + index); }
  // Without places if they are all the pairs.
  Batch unbatched() const { return unbatched_; }
  bool is_whole() const { return is_whole_; }

 private:
  // Where the pairs of an island go.
  static constexpr std::uint32_t calm_home = 0;
  static constexpr std::uint32_t unbatched_home = 1;
  static constexpr std::uint32_t first_batch_home = 2;

  Batch home(std::size_t index) const;
  void link(std::size_t movers, std::span<const PairKey> pairs);
  Ref root(Ref ref);
  void choose_homes(std::span<const PairKey> pairs, std::span<const Need> needs, std::span<const Ref> unbatched);
  void file(std::span<const PairKey> pairs);

  std::vector<Ref> parents_;  // of each mover; a root is the earliest of its island, and later has its home here
  std::vector<std::uint32_t> homes_;   // of each pair: first its island's root, and then its home
  std::vector<std::uint32_t> starts_;  // of each home
  std::vector<std::uint32_t> busy_storage_;
  std::vector<PairKey> filed_;
  std::vector<std::uint32_t> places_;
  std::vector<Ref> unbatched_roots_;
  Batch unbatched_;
  std::size_t batches_ = 0;
  bool is_whole_ = true;
  bool all_calm_ = false;
};

}  // namespace tickcheck::reference::core
