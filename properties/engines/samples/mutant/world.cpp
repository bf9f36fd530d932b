#include "engines/samples/mutant/world.hpp"

namespace tickcheck::mutant {

Piece* World::find(BodyId id) {
  const auto piece = std::ranges::find(pieces, id, &Piece::id);
  return piece == pieces.end() || piece->dead ? nullptr : &*piece;
}

Piece& World::add(const Body& body) {
  return pieces.emplace_back(Piece{body, body.box.position, body.box.position, {}, body.box.position});
}

void World::kill(Piece& piece) {
  piece.dead = true;
  corpses[piece.id] = piece.box;
  free_slots.push_back(piece.id);
  const int deaths = has(Fault::DiesOnceAHit) ? std::max(1, piece.lethal_hits) : 1;
  events.insert(events.end(), deaths, {EventType::Died, piece.id});
  std::erase_if(visits, [&](const auto& visit) {
    if (visit.first == piece.id && has(Fault::ExitOnDeath)) events.push_back({EventType::Exit, piece.id, visit.second});
    return visit.first == piece.id || visit.second == piece.id;
  });
}

void restore_world(World& world, World snapshot) {
  if (!is_in_history(world, snapshot)) return;
  if (world.has(Fault::SnapshotOmitsContacts)) snapshot.contacts = world.contacts;
  if (world.has(Fault::SnapshotOmitsVisits)) snapshot.visits = world.visits;
  if (world.has(Fault::DeadStayDead)) {
    std::erase_if(snapshot.pieces, [&](const Piece& piece) { return world.find(piece.id) == nullptr; });
  }
  for (const Piece& present : world.pieces) {
    Piece* saved = snapshot.find(present.id);
    if (saved == nullptr) {
      if (world.has(Fault::SpawnedOutliveRestore)) snapshot.pieces.push_back(present);
      continue;
    }
    if (world.has(Fault::SnapshotOmitsVelocity)) saved->velocity = present.velocity;
    if (world.has(Fault::SnapshotOmitsHp)) saved->hp = present.hp;
  }
  world = std::move(snapshot);
}

}  // namespace tickcheck::mutant
