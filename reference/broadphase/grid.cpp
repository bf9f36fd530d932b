#include "broadphase/grid.hpp"

#include <bit>
#include <numeric>

namespace tickcheck::reference::core {
namespace {

constexpr int size_classes = 12;  // each 8 times the last, which spans 32 bits

int bits_in(std::int32_t extent) { return static_cast<int>(std::bit_width(static_cast<std::uint32_t>(extent))); }

// The first class reaches to twice the usual size or more, so that a population of like bodies shares one level.
std::array<int, 2> first_class_bits(std::span<const Proxy> proxies) {
  const std::size_t stride = proxies.size() / 256 + 1;
  std::array<int, 2> sum{};
  int count = 0;
  for (std::size_t i = 0; i < proxies.size(); i += stride, ++count) {
    for (const int axis : {0, 1}) sum[axis] += bits_in(proxies[i].box.extent(axis));
  }
  return {(sum[0] + count / 2) / count + 1, (sum[1] + count / 2) / count + 1};
}

int size_class(std::int32_t extent, int first_bits) { return (bits_in(extent >> std::min(first_bits, 31)) + 2) / 3; }

}  // namespace

void Grid::build(std::span<const Proxy> proxies) {
  levels_.clear();
  if (proxies.empty()) return;
  classify(proxies);
  std::uint32_t cells = 0;
  std::uint32_t entries = 0;
  for (Level& level : levels_) {
    level.choose_cells();
    level.first_cell = cells;
    level.first_entry = entries;
    cells += 1U << (level.count_bits[0] + level.count_bits[1]);
    entries += level.size;
  }
  starts_.assign(cells + 2, 0);
  file(proxies);
}

void Grid::classify(std::span<const Proxy> proxies) {
  const std::array<int, 2> first_bits = first_class_bits(proxies);
  std::array<std::array<std::uint8_t, size_classes>, size_classes> level_number{};  // from 1
  homes_.resize(proxies.size());
  for (std::size_t i = 0; i < proxies.size(); ++i) {
    const CoarseBox& box = proxies[i].box;
    std::uint8_t& number =
        level_number[size_class(box.extent(0), first_bits[0])][size_class(box.extent(1), first_bits[1])];
    if (number == 0) {
      levels_.emplace_back();
      number = static_cast<std::uint8_t>(levels_.size());
    }
    Level& level = levels_[homes_[i] = number - 1U];
    level.bounds.include(box);
    level.largest = {std::max(level.largest[0], box.extent(0)), std::max(level.largest[1], box.extent(1))};
    ++level.size;
  }
}

// Columns are narrow, since a row's cells lie together and cost nothing to cross. Rows are as tall as the members.
void Grid::Level::choose_cells() {
  cell_bits = {std::max(bits_in(largest[0]) - 1, 0), bits_in(largest[1])};
  for (const int axis : {0, 1}) count_bits[axis] = bits_in(bounds.extent(axis) >> cell_bits[axis]);
  const int most_bits = bits_in(static_cast<std::int32_t>(size)) + 2;
  for (int widened = 0; widened < 2 && count_bits[0] > 0 && count_bits[0] + count_bits[1] > most_bits; ++widened) {
    ++cell_bits[0];
    --count_bits[0];
  }
  while (count_bits[0] + count_bits[1] > most_bits) --count_bits[count_bits[0] > count_bits[1] ? 0 : 1];
}

// A counting sort. Counts go two places on, so that filing leaves each cell's start in its own place.
void Grid::file(std::span<const Proxy> proxies) {
  for (std::size_t i = 0; i < proxies.size(); ++i) {
    const Level& level = levels_[homes_[i]];
    const CoarseBox& box = proxies[i].box;
    homes_[i] = level.row_start(level.cell(1, box.min[1])) + (level.cell(0, box.min[0]) & level.mask(0));
    ++starts_[homes_[i] + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  entries_.resize(proxies.size());
  for (std::size_t i = 0; i < proxies.size(); ++i) entries_[starts_[homes_[i] + 1]++] = proxies[i];
}

}  // namespace tickcheck::reference::core
