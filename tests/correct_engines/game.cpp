// The loop, the input queue and the drawing around a stage.
#include <cmath>

#include "correct_engines/stage.hpp"

namespace tickcheck::correct {
namespace {

class Game final : public Simulation {
 public:
  Game(const Scenario& scenario, const Design& design)
      : design_(design), step_s_(1 / scenario.tick_hz), clock_(design.clock(scenario)), stage_(scenario, design) {}

  void apply(const Input& input) override { inputs_.push_back(input); }
  void press(const Input& input) override { presses_.push_back(input); }
  std::any save() override { return stage_; }
  void restore(const std::any& snapshot) override { stage_ = std::any_cast<const Stage&>(snapshot); }

  void step() override {
    inputs_.insert(inputs_.end(), presses_.begin(), presses_.end());
    stage_.tick(inputs_, step_s_);
    inputs_.clear();
    presses_.clear();
    has_stepped_ = true;
  }

  void read(Tick& tick) override {
    for (const Actor& actor : stage_.actors()) {
      if (actor.kind == Kind::Static) continue;
      BodyState& body = tick.bodies.emplace_back(BodyState{actor.id, actor.box.position, {}, actor.hp, actor.state});
      if (design_.reports_velocity) body.velocity = actor.velocity;
      if (actor.ai) body.animation = design_.animation_prefix + actor.state;
    }
    if (design_.lists_newest_first) std::ranges::reverse(tick.bodies);
    if (design_.greeting.has(Feature::Events)) tick.events = stage_.events();
  }

  Frame frame(FrameTime time, Ticker& ticker) override {
    const Due due = clock_->advance(time);
    step_s_ = due.step_s;
    for (int taken = 0; taken < due.steps; ++taken) {
      ticker.begin_tick();
      step();
      ticker.end_tick();
    }
    return design_.greeting.has(Feature::Render) ? draw(due.alpha) : Frame{};
  }

 private:
  Frame draw(double alpha) const {
    Frame frame{.alpha = alpha};
    for (const Actor& actor : stage_.actors()) {
      if (actor.kind != Kind::Static) frame.render.push_back({actor.id, drawn_at(actor, alpha)});
    }
    return frame;
  }

  Vec2 drawn_at(const Actor& actor, double alpha) const {
    const Vec2 now = actor.box.position;
    if (!has_stepped_) return now;
    const Vec2 between = actor.start + (now - actor.start) * alpha;
    switch (design_.drawing) {
      case Drawing::FromStart: return between;
      case Drawing::SnapOnArrival: return actor.appeared ? now : between;
      case Drawing::WholePixels: return {std::round(between.x), std::round(between.y)};
      case Drawing::AlongVelocity: return now + actor.velocity * (alpha * step_s_ * actor.time_rate);
      case Drawing::AlongLastMove: return now + (now - actor.start) * alpha;
    }
    return now;
  }

  const Design& design_;
  double step_s_;
  bool has_stepped_ = false;
  std::unique_ptr<Clock> clock_;
  Stage stage_;
  std::vector<Input> inputs_;
  std::vector<Input> presses_;
};

}  // namespace

std::unique_ptr<Simulation> create_game(const Scenario& scenario, const Design& design) {
  return std::make_unique<Game>(scenario, design);
}

}  // namespace tickcheck::correct
