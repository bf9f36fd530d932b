// Worlds of up to 1,400 bodies. Smaller ones never use threads, deep stacks or the limit on candidate pairs.
#include <algorithm>

#include "targets/script.hpp"
#include "targets/targets.hpp"

namespace tickcheck::fuzz {
namespace {

constexpr int most_crowd_bodies = 1400;
constexpr double hall_px = 4096;

bool is_in_hall(const reference::Box& box) {
  return std::min({box.x, box.y, hall_px - box.x - box.width, hall_px - box.y - box.height}) >= -1e-6;
}

std::vector<reference::BodyDef> hall_walls() {
  std::vector<reference::BodyDef> walls;
  for (const double side : {-2.0, hall_px}) {
    walls.push_back({.kind = reference::Kind::Static, .box = {side, 0, 2, hall_px}});
    walls.push_back({.kind = reference::Kind::Static, .box = {0, side, hall_px, 2}});
  }
  return walls;
}

reference::BodyDef crowd_member(Script& script) {
  using reference::Kind;
  const double size = script.one_of({8.0, 8.0, 2.0, 16.0, 100.0});
  const double pace = script.one_of({0.0, 30.0, 30.0, 600.0, 10'000.0});
  reference::BodyDef member{.kind = script.one_of({Kind::Dynamic, Kind::Dynamic, Kind::Dynamic, Kind::Dynamic,
                                                   Kind::Kinematic, Kind::Static}),
                            .box = {script.below(32) * 8.0, script.below(32) * 8.0, size, size},
                            .velocity = {(script.below(9) - 4) * pace, (script.below(9) - 4) * pace}};
  switch (script.below(10)) {
    case 0: member.restitution = 1; break;
    case 1: member.friction = 0.5; break;
    case 2: member.mass = 1000; break;
    case 3: member.sensor = true; break;
    case 4: member.one_way = true; break;
    case 5: member.hp = member.damage = 1; break;
    default: break;
  }
  return member;
}

// Rows of like bodies: on one spot, overlapping, touching or apart. One that overlaps costs more, and so takes
// twice the room.
void add_swarm(Script& script, std::vector<reference::BodyDef>& bodies, int& room) {
  const reference::BodyDef member = crowd_member(script);
  const bool is_dynamic_solid = member.kind == reference::Kind::Dynamic && !member.sensor;
  const int count = is_dynamic_solid ? script.one_of({1, 30, 200, 600, 1200}) : script.one_of({1, 4, 30});
  const int columns = script.one_of({1, 8, 35, 35, 400});
  const double spacing = member.box.width * script.one_of({1.0, 1.0, 0.0, 0.5, 1.125, 3.0});
  const double unrest = script.one_of({0.0, 0.0, 20.0, 600.0, 20'000.0});
  Dice dice(script.byte());
  for (int i = 0; i < count && room > 0; ++i) {
    room -= spacing < member.box.width ? 2 : 1;
    reference::BodyDef body = member;
    const int row = i / columns;
    body.key = std::ssize(bodies) + 1;
    body.box.x += i % columns * spacing;
    body.box.y += row * spacing;
    body.velocity.x += dice.between(-1, 1) * unrest;
    body.velocity.y += dice.between(-1, 1) * unrest;
    if (is_in_hall(body.box)) bodies.push_back(body);
  }
}

// Several such steps, under the sanitizers, could be taken for a hang.
bool was_violent(const reference::World& world) {
  const auto is_stall = [](const reference::Event& event) { return event.type == reference::EventType::Stalled; };
  return world.events().size() > 20'000 || std::ranges::any_of(world.events(), is_stall);
}

class CrowdTarget final : public Target {
 public:
  std::size_t most_bytes() const override { return 64; }

  std::vector<std::string> examples() const override {
    std::vector<std::string> scripts = example_scripts();
    for (std::string& script : scripts) script.resize(most_bytes());
    return scripts;
  }

 private:
  Outcome run(std::string_view input, Guide& /*guide*/) override {
    Script script(input);
    reference::WorldDef def{.gravity = {0, script.one_of({0.0, 980.0})}};
    std::vector<reference::BodyDef> bodies = hall_walls();
    int room = most_crowd_bodies;
    for (int swarms = 0; swarms < 4 && !script.is_over(); ++swarms) add_swarm(script, bodies, room);
    reference::World world(def);
    for (const reference::BodyDef& body : bodies) world.spawn(body);

    def.broadphase = reference::Broadphase::Quadtree;
    def.threads = 2;
    reference::World twin(def);
    std::ranges::reverse(bodies);
    for (const reference::BodyDef& body : bodies) twin.spawn(body);

    for (int tick = 0; tick < 3 && !was_violent(world); ++tick) {
      world.step();
      twin.step();
      expect(world.hash() == twin.hash() && world.events().size() == twin.events().size(), "crowds-differ",
             "a crowd differs with two threads, the quadtree and the reverse order of spawning");
    }
    for (const reference::BodyDef& body : bodies) {
      if (body.kind != reference::Kind::Dynamic || body.sensor || !world.find(body.key)) continue;
      expect(is_in_hall(world.body(body.key).box), "left-the-hall", "a body of a crowd got out of a sealed hall");
    }
    return {.status = bodies.size() > hall_walls().size() + 1 ? CaseStatus::Exercised : CaseStatus::Ran};
  }
};

}  // namespace

std::unique_ptr<Target> make_crowd_target() { return std::make_unique<CrowdTarget>(); }

}  // namespace tickcheck::fuzz
