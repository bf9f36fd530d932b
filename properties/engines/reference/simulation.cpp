#include "engines/reference/simulation.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "engines/reference/convert.hpp"

namespace tickcheck {
namespace {

double thinnest_side(const Scenario& scenario, double at_most) {
  const auto narrow = [&](const Body& body) { at_most = std::min({at_most, body.box.size.x, body.box.size.y}); };
  std::ranges::for_each(scenario.bodies, narrow);
  for (const Input& input : scenario.inputs) {
    if (input.body) narrow(*input.body);
  }
  return at_most;
}

class ReferenceSimulation final : public Simulation {
 public:
  ReferenceSimulation(const Scenario& scenario, const reference::GameDef& def, const ReferenceGame& own) : game_(def) {
    if (own.set_up) own.set_up(game_.world());
    for (const Body& body : scenario.bodies) game_.world().spawn(to_reference(body));
    game_.before_tick([this, &own](reference::Game&) {
      if (ticker_ != nullptr) ticker_->begin_tick();
      while (!presses_.empty()) submit_first_press();
      if (own.before_tick) own.before_tick(game_);
    });
    game_.after_tick([this, &own](reference::Game&) {
      if (own.after_tick) own.after_tick(game_);
      if (ticker_ != nullptr) ticker_->end_tick();
    });
  }

  void apply(const Input& input) override {
    while (!presses_.empty() && std::less()(*presses_.begin(), &input)) submit_first_press();
    game_.submit(to_reference(input));
  }

  void press(const Input& input) override { presses_.insert(&input); }
  void step() override { game_.step(); }

  void read(Tick& tick) override {
    const reference::World& world = game_.world();
    for (const reference::BodyId id : world.movers()) tick.bodies.push_back(from_reference(world.body(id)));
    tick.events.reserve(world.events().size());
    for (const reference::Event& event : world.events()) {
      if (std::optional<Event> ours = from_reference(event)) tick.events.push_back(std::move(*ours));
    }
  }

  Frame frame(FrameTime time, Ticker& ticker) override {
    game_.loop().set_time_scale(time.scale);
    ticker_ = &ticker;
    game_.frame(reference::Milliseconds(time.elapsed_ms));
    ticker_ = nullptr;
    return draw();
  }

  std::any save() override { return game_.world().snapshot(); }
  void restore(const std::any& snapshot) override {
    game_.world().restore(std::any_cast<const reference::Bytes&>(snapshot));
  }

 private:
  void submit_first_press() { game_.submit(to_reference(*presses_.extract(presses_.begin()).value())); }

  Frame draw() const {
    Frame frame{.alpha = game_.loop().alpha()};
    if (!frame.alpha) return frame;
    for (const reference::BodyId id : game_.world().movers()) {
      frame.render.push_back({game_.world().body(id).key, from_reference(game_.drawn(id).position())});
    }
    return frame;
  }

  reference::Game game_;
  // The inputs of one tick act in list order, which is the order of their addresses in the scenario.
  std::set<const Input*> presses_;
  Ticker* ticker_ = nullptr;  // during a frame
};

}  // namespace

std::unique_ptr<Simulation> simulate_in_reference(const Scenario& scenario, const ReferenceGame& game) {
  reference::GameDef settings = game.settings;
  settings.world.tick_hz = scenario.tick_hz;
  settings.world.gravity = to_reference(scenario.gravity);
  settings.loop.max_frame_ms = scenario.max_frame_ms;
  if (settings.world.collision == reference::Collision::SpeedCap) {
    settings.world.thinnest_solid = thinnest_side(scenario, settings.world.thinnest_solid);
  }
  return std::make_unique<ReferenceSimulation>(scenario, settings, game);
}

}  // namespace tickcheck
