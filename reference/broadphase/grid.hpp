// A hierarchical hash grid: one level for each class of width and height. A box is filed once, under the cell of its
// top-left corner, and a search looks back by the size of the level's largest box. Cells wrap round, so empty space
// costs no memory.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "broadphase/proxy.hpp"

namespace tickcheck::reference::core {

class Grid {
 public:
  void build(std::span<const CoarseBox> boxes);
  std::size_t size() const { return entries_.size(); }

  template <class Visit>
  void query(const CoarseBox& box, Visit&& visit) const {
    for (const Level& level : levels_) search(level, box, visit);
  }

  // For two queries that are to come: the entries of the first, and the cells of the second. Only in the fullest level.
  [[gnu::always_inline]] void prefetch(const CoarseBox& sooner, const CoarseBox& later) const {
    const Level& level = levels_.front();
    const auto start_of = [&](const CoarseBox& box, std::uint32_t row) -> const std::uint32_t& {
      const std::uint32_t column = level.cell(0, box.min[0] - level.largest[0]) & level.mask(0);
      return starts_[level.row_start(level.cell(1, box.min[1] - level.largest[1]) + row) + column];
    };
    for (const std::uint32_t row : {0U, 1U, 2U}) {
      const std::size_t first = start_of(sooner, row);
      __builtin_prefetch(entries_.data() + first);
      __builtin_prefetch(entries_.data() + std::min(first + 3, entries_.size()));
      __builtin_prefetch(&start_of(later, row));
    }
  }

  // A pair of two levels belongs to its member in the level that has fewer.
  template <class Visit>
  void pairs_of(std::size_t entry, Visit&& visit) const {
    const Proxy own = entries_[entry];
    const Level* level = levels_.data();
    for (; entry >= level->first_entry + level->size; ++level) {
      search(*level, own.box, [&](std::uint32_t id) { visit(own.id, id); });
    }
    pairs_below(*level, own, visit);
  }

 private:
  struct Level {
    CoarseBox bounds;
    std::array<std::int32_t, 2> largest{};
    std::array<int, 2> cell_bits{};   // a cell is 2^this across
    std::array<int, 2> count_bits{};  // and there are 2^this of them
    std::uint32_t first_cell = 0;
    std::uint32_t first_entry = 0;
    std::uint32_t size = 0;
    std::uint8_t kind = 0;  // its classes of width and height

    std::uint32_t mask(int axis) const { return (1U << count_bits[axis]) - 1; }
    std::uint32_t cell(int axis, std::int32_t at) const {
      return static_cast<std::uint32_t>(std::max(at, bounds.min[axis]) - bounds.min[axis]) >> cell_bits[axis];
    }
    std::uint32_t row_start(std::uint32_t row) const { return first_cell + ((row & mask(1)) << count_bits[0]); }
    std::uint32_t home(const CoarseBox& box) const {
      return row_start(cell(1, box.min[1])) + (cell(0, box.min[0]) & mask(0));
    }
    void choose_cells();
  };

  void classify(std::span<const CoarseBox> boxes);
  void coarsen_if_scattered(Level& level, std::span<const CoarseBox> boxes);
  void file(std::span<const CoarseBox> boxes);

  std::span<const Proxy> members(const Level& level) const { return {entries_.data() + level.first_entry, level.size}; }

  // Visits the entries that may meet the box, of those whose top is at `top` or below.
  template <class Visit>
  void scan(const Level& level, const CoarseBox& box, std::int32_t top, Visit&& visit) const {
    const std::uint32_t left = level.cell(0, box.min[0] - level.largest[0]);
    const std::uint32_t columns = std::min(level.cell(0, box.max[0]) - left, level.mask(0)) + 1;
    const std::uint32_t begin = left & level.mask(0);
    const std::uint32_t end = std::min(begin + columns, level.mask(0) + 1);
    const std::uint32_t wrapped = begin + columns - end;
    const std::uint32_t first_row = level.cell(1, top);
    const std::uint32_t last_row = std::min(level.cell(1, box.max[1]), first_row + level.mask(1));
    for (std::uint32_t row = first_row; row <= last_row; ++row) {
      const std::uint32_t* starts = starts_.data() + level.row_start(row);
      for (std::uint32_t i = starts[begin]; i < starts[end]; ++i) visit(entries_[i]);
      if (wrapped == 0) continue;
      for (std::uint32_t i = starts[0]; i < starts[wrapped]; ++i) visit(entries_[i]);
    }
  }

  template <class Visit>
  void search(const Level& level, const CoarseBox& box, Visit&& visit) const {
    if (!level.bounds.meets(box)) return;
    const auto test = [&](const Proxy& entry) {
      if (entry.box.meets(box)) visit(entry.id);
    };
    if (level.size <= few) {
      for (const Proxy& entry : members(level)) test(entry);
    } else {
      scan(level, box, box.min[1] - level.largest[1], test);
    }
  }

  // Within a level each pair is found by its upper member, which then need not look upward.
  template <class Visit>
  void pairs_below(const Level& level, const Proxy& upper, Visit&& visit) const {
    const std::int64_t rank = rank_by_top(upper);
    scan(level, upper.box, upper.box.min[1], [&](const Proxy& lower) {
      if (all_of(lower.box.meets(upper.box), rank_by_top(lower) > rank)) visit(upper.id, lower.id);
    });
  }

  static std::int64_t rank_by_top(const Proxy& proxy) { return (std::int64_t{proxy.box.min[1]} << 32) | proxy.id; }

  static constexpr std::uint32_t few = 4;  // quicker to test than to look up

  std::vector<Level> levels_;          // the most populous first
  std::vector<Proxy> entries_;         // by level, row and column
  std::vector<std::uint32_t> starts_;  // of each cell's entries
  std::vector<std::uint32_t> homes_;   // of each box: first its kind, then its cell
};

}  // namespace tickcheck::reference::core
