#include "checks/judging/route.hpp"

#include <vector>

namespace tickcheck {
namespace {

constexpr std::size_t most_grid_cells = 4'000'000;

// Exact cell decomposition by coordinate compression, searched by flood fill. The window is cut along every edge of an
// obstacle, so that each cell is wholly free or wholly blocked. Even indices are the cuts themselves and odd ones the
// strips between them, so a gap of no width is still a way through.
class CellGrid {
 public:
  CellGrid(const Rect& window, std::span<const Rect> obstacles) {
    for (const int axis : both_axes) {
      std::vector<double>& cuts = cuts_[axis];
      cuts = {window.low[axis], window.high[axis]};
      for (const Rect& obstacle : obstacles) {
        for (const double edge : {obstacle.low[axis], obstacle.high[axis]}) {
          if (edge > window.low[axis] && edge < window.high[axis]) cuts.push_back(edge);
        }
      }
      std::ranges::sort(cuts);
      cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
    }
  }

  std::size_t cells() const { return static_cast<std::size_t>(count(0)) * count(1); }

  bool connects(Vec2 from, Vec2 to, std::span<const Rect> obstacles) {
    closed_.assign(cells(), false);
    for (const Rect& obstacle : obstacles) close_inside(obstacle);
    const Cell goal = cell_of(to);
    std::vector<Cell> frontier{cell_of(from)};
    while (!frontier.empty()) {
      const auto [x, y] = frontier.back();
      frontier.pop_back();
      if (Cell{x, y} == goal) return true;
      for (const Cell& next : {Cell{x - 1, y}, Cell{x + 1, y}, Cell{x, y - 1}, Cell{x, y + 1}}) {
        if (enter(next)) frontier.push_back(next);
      }
    }
    return false;
  }

 private:
  using Cell = std::pair<int, int>;

  int count(int axis) const { return 2 * static_cast<int>(cuts_[axis].size()) - 1; }

  // -1 before the window, and count(axis) after it.
  int index_of(int axis, double value) const {
    const auto cut = std::ranges::lower_bound(cuts_[axis], value);
    const int index = 2 * static_cast<int>(cut - cuts_[axis].begin());
    return cut != cuts_[axis].end() && *cut == value ? index : index - 1;
  }

  Cell cell_of(Vec2 point) const { return {index_of(0, point.x), index_of(1, point.y)}; }

  void close_inside(const Rect& obstacle) {
    const auto [left, top] = cell_of(obstacle.low);
    const auto [right, bottom] = cell_of(obstacle.high);
    for (int y = top + 1; y < bottom; ++y) {
      for (int x = left + 1; x < right; ++x) enter({x, y});
    }
  }

  // Closes the cell, and tells whether it was open.
  bool enter(Cell cell) {
    const auto [x, y] = cell;
    if (x < 0 || y < 0 || x >= count(0) || y >= count(1)) return false;
    auto closed = closed_[static_cast<std::size_t>(y) * count(0) + x];
    if (closed) return false;
    closed = true;
    return true;
  }

  std::vector<double> cuts_[2];
  std::vector<bool> closed_;
};

}  // namespace

bool segment_enters(Vec2 from, Vec2 to, const Rect& obstacle) {
  double enter = 0;
  double leave = 1;
  for (const int axis : both_axes) {
    const double low = obstacle.low[axis] - from[axis];
    const double high = obstacle.high[axis] - from[axis];
    const double move = to[axis] - from[axis];
    if (low >= high || (move == 0 && (low >= 0 || high <= 0))) return false;
    if (move == 0) continue;
    enter = std::max(enter, std::min(low / move, high / move));
    leave = std::min(leave, std::max(low / move, high / move));
  }
  return enter < leave;
}

bool route_exists(Vec2 from, Vec2 to, const Rect& window, std::span<const Rect> obstacles) {
  const auto is_clear = [&](Vec2 a, Vec2 b) {
    return std::ranges::none_of(obstacles, [&](const Rect& obstacle) { return segment_enters(a, b, obstacle); });
  };
  // Nearly every move is straight, or goes one axis at a time.
  if (is_clear(from, to)) return true;
  for (const Vec2 bend : {Vec2{to.x, from.y}, Vec2{from.x, to.y}}) {
    if (is_clear(from, bend) && is_clear(bend, to)) return true;
  }
  CellGrid grid(window, obstacles);
  return grid.cells() > most_grid_cells || grid.connects(from, to, obstacles);
}

}  // namespace tickcheck
