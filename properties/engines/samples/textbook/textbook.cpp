#include "engines/samples/textbook/textbook.hpp"

#include <algorithm>
#include <utility>

#include "engines/samples/textbook/recipes.hpp"

namespace tickcheck {
namespace textbook {
namespace {

// Input, death checks and cleanup run once a frame, around the fixed steps. A lone step is a frame of its own.
class Game final : public Simulation {
 public:
  Game(const Scenario& scenario, Collision collision)
      : scenario_(scenario), collision_(collision), world_(scenario.bodies) {}

  void apply(const Input& input) override {
    Entity* entity = world_.find(input.id);
    if (entity == nullptr) return;
    if (input.action == Action::Velocity) entity->velocity = input.value;
    if (input.action == Action::Impulse) entity->velocity = entity->velocity + input.value;
    if (input.action == Action::Kill) remove(*entity);
  }

  void step() override {
    fixed_update();
    remove_dead();
  }

  void read(Tick& tick) override {
    for (const Entity* mover : world_.movers()) {
      tick.bodies.push_back({mover->id, mover->box.position, mover->velocity, mover->hp});
    }
    tick.events = std::exchange(events_, {});
  }

  Frame frame(FrameTime time, Ticker& ticker) override {
    const auto dt_s = static_cast<float>(1 / scenario_.tick_hz);
    accumulator_s_ += static_cast<float>(std::min(time.elapsed_ms, scenario_.max_frame_ms) / 1000);
    int steps = 0;
    while (accumulator_s_ >= dt_s) {
      accumulator_s_ -= dt_s;
      ++steps;
      ticker.begin_tick();
    }
    for (int done = 1; done <= steps; ++done) {
      fixed_update();
      if (done == steps) remove_dead();
      ticker.end_tick();
    }
    return draw(accumulator_s_ / dt_s);
  }

 private:
  void fixed_update() {
    const double dt_s = 1 / scenario_.tick_hz;
    for (Entity* mover : world_.movers()) {
      mover->previous = mover->box.position;
      if (mover->kind == Kind::Dynamic) mover->velocity = mover->velocity + scenario_.gravity * dt_s;
    }
    Hits hits = move_and_collide(world_, collision_, dt_s);
    for (const auto& pair : hits) {
      if (!last_hits_.contains(pair)) on_collision_enter(*world_.find(pair.first), *world_.find(pair.second));
    }
    last_hits_ = std::move(hits);
  }

  void on_collision_enter(Entity& a, Entity& b) {
    events_.push_back({EventType::Contact, a.id, b.id});
    hurt(a, b);
    hurt(b, a);
  }

  void hurt(const Entity& attacker, Entity& victim) {
    if (attacker.damage == 0 || !victim.hp) return;
    *victim.hp -= attacker.damage;
    events_.push_back({EventType::Damage, attacker.id, victim.id});
  }

  void remove(Entity& entity) {
    events_.push_back({EventType::Died, entity.id});
    world_.remove(entity);
  }

  void remove_dead() {
    for (Entity* entity : Entities(world_.with_hp())) {
      if (*entity->hp <= 0) remove(*entity);
    }
  }

  Frame draw(double alpha) const {
    Frame frame{.alpha = alpha};
    for (const Entity* mover : world_.movers()) {
      frame.render.push_back({mover->id, mover->box.position * alpha + mover->previous * (1 - alpha)});
    }
    return frame;
  }

  const Scenario& scenario_;
  Collision collision_;
  World world_;
  Hits last_hits_;
  std::vector<Event> events_;
  float accumulator_s_ = 0;
};

Collision collision_named(const std::string& name) {
  if (name == "discrete") return Collision::Discrete;
  if (name == "swept") return Collision::Swept;
  if (name == "speed-cap") return Collision::SpeedCap;
  return Collision::Substep;
}

class TextbookEngine final : public LinkedEngine {
 public:
  explicit TextbookEngine(Options options)
      : options_(std::move(options)), collision_(collision_named(options_.at("collision"))) {}

  Greeting greeting() const override {
    using enum Feature;
    return {.name = "textbook", .features = {Loop, Pairs, Gravity, Kill, Damage, Events, Render}};
  }
  Options options() const override { return options_; }
  std::unique_ptr<Simulation> create(const Scenario& scenario) override {
    return std::make_unique<Game>(scenario, collision_);
  }

 private:
  Options options_;
  Collision collision_;
};

}  // namespace
}  // namespace textbook

EngineEntry textbook_entry() {
  return {"textbook",
          "the loop that tutorials teach, faults included",
          {{"collision", "substep", {"discrete", "swept", "substep", "speed-cap"}, "the recipe against tunneling"}},
          [](const Options& options) { return std::make_unique<textbook::TextbookEngine>(options); }};
}

}  // namespace tickcheck
