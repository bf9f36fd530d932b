#include "engines/samples/mutant/world.hpp"

namespace tickcheck::mutant {
namespace {

// All that a box covers as it goes along one axis.
Box smear(Box box, int axis, double distance) {
  box.position[axis] += std::min(0.0, distance);
  box.size[axis] += std::max(distance, -distance);
  return box;
}

// The visitor's path as the sensor sees it: along x, then along y.
bool path_meets(const Piece& visitor, const Piece& sensor, Fault fault) {
  if (fault == Fault::SensorsUnswept || (fault == Fault::SpawnTickUnsensed && visitor.arrival == Action::Spawn))
    return false;
  const Box area{fault == Fault::SensorMotionIgnored ? sensor.box.position : sensor.start, sensor.box.size};
  const Vec2 path = (visitor.box.position - visitor.start) - (sensor.box.position - area.position);
  const Box from{visitor.start, visitor.box.size};
  const Box turn{{from.position.x + path.x, from.position.y}, from.size};
  return boxes_overlap(smear(from, 0, path.x), area) ||
         (fault != Fault::SensorsUnsweptOnY && boxes_overlap(smear(turn, 1, path.y), area));
}

bool is_visiting(const World& world, BodyId visitor) {
  return std::ranges::any_of(world.visits, [visitor](const auto& visit) { return visit.first == visitor; });
}

void track_visit(World& world, const Piece& visitor, const Piece& sensor) {
  const std::pair visit(visitor.id, sensor.id);
  const bool was_inside = world.visits.contains(visit);
  const bool is_inside = boxes_overlap(visitor.box, sensor.box);
  if (!was_inside && !is_inside && !path_meets(visitor, sensor, world.fault)) return;
  if (!was_inside && world.has(Fault::OneSensorAtATime) && is_visiting(world, visitor.id)) return;
  if (!was_inside && world.has(Fault::TableHolds2048Visits) && world.visits.size() >= 2048) return;
  if (world.has(Fault::HurtHunterUnsensed) && visitor.hp && visitor.ai && visitor.drag > 0 &&
      sensor.box.position != sensor.start && !is_inside && !was_inside)
    return;
  const bool silent = world.has(Fault::SilentStartInside) &&
                      boxes_overlap({visitor.start, visitor.box.size}, {sensor.start, sensor.box.size});
  if (was_inside ? is_inside && world.has(Fault::EnterEveryTick) : !silent) {
    world.events.push_back({EventType::Enter, visitor.id, sensor.id});
  }
  if (is_inside) {
    world.visits.insert(visit);
    return;
  }
  if (world.has(Fault::KinematicNeverExits) && was_inside && visitor.is(Kind::Kinematic)) return;
  world.visits.erase(visit);
  if (was_inside || !world.has(Fault::NoExitInOneTick))
    world.events.push_back({EventType::Exit, visitor.id, sensor.id});
}

}  // namespace

void sense(World& world) {
  for (const Piece& sensor : world.pieces) {
    if (!sensor.sensor || sensor.dead) continue;
    for (const Piece& visitor : world.pieces) {
      if (visitor.sensor || visitor.dead || visitor.is(Kind::Static)) continue;
      if (masks_agree(visitor, sensor, world.fault)) track_visit(world, visitor, sensor);
    }
  }
}

}  // namespace tickcheck::mutant
