#include "generate/free_space.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>

#include "model/edit.hpp"

namespace tickcheck {
namespace {

bool is_level_wall(const Body& body) { return !is_mover(body) && !body.sensor; }

RectIndex index_of_bodies(const std::vector<Body>& bodies) {
  std::vector<RectIndex::Entry> entries;
  entries.reserve(bodies.size());
  for (const Body& body : bodies) entries.push_back({Rect::of(body.box), static_cast<int>(entries.size())});
  return RectIndex(std::move(entries));
}

// The share of one side of the bounds that walls lie along.
double walled_share(const std::vector<Body>& bodies, const Rect& bounds, int axis, Vec2 Rect::* side) {
  double walled = 0;
  for (const Body& body : bodies) {
    if (is_level_wall(body) && (Rect::of(body.box).*side)[axis] == (bounds.*side)[axis])
      walled += body.box.size[1 - axis];
  }
  return walled / bounds.size()[1 - axis];
}

}  // namespace

FreeSpace::FreeSpace(const std::vector<Body>& bodies) : bodies_(bodies), index_(index_of_bodies(bodies)) {
  constexpr double far = std::numeric_limits<double>::infinity();
  inside_ = {{-far, -far}, {far, far}};
  find_outer_walls();
}

// A side is an outer wall if it is much more closed than the level as a whole. So the top of a mere floor is none.
void FreeSpace::find_outer_walls() {
  std::optional<Rect> bounds;
  double area = 0;
  for (const Body& body : bodies_) {
    if (!is_level_wall(body)) continue;
    bounds = Rect::of(body.box).joined(bounds.value_or(Rect::of(body.box)));
    area += body.box.size.x * body.box.size.y;
  }
  if (!bounds) return;
  const double open_share = 1 - area / (bounds->size().x * bounds->size().y);
  if (open_share < 1e-6) return;
  for (const int axis : both_axes) {
    for (const auto side : {&Rect::low, &Rect::high}) {
      if (1 - walled_share(bodies_, *bounds, axis, side) < open_share / 2)
        (inside_.*side)[axis] = (*bounds.*side)[axis];
    }
  }
}

bool FreeSpace::is_free(const Box& box) const {
  bool free = true;
  index_.for_each_touching(Rect::of(box), [&](int index) {
    free = free && !(is_level_wall(bodies_[index]) && overlap_depth(bodies_[index].box, box) > 0);
  });
  return free;
}

bool FreeSpace::is_inside(const Box& box) const { return inside_.overlaps(Rect::of(box)); }

bool FreeSpace::holds(const Body& body) const {
  bool found = false;
  index_.for_each_touching({body.box.position, body.box.position}, [&](int index) {
    found = found || (bodies_[index].id == body.id && bodies_[index].box == body.box);
  });
  return found;
}

Vec2 FreeSpace::any_surface(Dice& dice) const {
  constexpr int most_tries = 2000;
  constexpr double probe_px = 1.0 / 64;
  Vec2 point;
  for (int tries = 0; tries < most_tries; ++tries) {
    const Rect rect = Rect::of(dice.among(bodies_).box);
    const int across = dice.whole(0, 1);
    point[1 - across] = dice.between(rect.low[1 - across], rect.high[1 - across]);
    point[across] = dice.chance(0.5) ? rect.high[across] + probe_px : rect.low[across] - 2 * probe_px;
    const Box probe{point, {probe_px, probe_px}};
    if (is_inside(probe) && is_free(probe)) break;
  }
  return point;
}

std::vector<int> FreeSpace::nearest_bodies(Vec2 point, std::size_t most) const {
  constexpr double sight_px = 2048;
  std::vector<int> found(bodies_.size() <= most ? bodies_.size() : 0);
  std::iota(found.begin(), found.end(), 0);
  for (int radius = 4; radius <= sight_px && found.size() < std::min(most, bodies_.size()); radius *= 2) {
    found.clear();
    index_.for_each_touching(Rect{point, point}.grown(radius), [&](int index) { found.push_back(index); });
  }
  const auto rank = [&](int index) { return std::pair(-Rect::of(bodies_[index].box).depth_of(point), index); };
  const std::size_t kept = std::min(found.size(), most);
  std::ranges::partial_sort(found, found.begin() + static_cast<std::ptrdiff_t>(kept), {}, rank);
  found.resize(kept);
  return found;
}

}  // namespace tickcheck
