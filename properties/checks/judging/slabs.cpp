#include "checks/judging/slabs.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "model/edit.hpp"
#include "model/rect.hpp"

namespace tickcheck {
namespace {

bool continues(const Body& slab, Body tile, int axis) {
  if (tile.box.position[axis] != slab.box.position[axis] + slab.box.size[axis]) return false;
  tile.id = slab.id;
  tile.box.position[axis] = slab.box.position[axis];
  tile.box.size[axis] = slab.box.size[axis];
  return tile == slab;
}

void join_along(Scenario& scenario, int axis, const std::set<BodyId>& named) {
  std::vector<Body*> tiles;
  for (Body& body : scenario.bodies) {
    // Each tile of a one-way column has a top of its own, and each tile that hurts does so anew.
    const bool joins = !is_mover(body) && !body.sensor && !body.hp && body.damage == 0 && !(body.one_way && axis == 1);
    if (joins && !named.contains(body.id)) tiles.push_back(&body);
  }
  std::ranges::sort(tiles, {}, [axis](const Body* tile) {
    return std::tuple(tile->box.position[1 - axis], tile->box.size[1 - axis], tile->box.position[axis], tile->id);
  });
  constexpr BodyId absorbed = 0;
  Body* slab = nullptr;
  for (Body* tile : tiles) {
    if (slab != nullptr && continues(*slab, *tile, axis)) {
      slab->box.size[axis] += tile->box.size[axis];
      tile->id = absorbed;
    } else {
      slab = tile;
    }
  }
  std::erase_if(scenario.bodies, [](const Body& body) { return body.id == absorbed; });
}

}  // namespace

Scenario with_tiles_joined(Scenario scenario) {
  std::set<BodyId> named;
  for (const Input& input : scenario.inputs) named.insert(input.id);
  for_each_body(scenario, [&](const Body& body) {
    if (body.ai) named.insert(body.ai->target);
  });
  for (const int axis : both_axes) join_along(scenario, axis, named);
  return scenario;
}

}  // namespace tickcheck
