#include "rules.hpp"

namespace platformer {
namespace {

constexpr double run_speed = 220;
constexpr double jump_speed = 600;
constexpr double brick_breaking_speed = 200;
constexpr double lava_hp_per_second = 2;

// Sees a tap that began and ended within one frame, too.
bool active(tc::Button& button) { return button.take_press() || button.held(); }

}  // namespace

Platformer::Platformer(History history)
    : game_({.world = {.gravity = {0, 1800}},
             .history_ticks = history == History::Kept ? 600U : 0U,
             .record = history == History::Kept}) {
  build_level(game_.world());
  game_.world().add_state({
      .name = "platformer",
      .save = [this] { return tc::Bytes{std::byte{state_.faces_left}, std::byte{state_.won}}; },
      .load =
          [this](std::span<const std::byte> bytes) {
            if (bytes.size() != 2) throw tc::BadSnapshot("the platformer's state is two bytes");
            state_ = {.faces_left = bytes[0] != std::byte{0}, .won = bytes[1] != std::byte{0}};
          },
  });
  game_.before_tick([this](tc::Game&) {
    steer_player();
    turn_lift();
  });
  game_.after_tick([this](tc::Game& game) {
    for (const tc::Event& event : game.world().events()) react(event);
    burn_player();
  });
}

void Platformer::steer_player() {
  const double run = (active(controls_.right) ? 1 : 0) - (active(controls_.left) ? 1 : 0);
  const bool jumps = controls_.jump.take_press();
  const bool fires = controls_.fire.take_press();
  const bool ducks = active(controls_.down);
  if (lost()) return;
  duck(game_.world().find(key::player), ducks);
  const tc::BodyState player = game_.world().body(key::player);
  const tc::Vec2 velocity{run * run_speed, jumps && player.blocked.bottom ? -jump_speed : player.velocity.y};
  if (velocity != player.velocity) game_.submit(tc::Input::velocity(key::player, velocity));
  if (run != 0) state_.faces_left = run < 0;
  if (fires) game_.submit(tc::Input::spawn(bullet_from(player.box, state_.faces_left ? -1 : 1)));
}

// On a ledge it drops through, and elsewhere it crouches. Standing up is refused for as long as there is no room.
void Platformer::duck(tc::BodyId player, bool is_held) {
  tc::World& world = game_.world();
  const tc::BodyId ground = world.ground(player);
  const bool drops = is_held && ground && world.body(ground).tag == Ledge;
  if (drops) game_.submit(tc::Input::drop_through(player));
  const tc::Vec2 size = is_held && !drops ? crouching_size : standing_size;
  if (size != world.body(player).box.size()) world.set_size(player, size);
}

// Lava hurts for as long as it is touched, and not only when a contact begins.
void Platformer::burn_player() {
  if (lost()) return;
  tc::World& world = game_.world();
  const tc::BodyState player = world.body(key::player);
  for (const tc::Contact& contact : world.contacts(player.id)) {
    if (contact.other.tag == Lava)
      world.set_hp(player.id, player.hp.value_or(0) - lava_hp_per_second * world.step_seconds());
  }
}

void Platformer::turn_lift() {
  const double y = game_.world().body(key::lift).box.y;
  if (y <= lift_top - 20) game_.submit(tc::Input::velocity(key::lift, {0, lift_speed}));
  if (y >= lift_bottom + 20) game_.submit(tc::Input::velocity(key::lift, {0, -lift_speed}));
}

void Platformer::react(const tc::Event& event) {
  if (event.type == tc::EventType::Contact) {
    for (const tc::Identity& body : {event.body, event.other}) {
      if (body.tag == Bullet) game_.submit(tc::Input::kill(body.id));
    }
    const bool from_below = event.normal.y > 0 && event.speed > brick_breaking_speed;
    if (event.body.tag == Player && event.other.tag == Brick && from_below)
      game_.submit(tc::Input::kill(event.other.id));
  }
  if (event.type == tc::EventType::Enter && event.other.tag == Switch) game_.submit(tc::Input::kill(key::door));
  if (event.type == tc::EventType::Enter && event.other.tag == Goal) state_.won = true;
}

}  // namespace platformer
