#include "targets/world_model.hpp"

#include <algorithm>
#include <utility>

#include "targets/target.hpp"

namespace tickcheck::fuzz {
namespace {

constexpr double query_slack = 1e-3;  // px; the world's numbers are rounded

// Negative when they are apart.
double depth_between(const reference::Box& a, const reference::Box& b) {
  return std::min({a.x + a.width - b.x, b.x + b.width - a.x, a.y + a.height - b.y, b.y + b.height - a.y});
}

bool passes_filter(const reference::BodyDef& def, reference::BodyId id, const reference::QueryFilter& filter) {
  return (def.layer & filter.mask) != 0 && (filter.sensors || !def.sensor) && id != filter.ignore;
}

reference::Box box_at(const reference::Box& box, reference::Vec2 at) { return {at.x, at.y, box.width, box.height}; }

}  // namespace

reference::BodyId WorldModel::find(reference::Key key) const {
  const auto found = std::ranges::find(living_, key, [](const auto& entry) { return entry.second.key; });
  return key == 0 || found == living_.end() ? reference::BodyId{} : found->first;
}

void WorldModel::spawned(reference::BodyId id, const reference::BodyDef& def) {
  expect(id && std::ranges::find(ids_, id) == ids_.end(), "id-reused", "a spawn got an id that another body has had");
  ids_.push_back(id);
  living_[id] = {def.key, def.kind, def.tag, def.hp.has_value()};
}

void WorldModel::killed(reference::BodyId id) {
  if (living_.erase(id) > 0) unreported_dead_.insert(id);
}

void WorldModel::restored(WorldModel saved) {
  saved.ids_ = std::move(ids_);
  *this = std::move(saved);
}

void WorldModel::begin_step() { acting_ = std::exchange(queued_, {}); }

bool WorldModel::may_have_died(reference::BodyId id, const Known& known) const {
  return known.mortal || std::ranges::any_of(acting_, [&](const reference::Input& input) {
           const bool named = input.target.id ? input.target.id == id : input.target.key == known.key && known.key != 0;
           return named && input.action == reference::Action::Kill;
         });
}

void WorldModel::catch_up(const reference::World& world) {
  for (const auto& [id, known] : std::map(living_)) {
    if (world.alive(id)) continue;
    expect(may_have_died(id, known), "vanished", "a body is gone, though it has no hp and was not killed");
    killed(id);
  }
  for (const reference::BodyId id : world.bodies()) {
    if (is_alive(id)) continue;
    const reference::BodyDef def = world.definition(id);
    const auto spawns_it = [&](const reference::Input& input) { return input.body && input.body->key == def.key; };
    expect(std::ranges::any_of(acting_, spawns_it), "appeared", "a body is there that nothing spawned");
    spawned(id, def);
  }
}

void WorldModel::end_step(const reference::World& world, bool whole) {
  catch_up(world);
  acting_.clear();
  for (const reference::Event& event : world.events()) {
    const reference::BodyId id = event.body.id;
    if (event.type == reference::EventType::ContactEnd) continue;  // a death ends contacts
    expect(!reported_dead_.contains(id) && !reported_dead_.contains(event.other.id), "dead-in-event",
           "an event names a body whose death has been reported");
    if (event.type != reference::EventType::Died) continue;
    expect(!world.alive(id), "undead", "a body is alive after its death was reported");
    reported_dead_.insert(id);
    unreported_dead_.erase(id);
  }
  expect(!whole || unreported_dead_.empty(), "silent-death", "a body died, and no event said so");
}

void WorldModel::compare_with(const reference::World& world) const {
  for (const reference::BodyId id : ids_) {
    expect(world.alive(id) == is_alive(id), "wrong-life", "alive() is wrong about an id");
  }
  std::size_t movers = 0;
  for (const auto& [id, known] : living_) {
    const reference::BodyState body = world.body(id);
    expect(body.id == id && body.key == known.key && body.kind == known.kind && body.tag == known.tag, "wrong-body",
           "an id gives another body's key, kind or tag");
    expect(world.find(known.key) == find(known.key), "wrong-find", "find() gives the wrong body for a key");
    movers += known.kind == reference::Kind::Static ? 0 : 1;
  }
  expect(world.bodies().size() == living_.size() && world.movers().size() == movers, "wrong-list",
         "bodies() or movers() lists too many or too few");
}

void check_box_query(const reference::World& world, const reference::Box& box, const reference::QueryFilter& filter) {
  const bool is_point = box.width == 0 && box.height == 0;
  const auto found = is_point ? world.query_point(box.position(), filter) : world.query_box(box, filter);
  for (const reference::BodyId id : world.bodies()) {
    const reference::BodyDef def = world.definition(id);
    const double depth = passes_filter(def, id, filter) ? depth_between(box, def.box) : -1;
    const auto times = std::ranges::count(found, id);
    expect(depth <= query_slack || times == 1, "query-misses", "a query misses a body that it overlaps");
    expect(depth >= -query_slack || times == 0, "query-invents", "a query finds a body that it should not");
  }
}

void check_cast(const reference::World& world, const reference::Box& box, reference::Vec2 move,
                const reference::QueryFilter& filter, const std::vector<reference::CastHit>& hits) {
  expect(std::ranges::is_sorted(hits, {}, &reference::CastHit::fraction), "cast-order",
         "a cast's hits are out of order");
  for (const reference::CastHit& hit : hits) {
    const bool touches = depth_between(box_at(box, hit.position), world.body(hit.id).box) >= -query_slack;
    expect(touches && hit.fraction >= 0 && hit.fraction <= 1, "cast-invents", "a cast hits a body that is not there");
  }
  for (const reference::BodyId id : world.bodies()) {
    const reference::BodyDef def = world.definition(id);
    if (def.one_way || !passes_filter(def, id, filter)) continue;
    const bool hit = std::ranges::count(hits, id, &reference::CastHit::id) == 1;
    for (const double fraction : {0.0, 0.25, 0.5, 0.75, 1.0}) {
      const double depth = depth_between(box_at(box, box.position() + move * fraction), def.box);
      expect(hit || depth <= query_slack, "cast-misses", "a cast misses a body that is in its way");
    }
  }
}

}  // namespace tickcheck::fuzz
