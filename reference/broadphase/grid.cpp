#include "broadphase/grid.hpp"

#include <bit>
#include <functional>
#include <numeric>

namespace tickcheck::reference::core {
namespace {

constexpr int size_classes = 12;  // each 8 times the last, which spans 32 bits
constexpr int kinds = size_classes * size_classes;

int bits_in(std::int32_t extent) { return static_cast<int>(std::bit_width(static_cast<std::uint32_t>(extent))); }

// The first class goes up to twice the usual size or more, so that a population of like bodies shares one level.
std::array<int, 2> first_class_bits(std::span<const CoarseBox> boxes) {
  const std::size_t stride = boxes.size() / 256 + 1;
  std::array<int, 2> sum{};
  int count = 0;
  for (std::size_t i = 0; i < boxes.size(); i += stride) {
    if (boxes[i].empty()) continue;
    for (const int axis : {0, 1}) sum[axis] += bits_in(boxes[i].extent(axis));
    ++count;
  }
  if (count == 0) return {};
  return {(sum[0] + count / 2) / count + 1, (sum[1] + count / 2) / count + 1};
}

int size_class(std::int32_t extent, int first_bits) { return (bits_in(extent >> std::min(first_bits, 31)) + 2) / 3; }

}  // namespace

void Grid::build(std::span<const CoarseBox> boxes) {
  classify(boxes);
  std::ranges::sort(levels_, std::greater{}, &Level::size);
  std::uint32_t cells = 0;
  std::uint32_t entries = 0;
  for (Level& level : levels_) {
    level.choose_cells();
    coarsen_if_scattered(level, boxes);
    level.first_cell = cells;
    level.first_entry = entries;
    cells += 1U << (level.count_bits[0] + level.count_bits[1]);
    entries += level.size;
  }
  resize_with_slack(starts_, cells + 2);
  std::ranges::fill(starts_, 0);
  resize_with_slack(entries_, entries);
  file(boxes);
}

void Grid::classify(std::span<const CoarseBox> boxes) {
  const std::array<int, 2> first_bits = first_class_bits(boxes);
  std::array<std::uint8_t, kinds> level_number{};  // from 1
  levels_.clear();
  resize_with_slack(homes_, boxes.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    const CoarseBox& box = boxes[i];
    if (box.empty()) continue;
    homes_[i] = size_class(box.extent(0), first_bits[0]) * size_classes + size_class(box.extent(1), first_bits[1]);
    std::uint8_t& number = level_number[homes_[i]];
    if (number == 0) {
      levels_.push_back({.kind = static_cast<std::uint8_t>(homes_[i])});
      number = static_cast<std::uint8_t>(levels_.size());
    }
    Level& level = levels_[number - 1U];
    level.bounds.include(box);
    level.largest = {std::max(level.largest[0], box.extent(0)), std::max(level.largest[1], box.extent(1))};
    ++level.size;
  }
}

// Columns are narrow, since a row's cells lie together and cost nothing to cross. Rows are as tall as the members.
void Grid::Level::choose_cells() {
  cell_bits = {std::max(bits_in(largest[0]) - 1, 0), bits_in(largest[1])};
  for (const int axis : {0, 1}) count_bits[axis] = bits_in(bounds.extent(axis) >> cell_bits[axis]);
  const int most_bits = bits_in(static_cast<std::int32_t>(size)) + 1;
  for (int widened = 0; widened < 2 && count_bits[0] > 0 && count_bits[0] + count_bits[1] > most_bits; ++widened) {
    ++cell_bits[0];
    --count_bits[0];
  }
  while (count_bits[0] + count_bits[1] > most_bits) --count_bits[count_bits[0] > count_bits[1] ? 0 : 1];
}

// Thin walls that lie far apart get cells as large as the space between them, or a long search would cross many empty
// rows. Those that lie in clumps keep their small cells.
void Grid::coarsen_if_scattered(Level& level, std::span<const CoarseBox> boxes) {
  Level coarse = level;
  const int most_bits = level.count_bits[0] + level.count_bits[1];
  const auto bits_to_span = [&](int axis) { return bits_in(level.bounds.extent(axis) >> coarse.cell_bits[axis]); };
  while (bits_to_span(0) + bits_to_span(1) > most_bits) {
    const bool widens = bits_to_span(1) == 0 || (bits_to_span(0) > 0 && coarse.cell_bits[0] < coarse.cell_bits[1]);
    ++coarse.cell_bits[widens ? 0 : 1];
  }
  if (coarse.cell_bits[1] < level.cell_bits[1] + 2 || level.size <= few) return;
  coarse.count_bits = {bits_to_span(0), bits_to_span(1)};
  resize_with_slack(starts_, std::size_t{1} << most_bits);
  std::ranges::fill(starts_, 0);
  std::size_t pairs_in_cells = 0;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    if (!boxes[i].empty() && homes_[i] == level.kind) pairs_in_cells += starts_[coarse.home(boxes[i])]++;
  }
  if (pairs_in_cells <= level.size) level = coarse;
}

// A counting sort. Cell n is counted at n + 2 and filled through n + 1, which leaves its start at n.
void Grid::file(std::span<const CoarseBox> boxes) {
  std::array<const Level*, kinds> level_of{};
  for (const Level& level : levels_) level_of[level.kind] = &level;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    if (boxes[i].empty()) continue;
    const Level& level = *level_of[homes_[i]];
    homes_[i] = level.home(boxes[i]);
    ++starts_[homes_[i] + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::uint32_t id = 0; id < boxes.size(); ++id) {
    if (!boxes[id].empty()) entries_[starts_[homes_[id] + 1]++] = {boxes[id], id};
  }
}

}  // namespace tickcheck::reference::core
