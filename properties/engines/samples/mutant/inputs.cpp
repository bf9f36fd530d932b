#include "engines/samples/mutant/world.hpp"

namespace tickcheck::mutant {
namespace {

bool steers(const Input& input) { return input.action == Action::Velocity || input.action == Action::Impulse; }

bool is_running(const Piece& piece) { return piece.steps_on_floor > 0 && piece.velocity.x != 0; }

void spawn(World& world, const Body& body) {
  if (world.find(body.id) != nullptr) return;
  Piece& piece = world.add(body);
  piece.spawned = true;
  piece.arrival = Action::Spawn;
  if (world.has(Fault::SpawnSmeared)) piece.drawn_from = {};
  if (world.free_slots.empty()) return;
  world.heirs[world.free_slots.back()] = body.id;
  world.free_slots.pop_back();
}

Piece* addressee(World& world, BodyId id) {
  const bool misdirected = world.has(Fault::StaleIdReachesHeir) && world.heirs.contains(id);
  return world.find(misdirected ? world.heirs.at(id) : id);
}

void apply_input(World& world, const Input& input) {
  if (input.action == Action::Spawn) return spawn(world, *input.body);
  Piece* piece = addressee(world, input.id);
  if (piece == nullptr || (steers(input) && piece->is(Kind::Static))) return;
  if (input.action == Action::Velocity) piece->velocity = input.value;
  if (input.action == Action::Impulse && world.has(Fault::RunningJumpLost) && is_running(*piece)) return;
  if (input.action == Action::Impulse && world.has(Fault::HeavyJumperLosesImpulse) && piece->stood_on_one_way &&
      piece->mass > 1 && piece->time_rate != 1)
    return;
  if (input.action == Action::Impulse) piece->velocity = piece->velocity + input.value;
  if (input.action == Action::Kill) world.kill(*piece);
  if (input.action == Action::Teleport) {
    if (!world.has(Fault::TeleportTripsSensors)) piece->start = input.value;
    piece->box.position = input.value;
    piece->arrival = Action::Teleport;
    if (!world.has(Fault::TeleportSmeared)) piece->drawn_from = input.value;
  }
}

bool is_put_off(const World& world, const Input& input) {
  return (world.has(Fault::InputsATickLate) && steers(input)) ||
         (world.has(Fault::ImpulseAfterMove) && input.action == Action::Impulse) ||
         (world.has(Fault::TeleportAfterMove) && input.action == Action::Teleport) ||
         (world.has(Fault::KillATickLate) && input.action == Action::Kill);
}

}  // namespace

void apply_late_inputs(World& world) {
  for (const Input& input : std::exchange(world.late_inputs, {})) apply_input(world, input);
}

void apply_inputs(World& world, std::vector<Input> inputs) {
  apply_late_inputs(world);
  if (world.has(Fault::InputsBackwards)) std::ranges::reverse(inputs);
  for (auto input = inputs.begin(); input != inputs.end(); ++input) {
    const auto replaces = [&](const Input& later) { return steers(*input) && steers(later) && later.id == input->id; };
    if (world.has(Fault::LastInputWins) && std::any_of(input + 1, inputs.end(), replaces)) continue;
    is_put_off(world, *input) ? world.late_inputs.push_back(*input) : apply_input(world, *input);
  }
}

}  // namespace tickcheck::mutant
