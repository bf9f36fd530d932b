// A user's engine, with a property of its own. `--option fault=` plants "crash", or "boost" for that property to find.
#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "tickcheck/subject.hpp"

using namespace tickcheck;

namespace {

double gap(const Box& first, const Box& second, int axis) {
  return second.position[axis] - (first.position[axis] + first.size[axis]);
}

class BoxWorld final : public Simulation {
 public:
  BoxWorld(const Scenario& scenario, std::string fault) : step_s_(1 / scenario.tick_hz), fault_(std::move(fault)) {
    for (const Body& body : scenario.bodies) (body.kind == Kind::Static ? walls_ : movers_).push_back(body);
  }

  void apply(const Input& input) override {
    for (Body& body : movers_) {
      if (body.id == input.id)
        body.velocity = input.action == Action::Impulse ? body.velocity + input.value : input.value;
    }
  }

  void step() override {
    for (Body& body : movers_) {
      if (fault_ == "crash" && body.velocity.x > 700) std::abort();
      if (fault_ == "boost") body.velocity.x *= 1.5;
      for (const int axis : {0, 1}) move(body, axis);
    }
  }

  void read(Tick& tick) override {
    for (const Body& body : movers_) tick.bodies.push_back({body.id, body.box.position, body.velocity});
  }

 private:
  void move(Body& body, int axis) const {
    constexpr double rounding = 1e-7;
    double distance = body.velocity[axis] * step_s_;
    for (const Body& wall : walls_) {
      if (std::max(gap(body.box, wall.box, 1 - axis), gap(wall.box, body.box, 1 - axis)) > -rounding) continue;
      const double room = distance > 0 ? gap(body.box, wall.box, axis) : gap(wall.box, body.box, axis);
      if (room < -rounding || room >= std::abs(distance)) continue;
      distance = std::copysign(std::max(room, 0.0), distance);
      body.velocity[axis] = 0;
    }
    body.box.position[axis] += distance;
  }

  double step_s_;
  std::string fault_;
  std::vector<Body> walls_;
  std::vector<Body> movers_;
};

class Boxes final : public LinkedEngine {
 public:
  explicit Boxes(Options options) : options_(std::move(options)) {}

  Greeting greeting() const override { return {.name = "boxes"}; }
  Options options() const override { return options_; }
  std::unique_ptr<Simulation> create(const Scenario& scenario) override {
    return std::make_unique<BoxWorld>(scenario, options_.at("fault"));
  }

 private:
  Options options_;
};

class NoFreeSpeed final : public Property {
 public:
  std::string_view name() const override { return "no-free-speed"; }
  std::string_view summary() const override { return "without an input, no body gains speed along x"; }

  Judgement judge(std::span<const Run> runs, const Greeting& /*engine*/) const override {
    const auto& [scenario, trace] = runs.front();
    if (!scenario.inputs.empty() || trace.ticks.empty()) return {};
    for (const BodyState& state : trace.ticks.front().bodies) {
      const Body& body = *std::ranges::find(scenario.bodies, state.id, &Body::id);
      if (std::abs(state.velocity->x) > std::abs(body.velocity.x)) {
        return {true, Violation{.kind = "gained", .message = "a body gained speed", .tick = 1, .ids = {body.id}}};
      }
    }
    return {.exercised = true};
  }
};

}  // namespace

Subject tickcheck::subject() {
  return {.make_engine = [](const Options& options) { return std::make_unique<Boxes>(options); },
          .options = {{"fault", "none"}},
          .properties = {std::make_shared<NoFreeSpeed>()}};
}
