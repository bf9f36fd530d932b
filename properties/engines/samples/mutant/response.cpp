// What a press does to the velocities of the two pieces.
#include <algorithm>
#include <cmath>

#include "engines/samples/mutant/shift.hpp"
#include "engines/samples/mutant/world.hpp"

namespace tickcheck::mutant {
namespace {

double lightness(const Piece& piece) { return piece.is(Kind::Dynamic) ? 1 / piece.mass : 0; }

double restitution_of(const World& world, const Press& press, Heading heading, double closing) {
  const Piece& behind = world.pieces[press.behind];
  const Piece& ahead = world.pieces[press.ahead];
  // A body that rests on another must not bounce on what gravity adds in each step.
  const double fall = std::abs(world.gravity[heading.axis]) * world.step_s * behind.time_rate;
  const bool rests = fall > 0 && (closing <= 2.5 * fall || world.contacts.contains(std::minmax(behind.id, ahead.id)));
  if (rests && !world.has(Fault::RestingBodiesBounce)) return 0;
  const double greater = std::max(behind.restitution, ahead.restitution);
  switch (world.fault) {
    case Fault::FirstListedMaterial: return world.pieces[std::min(press.behind, press.ahead)].restitution;
    case Fault::RestitutionsAdded: return behind.restitution + ahead.restitution;
    case Fault::RestitutionIgnored: return 0;
    case Fault::EverythingBounces: return std::max(greater, 0.2);
    default: return greater;
  }
}

double friction_of(const World& world, const Piece& behind, const Piece& ahead) {
  if (world.has(Fault::PlatformsDoNotCarry) && ahead.is(Kind::Kinematic)) return 0;
  const double greater = std::max(behind.friction, ahead.friction);
  return world.has(Fault::SmoothFacesRub) ? std::max(greater, 0.1) : greater;
}

void exchange_impulse(World& world, const Press& press, Heading heading) {
  Piece& behind = world.pieces[press.behind];
  Piece& ahead = world.pieces[press.ahead];
  const int axis = heading.axis;
  Vec2 closing = behind.velocity - ahead.velocity;
  if (world.has(Fault::RiderCarriedTwice) && ahead.is(Kind::Kinematic)) closing[1 - axis] -= ahead.velocity[1 - axis];
  const double restitution = restitution_of(world, press, heading, std::abs(closing[axis]));
  Vec2 change;
  change[axis] = closing[axis] * (1 + restitution);
  const double most_friction = friction_of(world, behind, ahead) * std::abs(change[axis]);
  change[1 - axis] = std::clamp(closing[1 - axis], -most_friction, most_friction);
  // A piece that goes on being shoved has the speed at which it went, whatever its mass.
  const bool goes_on = press.shoves && world.contacts.contains(std::minmax(behind.id, ahead.id));
  const bool takes_its_speed = goes_on && restitution == 0 && !world.has(Fault::ShoveOutrunsVelocity);
  const double share = takes_its_speed ? 0 : lightness(behind) / (lightness(behind) + lightness(ahead));
  behind.velocity = behind.velocity - change * share;
  ahead.velocity = ahead.velocity + change * (1 - share);
}

// Faults of a body that stands on a platform.
void spoil_ride(const World& world, Piece& rider, const Piece& platform) {
  const Vec2 move = platform.velocity * world.step_s;
  const bool is_held = rider.friction > 0 && platform.friction > 0;
  if (world.has(Fault::RiderCarriedIntoWalls) && is_held && rider.stopped_on_x) rider.box.position.x += move.x;
  if (!world.has(Fault::LiftEdgeSheds)) return;
  const double on_right_edge = platform.box.position.x + platform.box.size.x - rider.box.position.x;
  if (on_right_edge < -move.y) rider.box.position.x += on_right_edge;
}

// Faults that write over the right response to a wall or a platform.
void spoil_response(const World& world, Piece& piece, const Piece& solid, Heading heading, Vec2 before) {
  const bool is_floor = heading.axis == 1 && heading.sign > 0;
  const bool is_ceiling = heading.axis == 1 && heading.sign < 0;
  if (world.has(Fault::GluedToFaces)) piece.velocity = {};
  if (world.has(Fault::HangsOnWalls) && heading.axis == 0) piece.velocity.y = piece.wish.y = 0;
  if (world.has(Fault::CeilingKeepsJump) && is_ceiling) piece.velocity = before;
  if (world.has(Fault::FallBuildsUpOnFloor) && is_floor) piece.velocity = before;
  if (world.has(Fault::FloorsKick) && is_floor) piece.velocity.y = std::min(piece.velocity.y, -60.0);
  if (world.has(Fault::LiftsStopTheFall) && is_floor && solid.velocity.y > 0) piece.velocity.y = 0;
  double& along = piece.velocity[1 - heading.axis];
  if (world.has(Fault::SlideKeepsFullSpeed) && along != 0) along = std::copysign(std::hypot(before.x, before.y), along);
}

}  // namespace

void respond(World& world, const Press& press, Heading heading) {
  Piece& behind = world.pieces[press.behind];
  const Piece& ahead = world.pieces[press.ahead];
  const Vec2 before = behind.velocity;
  if (heading.axis == 0) behind.stopped_on_x = true;
  const Piece& lower = world.pieces[heading.sign > 0 ? press.ahead : press.behind];
  Piece& upper = world.pieces[heading.sign > 0 ? press.behind : press.ahead];
  if (heading.axis == 1 && lower.is(Kind::Kinematic)) spoil_ride(world, upper, lower);
  if ((before - ahead.velocity)[heading.axis] * heading.sign <= 0) return;
  exchange_impulse(world, press, heading);
  if (!ahead.is(Kind::Dynamic)) spoil_response(world, behind, ahead, heading, before);
}

}  // namespace tickcheck::mutant
