// One step: input, AI, movement, contacts, sensors, deaths, cleanup.
#include <cmath>

#include "engines/samples/mutant/world.hpp"

namespace tickcheck::mutant {
namespace {

Vec2 seen_centre(const World& world, const Piece& piece) {
  return (world.has(Fault::AiSeesLastTick) ? piece.last_start : piece.box.position) + piece.box.size * 0.5;
}

void decide(World& world, Piece& piece) {
  const Piece* target = world.find(piece.ai->target);
  const auto corpse = world.corpses.find(piece.ai->target);
  const bool haunted = world.has(Fault::AiChasesCorpse) || world.has(Fault::IdleAiSteersForCorpse);
  piece.state = "idle";
  if (target == nullptr && (!haunted || corpse == world.corpses.end())) return;
  const Vec2 way =
      (target != nullptr ? seen_centre(world, *target) : corpse->second.position + corpse->second.size * 0.5) -
      seen_centre(world, piece);
  const double distance = std::sqrt(way.x * way.x + way.y * way.y);
  if (distance > piece.ai->sight && !world.has(Fault::AiIgnoresSight)) return;
  if (target != nullptr || world.has(Fault::AiChasesCorpse))
    piece.state = distance > piece.ai->reach ? "chase" : "attack";
  if (piece.is(Kind::Static)) return;
  piece.velocity = distance > piece.ai->reach ? way * (piece.ai->speed / distance) : Vec2{};
}

void think(World& world, FramePlace place) {
  if (world.has(Fault::AiOnceAFrame) && place.step > 1) return;
  for (Piece& piece : world.pieces) {
    if (!piece.ai || (piece.dead && !world.has(Fault::CorpseThinks))) continue;
    const std::string_view old_state = piece.state.empty() ? "idle" : piece.state;
    decide(world, piece);
    piece.animation = world.has(Fault::AnimationLags) ? old_state : piece.state;
    world.events.push_back({EventType::Update, piece.id, 0, "ai"});
  }
}

void accelerate(const World& world, Piece& piece, FramePlace place) {
  double gravity_s = world.step_s;
  if (world.has(Fault::GravityOnceAFrame)) gravity_s *= place.step == 1 ? place.steps : 0;
  if (!world.has(Fault::GravityIgnoresLocalTime)) gravity_s *= piece.time_rate;
  if (world.has(Fault::GroundedForEver) && piece.steps_on_floor > 0) gravity_s = 0;
  double drag_s = world.has(Fault::DragByFrameTime) ? place.frame_s / place.steps : world.step_s;
  if (world.has(Fault::DragPerTick)) drag_s = 1.0 / 60;
  if (!world.has(Fault::DragIgnoresLocalTime)) drag_s *= piece.time_rate;
  piece.velocity = (piece.velocity + world.gravity * gravity_s) * (1 / (1 + piece.drag * drag_s));
}

bool is_asleep(const World& world, const Piece& piece) {
  return world.has(Fault::SleeperLeftHanging) && piece.steps_on_floor >= 30 && piece.velocity == Vec2{};
}

int times_stepped(const World& world, std::size_t index) {
  const Pieces& pieces = world.pieces;
  if (pieces[index].dead || pieces[index].is(Kind::Static)) return 0;
  if (world.has(Fault::SpawnWaitsATick) && pieces[index].arrival == Action::Spawn) return 0;
  if (is_asleep(world, pieces[index])) return 0;
  if (world.has(Fault::RemovalSkipsNext) && index > 0 && pieces[index - 1].dead) return 0;
  const bool swapped_in =
      world.has(Fault::RemovalRepeatsLast) && index + 1 == pieces.size() && std::ranges::any_of(pieces, &Piece::dead);
  return swapped_in ? 2 : 1;
}

void make_wishes(World& world, FramePlace place) {
  const bool has_death = world.has(Fault::DeathHidesSpawnedWall) && std::ranges::any_of(world.pieces, &Piece::dead);
  for (std::size_t i = 0; i < world.pieces.size(); ++i) {
    Piece& piece = world.pieces[i];
    piece.stopped_on_x = false;
    piece.saw_a_death = has_death;
    piece.buried = world.has(Fault::BuriedBodyUnswept) && std::ranges::any_of(world.pieces, [&](const Piece& wall) {
                     return wall.is(Kind::Static) && !wall.sensor && !wall.one_way && !wall.dead &&
                            masks_agree(piece, wall, world.fault) && boxes_overlap(piece.box, wall.box);
                   });
    piece.wish = {};
    for (int left = times_stepped(world, i); left > 0; --left) {
      if (piece.is(Kind::Dynamic)) accelerate(world, piece, place);
      piece.wish = piece.wish + piece.velocity * (world.step_s * piece.time_rate);
    }
  }
}

// Which way goes first on an axis, and so wins the ground between two that meet head on.
double first_sign(const World& world, int axis, Leftovers& leftovers) {
  if (world.has(Fault::UnseededTies)) return leftovers.random() % 2 == 0 ? 1 : -1;
  if (!world.has(Fault::FirstListedMovesFirst)) return 1;
  const auto first = std::ranges::find_if(world.pieces, [axis](const Piece& piece) { return piece.wish[axis] != 0; });
  return first != world.pieces.end() && first->wish[axis] < 0 ? -1 : 1;
}

void note_press(World& world, const Press& press, Couples& pressing) {
  const Piece& behind = world.pieces[press.behind];
  const Piece& ahead = world.pieces[press.ahead];
  if (behind.dead || ahead.dead) return;
  pressing.insert(std::minmax(behind.id, ahead.id));
  const bool crushes = world.has(Fault::PushTakenForCrush) ? behind.is(Kind::Kinematic) : press.crushes;
  if (crushes && !world.has(Fault::CrushNotReported) && world.crushes.emplace(ahead.id, behind.id).second) {
    world.events.push_back({EventType::Crushed, ahead.id});
  }
}

void repeat_crushes(World& world) {
  for (const auto& [victim_id, crusher_id] : world.crushes) {
    const Piece* victim = world.find(victim_id);
    const Piece* crusher = world.find(crusher_id);
    if (victim != nullptr && crusher != nullptr && boxes_overlap(victim->box, crusher->box)) {
      world.events.push_back({EventType::Crushed, victim_id});
    }
  }
}

Couples move_pieces(World& world, Leftovers& leftovers) {
  Couples pressing;
  std::map<std::size_t, bool> on_floor;  // and whether that is one-way
  for (const int axis : {0, 1}) {
    const double first = first_sign(world, axis, leftovers);
    for (const double sign : {first, -first}) {
      const bool goes_unnoted = world.has(Fault::CeilingsNotReported) && axis == 1 && sign < 0;
      for (const Press& press : shift(world.pieces, {axis, sign}, world.fault)) {
        respond(world, press, {axis, sign});
        if (!goes_unnoted) note_press(world, press, pressing);
        const Piece& ahead = world.pieces[press.ahead];
        if (axis == 1 && sign > 0 && ahead.is(Kind::Static)) on_floor[press.behind] |= ahead.one_way;
      }
    }
  }
  for (std::size_t i = 0; i < world.pieces.size(); ++i) {
    Piece& piece = world.pieces[i];
    piece.stood_on_one_way = on_floor.contains(i) && on_floor[i];
    if (on_floor.contains(i)) {
      ++piece.steps_on_floor;
    } else if (!world.has(Fault::GroundedForEver) && !is_asleep(world, piece)) {
      piece.steps_on_floor = 0;
    }
  }
  return pressing;
}

bool is_spent(const World& world, const Piece& piece) {
  return piece.hp && (world.has(Fault::ZeroHpSurvives) ? *piece.hp < 0 : *piece.hp <= 0);
}

void strike(World& world, const Piece& attacker, Piece& victim) {
  if (attacker.damage == 0 || !victim.hp) return;
  if (world.has(Fault::DamageInTurn) && is_spent(world, attacker)) return;
  *victim.hp -= attacker.damage;
  if (is_spent(world, victim)) ++victim.lethal_hits;
  world.events.push_back({EventType::Damage, attacker.id, victim.id});
}

void begin_contacts(World& world, Couples pressing) {
  for (const auto& couple : pressing) {
    const bool is_new = !world.contacts.contains(couple);
    if (is_new || world.has(Fault::ContactEveryTick))
      world.events.push_back({EventType::Contact, couple.first, couple.second});
    if (is_new && world.has(Fault::ContactToldByBoth))
      world.events.push_back({EventType::Contact, couple.second, couple.first});
    if (!is_new && !world.has(Fault::HurtsEveryTick)) continue;
    Piece* first = world.find(couple.first);
    Piece* second = world.find(couple.second);
    if (world.has(Fault::DamageInTurn) && second < first) std::swap(first, second);
    strike(world, *first, *second);
    if (!world.has(Fault::OnlyLowerIdHurts)) strike(world, *second, *first);
  }
  if (world.has(Fault::ContactsNeverEnd)) pressing.merge(world.contacts);
  world.contacts = std::move(pressing);
}

void clean_up(World& world, FramePlace place) {
  if (!world.has(Fault::DeathsOnceAFrame) || place.step == place.steps) {
    for (Piece& piece : world.pieces) {
      if (!piece.dead && is_spent(world, piece)) world.kill(piece);
    }
  }
  std::erase_if(world.pieces, [&](const Piece& piece) {
    const bool stays = world.has(Fault::DeadWallBlocks) || world.has(Fault::CorpseTripsWalkers);
    return piece.dead && !(stays && piece.is(Kind::Static));
  });
}

}  // namespace

void step_world(World& world, const std::vector<Input>& inputs, FramePlace place, Leftovers& leftovers) {
  world.events.clear();
  if (!world.has(Fault::PreviousOnceAFrame) || place.step == 1) {
    for (Piece& piece : world.pieces) piece.drawn_from = piece.box.position;
  }
  for (Piece& piece : world.pieces) {
    piece.last_start = std::exchange(piece.start, piece.box.position);
    piece.arrival = Action::Velocity;
  }
  apply_inputs(world, inputs);
  think(world, place);
  if (world.has(Fault::CrushedEveryTick)) repeat_crushes(world);
  make_wishes(world, place);
  fill_buffers(world);
  begin_contacts(world, move_pieces(world, leftovers));
  if (world.has(Fault::ImpulseAfterMove) || world.has(Fault::TeleportAfterMove)) apply_late_inputs(world);
  sense(world);
  clean_up(world, place);
}

}  // namespace tickcheck::mutant
