// Points, boxes and casts against a world.
#include <algorithm>

#include "api/impl.hpp"
#include "geometry/slabs.hpp"
#include "tickcheck/reference/world.hpp"
#include "world/definitions.hpp"

namespace tickcheck::reference::core {
namespace {

constexpr double farthest_query = 3 * limits::max_coordinate;

// The moves that bring a point or a box into a body.
using MinkowskiDifference = Aabb (*)(const Aabb& shape, const Aabb& body);

// A body has its top and left edges, and the sliver before them, so that no point lies between two tiles.
Aabb point_difference(const Aabb& point, const Aabb& body) {
  return {{body.min[0] - point.min[0] - skin, body.min[1] - point.min[1] - skin},
          {body.max[0] - point.min[0], body.max[1] - point.min[1]}};
}

Aabb checked_point(std::string_view field, Vec2 point) {
  check_vector(field, point, farthest_query);
  return {to_vec(point), to_vec(point)};
}

Aabb checked_box(const Box& box) {
  check_vector("box", box.position(), farthest_query);
  check_range("box.width", box.width, 0, 2 * farthest_query);
  check_range("box.height", box.height, 0, 2 * farthest_query);
  return to_aabb(box);
}

// In the canonical order.
std::vector<Ref> candidates(Machinery& machinery, const Aabb& area, const QueryFilter& filter) {
  const Bodies& bodies = machinery.state.bodies;
  std::vector<Ref> refs = machinery.space.near(machinery.state, area);
  std::erase_if(refs, [&](Ref ref) {
    const Body& body = bodies[ref];
    return (body.layer & filter.mask) == 0 || (body.sensor && !filter.sensors) || bodies.id(body) == filter.ignore;
  });
  std::sort(refs.begin(), refs.end(), [&](Ref a, Ref b) { return bodies.precedes(a, b); });
  return refs;
}

std::vector<BodyId> find_at(Machinery& machinery, const Aabb& shape, MinkowskiDifference difference,
                            const QueryFilter& filter) {
  const Bodies& bodies = machinery.state.bodies;
  std::vector<BodyId> ids;
  for (const Ref ref : candidates(machinery, shape, filter)) {
    if (slab_test({}, {}, difference(shape, bodies[ref].box))) ids.push_back(bodies.id(bodies[ref]));
  }
  return ids;
}

// The hit is put exactly on the face.
std::optional<CastHit> cast_at(const Body& body, const Aabb& shape, Vec move, MinkowskiDifference difference) {
  const auto crossing = slab_test({}, move, difference(shape, body.box));
  if (!crossing) return std::nullopt;
  if (crossing->starts_inside())
    return body.one_way ? std::nullopt : std::optional(CastHit{.position = to_vec2(shape.min)});
  const Normal normal = crossing->normal(crossing->entry_axis());
  if (!is_solid_along(false, body.one_way, normal)) return std::nullopt;
  const Fixed length = crossing->length[normal.axis];
  const Fixed gone = std::clamp<Fixed>(gap(shape, body.box, normal), 0, length);
  Vec outward{};
  outward[normal.axis] = -normal.sign * one;
  return CastHit{
      .fraction = static_cast<double>(gone) / static_cast<double>(length),
      .position = to_vec2({shape.min[0] + share(move[0], gone, length), shape.min[1] + share(move[1], gone, length)}),
      .normal = to_vec2(outward)};
}

std::vector<CastHit> cast(Machinery& machinery, const Aabb& shape, Vec move, MinkowskiDifference difference,
                          const QueryFilter& filter) {
  const Bodies& bodies = machinery.state.bodies;
  std::vector<CastHit> hits;
  for (const Ref ref : candidates(machinery, shape.swept(move), filter)) {
    if (const auto hit = cast_at(bodies[ref], shape, move, difference))
      hits.emplace_back(*hit).id = bodies.id(bodies[ref]);
  }
  std::sort(hits.begin(), hits.end(), [&](const CastHit& a, const CastHit& b) {
    if (a.fraction != b.fraction) return a.fraction < b.fraction;
    return bodies.precedes(bodies.slots[a.id.slot].ref, bodies.slots[b.id.slot].ref);
  });
  return hits;
}

}  // namespace
}  // namespace tickcheck::reference::core

namespace tickcheck::reference {

std::vector<BodyId> World::query_point(Vec2 point, const QueryFilter& filter) const {
  return core::find_at(*impl_, core::checked_point("point", point), core::point_difference, filter);
}

std::vector<BodyId> World::query_box(const Box& box, const QueryFilter& filter) const {
  return core::find_at(*impl_, core::checked_box(box), core::minkowski_difference, filter);
}

std::vector<CastHit> World::cast_ray(Vec2 from, Vec2 to, const QueryFilter& filter) const {
  const core::Aabb start = core::checked_point("from", from);
  const core::Vec end = core::checked_point("to", to).min;
  return core::cast(*impl_, start, {end[0] - start.min[0], end[1] - start.min[1]}, core::point_difference, filter);
}

std::vector<CastHit> World::cast_box(const Box& box, Vec2 move, const QueryFilter& filter) const {
  core::check_vector("move", move, 2 * core::farthest_query);
  return core::cast(*impl_, core::checked_box(box), core::to_vec(move), core::minkowski_difference, filter);
}

}  // namespace tickcheck::reference
