#include "correct_engines/correct_engines.hpp"

#include <stdexcept>

#include "correct_engines/design.hpp"

namespace tickcheck::correct {
namespace {

using enum Feature;

Design x_then_y() {
  return {.greeting = {.name = "x-then-y",
                       .features = {Loop, Pairs, Gravity, Kill, Damage, Events, Layers, Sensors, OneWay, Teleport,
                                    Spawn, FrameInputs, TimeControl, Rollback, Render, Ai, LocalTime, ChangingWalls}},
          .motion = AxisStyle{},
          .reports_updates = true};
}

Design stop_dead() {
  return {.greeting = {.name = "stop-dead",
                       .features = {Loop, Pairs, Gravity, Kill, Damage, Events, Sensors, Teleport, Spawn, Render, Ai}},
          .motion = Response::StopDead,
          .integrator = Integrator::Trapezoid,
          .clock = total_time_clock,
          .drawing = Drawing::SnapOnArrival,
          .lists_newest_first = true,
          .animation_prefix = "hero_"};
}

// A pinball table: everything rebounds, though no scenario asks for it.
Design bounce() {
  return {.greeting = {.name = "bounce",
                       .features = {Loop, Pairs, Gravity, Kill, Mass, Layers, Spawn, Rollback, Render, TimeControl},
                       .render = RenderKind::Extrapolate},
          .motion = Response::Bounce,
          .clock = total_time_clock,
          .drawing = Drawing::AlongLastMove};
}

Design velocity_after_position() {
  return {.greeting = {.name = "velocity-after-position",
                       .features = {Loop, Pairs, Gravity, Kill, Mass, Damage, Events, Materials, Layers, Teleport,
                                    FrameInputs, Rollback, Render, LocalTime}},
          .motion = Response::Slide,
          .integrator = Integrator::PositionFirst,
          .clock = forgetful_clock,
          .contact_lasts_while_touching = true};
}

Design float_with_skin() {
  return {
      .greeting = {.name = "float-with-skin",
                   .features = {Loop, Pairs, Gravity, Kill, Damage, Events, Sensors, OneWay, Teleport, Spawn, Render},
                   .tolerance = 0.25,
                   .limits = {.max_speed = 3000, .min_size = 1, .max_coordinate = 2000}},
      .motion = AxisStyle{.first_axis = 1, .single_precision = true, .skin = 0.05, .slop = 0.01},
      .contact_lasts_while_touching = true};
}

// An 8-bit platformer: one tick rate, one gravity, and movers that pass through each other.
Design whole_pixels() {
  return {
      .greeting = {.name = "whole-pixels",
                   .features = {Loop, Kill, Events, Sensors, OneWay, Teleport, Spawn, FrameInputs, Rollback, Render},
                   .tolerance = 1,
                   .limits = {.max_speed = 2000, .min_size = 2, .max_coordinate = 4096, .grid = 1},
                   .fixed = {.tick_hz = 60, .max_frame_ms = 100, .gravity = Vec2{0, 900}}},
      .motion = AxisStyle{.whole_pixels = true},
      .drawing = Drawing::WholePixels,
      .contact_lasts_while_touching = true};
}

// Straight lines that end at the first hit are the same however time is cut up. A fall or a slide would not be.
Design variable_step() {
  return {.greeting = {.name = "variable-step",
                       .features = {Loop, Kill, Layers, Teleport, Spawn, TimeControl},
                       .epsilon = 1e-4,
                       .clock = ClockKind::Variable},
          .motion = Response::StopDead,
          .clock = variable_clock};
}

Design catch_up() {
  return {.greeting = {.name = "catch-up",
                       .features = {Loop, Pairs, Gravity, Kill, Damage, FrameInputs, TimeControl, Rollback},
                       .fixed = {.tick_hz = 35},
                       .clock = ClockKind::CatchUp},
          .motion = Response::Slide,
          .clock = catch_up_clock,
          .lists_newest_first = true};
}

Design smoothed() {
  return {.greeting = {.name = "smoothed",
                       .features = {Loop, Gravity, Kill, Materials, Spawn, FrameInputs, Render},
                       .limits = {.max_speed = 600, .min_speed = 5, .min_size = 8, .max_coordinate = 1000},
                       .fixed = {.max_frame_ms = 50},
                       .clock = ClockKind::Smoothed},
          .motion = Response::Slide,
          .integrator = Integrator::Trapezoid,
          .clock = smoothed_clock,
          .reports_velocity = false};
}

Design pusher() {
  return {.greeting = {.name = "pusher",
                       .features = {Loop, Pairs, Gravity, Kill, Mass, Damage, Events, Kinematic, Layers, Sensors,
                                    OneWay, Teleport, Spawn, TimeControl, Rollback, Render, Ai},
                       .render = RenderKind::Extrapolate},
          .motion = AxisStyle{.pushes = true},
          .drawing = Drawing::AlongVelocity,
          .contact_lasts_while_touching = true};
}

Design character() {
  constexpr double step_height = 4;
  return {
      .greeting = {.name = "character",
                   .features = {Loop, Kill, Damage, Events, Layers, Sensors, OneWay, Teleport, Spawn, FrameInputs,
                                Rollback, Render},
                   .limits = {.max_speed = 4000, .min_size = 1, .max_size = 64, .max_movers = 8, .max_fall_speed = 600},
                   .fixed = {.gravity = Vec2{0, 1400}},
                   .step_height = step_height},
      .motion = CharacterStyle{step_height},
      .contact_lasts_while_touching = true};
}

Design safe_margin() {
  return {.greeting = {.name = "move-and-slide",
                       .features = {Loop, Gravity, Kill, Damage, Events, Layers, Sensors, OneWay, Teleport, Spawn,
                                    FrameInputs, TimeControl, Rollback, Render, ChangingWalls},
                       .tolerance = 0.1},
          .motion = SlideStyle{.margin = 0.08},
          .contact_lasts_while_touching = true};
}

Design damped() {
  return {.greeting = {.name = "damped",
                       .features = {Loop, Pairs, Gravity, Kill, Mass, Damage, Events, Materials, Sensors, Teleport,
                                    Spawn, FrameInputs, Rollback, Render},
                       .damping = true},
          .motion = Response::Slide,
          .damping = 2};
}

// Each mover takes the others for solids that stand still.
Design taking_turns(const char* name, TurnOrder order) {
  return {
      .greeting = {.name = name,
                   .features = {Loop, Pairs, Gravity, Kill, Damage, Events, Layers, Teleport, Spawn, Rollback, Render}},
      .motion = SlideStyle{.order = order}};
}

Design in_list_order() { return taking_turns("in-list-order", TurnOrder::AsListed); }

std::vector<Design> designs() {
  return {x_then_y(),        stop_dead(),
          bounce(),          velocity_after_position(),
          float_with_skin(), whole_pixels(),
          variable_step(),   catch_up(),
          smoothed(),        pusher(),
          character(),       safe_margin(),
          damped(),          taking_turns("left-to-right", TurnOrder::LeftToRight)};
}

class DesignedEngine final : public LinkedEngine {
 public:
  explicit DesignedEngine(Design design) : design_(std::move(design)) {}

  Greeting greeting() const override { return design_.greeting; }
  std::unique_ptr<Simulation> create(const Scenario& scenario) override { return create_game(scenario, design_); }

 private:
  Design design_;
};

}  // namespace

std::vector<std::string> engine_names() {
  std::vector<std::string> names;
  for (const Design& design : designs()) names.push_back(design.greeting.name);
  return names;
}

std::unique_ptr<Engine> make_engine(const std::string& name) {
  if (name == in_list_order().greeting.name) return std::make_unique<DesignedEngine>(in_list_order());
  for (const Design& design : designs()) {
    if (design.greeting.name == name) return std::make_unique<DesignedEngine>(design);
  }
  throw std::invalid_argument("no correct engine is named " + name);
}

}  // namespace tickcheck::correct
