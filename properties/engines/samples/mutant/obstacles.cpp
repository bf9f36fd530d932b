#include "engines/samples/mutant/obstacles.hpp"

#include <cmath>

namespace tickcheck::mutant {
namespace {

double wished_px(const Piece& mover, Heading heading) { return mover.wish[heading.axis] * heading.sign; }

// Each of these faults lets through what should be stopped.
bool is_let_through(const Piece& mover, const Piece& other, Heading heading, Fault fault) {
  const bool wall = other.is(Kind::Static);
  switch (fault) {
    case Fault::MoversPassOnY:
      return !wall && heading.axis == 1 && std::abs(mover.wish.y) + std::abs(other.wish.y) < mover.box.size.y;
    case Fault::SpawnedWallLate: return wall && other.arrival == Action::Spawn;
    case Fault::BrokenWallGivesWay: return wall && other.hp && *other.hp <= mover.damage;
    case Fault::RisingOneWayMisses: return mover.one_way;
    case Fault::PushIgnoresOneWay: return wall && other.one_way && mover.wish.y <= 0;
    case Fault::OneWayOnlyFromTheAir: return other.one_way && mover.steps_on_floor > 0 && !mover.stood_on_one_way;
    case Fault::PushIgnoresMovers: return other.is(Kind::Dynamic) && mover.wish == Vec2{};
    case Fault::CorpseTripsWalkers: return other.dead && mover.steps_on_floor == 0;
    default: return false;
  }
}

bool is_solid_to(const Piece& mover, const Piece& other, Heading heading, Fault fault) {
  if (!mover.is(Kind::Dynamic) && !other.is(Kind::Dynamic)) return false;
  const bool is_ghostly = mover.sensor && !(fault == Fault::WallsStopSensors && other.is(Kind::Static));
  if (!masks_agree(mover, other, fault) || is_ghostly || is_let_through(mover, other, heading, fault)) return false;
  if (other.sensor)
    return fault == Fault::SensorStopsFastBodies && other.is(Kind::Static) && wished_px(mover, heading) > 32;
  if (!mover.one_way && !other.one_way) return true;
  const Piece& lower = heading.sign > 0 ? other : mover;
  const bool one_way_moves = !(mover.one_way ? mover : other).is(Kind::Static);
  const bool blocks_below = fault == Fault::OneWayBlocksBelow || (fault == Fault::MovingOneWaySolid && one_way_moves);
  return heading.axis == 1 && (lower.one_way || blocks_below);
}

// The px by which a wall must overlap the mover's lane to be in it.
double wall_lane_margin(Heading heading, Fault fault) {
  if (fault == Fault::SeamSnag && heading.axis == 0) return -sliver;
  if (fault == Fault::UpwardSeamSnag && heading.axis == 1 && heading.sign < 0) return -sliver;
  return sliver;
}

bool is_in_lane(const Piece& mover, const Piece& other, Heading heading, Fault fault) {
  const int across = 1 - heading.axis;
  const double shared = shared_px(mover.box, other.box, across);
  if (!other.is(Kind::Static)) return shared > sliver;
  if (fault == Fault::StillAxisUnchecked && mover.wish[across] == 0) return true;
  if (fault == Fault::FatWalls && shared < -sliver && shared > -0.5) return true;
  const double on_ledge = other.box.position.x + other.box.size.x - mover.box.position.x;
  if (fault == Fault::LeftEdgeHalfOpen && across == 0 && on_ledge < 2) return false;
  if (fault == Fault::CornerCut && across == 0 && shared_px({mover.start, mover.box.size}, other.box, 0) <= sliver) {
    return false;
  }
  return shared > wall_lane_margin(heading, fault);
}

// An unswept move sees only what it ends inside.
bool is_swept(const Piece& mover, const Piece& other, Heading heading, Fault fault) {
  const bool wall = other.is(Kind::Static);
  switch (fault) {
    case Fault::WallsUnswept: return !wall;
    case Fault::MoversUnswept: return wall;
    case Fault::LeftwardUnswept: return heading.axis != 0 || heading.sign > 0;
    case Fault::SlowMovesUnswept: return wished_px(mover, heading) >= 16;
    case Fault::SecondLegUnswept: return heading.axis == 0 || !mover.stopped_on_x;
    case Fault::OneWayUnswept: return !other.one_way;
    case Fault::SpawnTickUnswept: return mover.arrival != Action::Spawn;
    case Fault::TeleportTickUnswept: return mover.arrival != Action::Teleport;
    case Fault::BuriedBodyUnswept: return !mover.buried;
    case Fault::SlowedBouncerMissesOneWay:
      return !(other.one_way && other.friction > 0 && mover.restitution > 0 && mover.time_rate < 1);
    case Fault::DeathHidesSpawnedWall: return !(wall && other.spawned && mover.drag > 0 && mover.saw_a_death);
    default: return true;
  }
}

}  // namespace

std::optional<double> gap_ahead(const Piece& mover, const Piece& other, Heading heading, Fault fault) {
  const int axis = heading.axis;
  const Box& first = heading.sign > 0 ? mover.box : other.box;
  const Box& second = heading.sign > 0 ? other.box : mover.box;
  double gap = second.position[axis] - (first.position[axis] + first.size[axis]);
  if (fault == Fault::LeaderLeftBehind && gap > 0 && wished_px(other, heading) > 0) {
    gap = std::max(0.0, gap - (other.start - other.last_start)[axis] * heading.sign);
  }
  // Pieces that already overlap are free to part.
  if (gap < -sliver) return std::nullopt;
  if (!is_in_lane(mover, other, heading, fault) || !is_solid_to(mover, other, heading, fault)) return std::nullopt;
  if (fault == Fault::TouchTakenForOverlap && other.is(Kind::Static) && gap <= 0) return std::nullopt;
  if (fault == Fault::SweepCutShort && gap > 256) return std::nullopt;
  const bool leaps = wished_px(mover, heading) >= gap + first.size[axis] + second.size[axis];
  if (leaps && !is_swept(mover, other, heading, fault)) return std::nullopt;
  if (axis != 0 || !other.is(Kind::Static)) return gap;
  if (fault == Fault::GapOnTheLeft && heading.sign < 0) return std::max(gap - 0.5, 0.0);
  if (fault == Fault::NegativeWallsOffByOne && other.box.position.x < 0) return std::max(gap - 1, 0.0);
  return gap;
}

bool in_broadphase(const Pieces& pieces, std::size_t index, Fault fault) {
  const Piece& piece = pieces[index];
  if (piece.left_out) return false;
  const bool wall = piece.is(Kind::Static);
  if (piece.dead && wall && fault == Fault::CorpseTripsWalkers) return true;
  if (piece.dead) return fault == (wall ? Fault::DeadWallBlocks : Fault::CorpseBlocks);
  const auto [x, y] = piece.box.position;
  switch (fault) {
    case Fault::FarWallsLost: return !wall || std::max(std::abs(x), std::abs(y)) <= 32767;
    case Fault::ThinWallsLost: return !wall || std::min(piece.box.size.x, piece.box.size.y) >= 1;
    case Fault::SpawnedWallLost: return !wall || !piece.spawned;
    case Fault::FourthBodyLost: return index < 3;
    case Fault::Id65535IsNobody: return piece.id != 65'535;
    default: return true;
  }
}

}  // namespace tickcheck::mutant
