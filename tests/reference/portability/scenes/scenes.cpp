// Plays random scenes that use every feature, and prints hashes of each: the state, what is drawn, and the snapshot.
#include <bit>
#include <cinttypes>
#include <cstdio>
#include <random>
#include <set>

#include "tickcheck/reference/game.hpp"

namespace {

using namespace tickcheck::reference;

// The standard fixes what mt19937 gives, and not what a distribution makes of it. Draws stand in braces or in
// statements of their own, since the order of a call's arguments is the compiler's choice.
class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}

  int below(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }
  bool one_in(int count) { return below(count) == 0; }
  double between(int low, int high) { return (low * 1000 + below((high - low) * 1000)) / 1000.0; }
  Vec2 vector(int most) { return {between(-most, most), between(-most, most)}; }

 private:
  std::mt19937 random_;
};

BodyDef random_body(Dice& dice, Key key) {
  BodyDef def{.key = key,
              .box = {dice.between(-150, 120), dice.between(-150, 120), dice.between(1, 30), dice.between(1, 30)},
              .velocity = dice.vector(dice.one_in(8) ? 20'000 : 300),
              .mass = dice.between(1, 50)};
  if (dice.one_in(4)) def.kind = Kind::Static;
  if (dice.one_in(8)) {
    def.kind = Kind::Kinematic;
    def.velocity = dice.vector(200);
  }
  if (dice.one_in(3)) def.restitution = dice.between(0, 1);
  if (dice.one_in(3)) def.friction = dice.between(0, 2);
  if (dice.one_in(4)) def.drag = dice.between(0, 5);
  if (dice.one_in(5)) def.layer = 2;
  if (dice.one_in(5)) def.mask = 1;
  def.sensor = dice.one_in(10);
  def.one_way = dice.one_in(10);
  if (dice.one_in(3)) def.hp = dice.between(1, 10);
  if (dice.one_in(3)) def.damage = dice.between(0, 4);
  if (dice.one_in(5)) def.ai = Ai{.target = 1 + dice.below(10), .speed = dice.between(20, 200)};
  if (dice.one_in(6)) def.time_rate = dice.between(0, 3);
  def.group = dice.below(2);
  return def;
}

Input random_input(Dice& dice, Key& last_key) {
  const Key key = 1 + dice.below(static_cast<int>(last_key));
  switch (dice.below(5)) {
    case 0: return Input::velocity(key, dice.vector(500));
    case 1: return Input::impulse(key, dice.vector(3000));
    case 2: return Input::kill(key);
    case 3: return Input::teleport(key, dice.vector(120));
    default: return Input::spawn(random_body(dice, ++last_key));
  }
}

GameDef scene_settings(unsigned scene, Dice& dice) {
  constexpr double rates_hz[] = {60, 59.94, 62.5, 144, 30};
  return {.world = {.tick_hz = rates_hz[scene % 5],
                    .gravity = dice.one_in(3) ? Vec2{} : Vec2{0, dice.between(100, 2000)},
                    .collision = static_cast<Collision>(scene % 3),
                    .broadphase = static_cast<Broadphase>(scene / 3 % 3),
                    .thinnest_solid = 1,
                    .update_events = true},
          .loop = {.policy = loop_policies()[scene % 8]},
          .drawing = dice.one_in(2) ? Drawing::Interpolate : Drawing::Extrapolate,
          .history_ticks = 4};
}

Key fill_room(World& world, Dice& dice) {
  for (const Box& wall :
       {Box{-162, -162, 324, 2}, Box{-162, 160, 324, 2}, Box{-162, -160, 2, 320}, Box{160, -160, 2, 320}}) {
    world.spawn({.kind = Kind::Static, .box = wall});
  }
  world.spawn({.box = {999'990, 0, 4, 4}, .velocity = {5000, 0}});
  world.set_group_rate(1, dice.between(0, 2));
  Key key = 0;
  while (key < 40) world.spawn(random_body(dice, ++key));
  return key;
}

struct Digest {
  std::uint64_t value = 0;

  void add(std::uint64_t word) { value = std::rotl((value ^ word) * 0x9e3779b97f4a7c15, 31); }
  void add(Vec2 point) {
    add(std::bit_cast<std::uint64_t>(point.x));
    add(std::bit_cast<std::uint64_t>(point.y));
  }
};

void play_scene(unsigned scene, std::set<EventType>& seen) {
  Dice dice(scene);
  Game game(scene_settings(scene, dice));
  Key last_key = fill_room(game.world(), dice);
  Digest states;
  Digest views;
  game.after_tick([&](Game&) {
    states.add(game.world().hash());
    for (const Event& event : game.world().events()) {
      seen.insert(event.type);
      states.add(static_cast<std::uint64_t>(event.body.key) << 8 | static_cast<std::uint64_t>(event.type));
    }
  });
  for (int frame = 0; frame < 100; ++frame) {
    if (dice.one_in(3)) game.submit(random_input(dice, last_key));
    if (dice.one_in(20)) game.loop().set_time_scale(dice.between(0, 2));
    if (dice.one_in(30)) game.rewind(3);
    game.frame(Milliseconds(dice.between(-2, dice.one_in(30) ? 400 : 30)));
    for (const BodyId id : game.world().movers()) views.add(game.drawn(id).position());
    for (const CastHit& hit : game.world().cast_box({0, 0, 3, 3}, dice.vector(200))) views.add(hit.position);
  }
  Digest bytes;
  for (const std::byte byte : game.snapshot()) bytes.add(std::to_integer<std::uint64_t>(byte));
  std::printf("scene %u: states %016" PRIx64 ", drawing and queries %016" PRIx64 ", snapshot %016" PRIx64 "\n", scene,
              states.value, views.value, bytes.value);
}

}  // namespace

int main() {
  std::set<EventType> seen;
  for (unsigned scene = 0; scene < 72; ++scene) play_scene(scene, seen);
  for (int type = 0; type <= static_cast<int>(EventType::SpeedCapped); ++type) {
    if (seen.contains(static_cast<EventType>(type))) continue;
    std::fprintf(stderr, "no scene reached event type %d\n", type);
    return 1;
  }
}
