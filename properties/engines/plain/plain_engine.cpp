#include "engines/plain/plain_engine.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "plain/plain.hpp"

namespace tickcheck {
namespace {

namespace plain = reference::plain;
namespace numbers = reference::core;

plain::Vec to_plain(Vec2 vector) { return numbers::to_vec({vector.x, vector.y}); }
Vec2 from_plain(plain::Vec vector) { return {numbers::to_double(vector[0]), numbers::to_double(vector[1])}; }

plain::Body to_plain(const Body& body) {
  const bool is_wall = body.kind == Kind::Static;
  return {.id = body.id,
          .is_wall = is_wall,
          .box = {to_plain(body.box.position), to_plain(body.box.position + body.box.size)},
          .velocity = to_plain(is_wall ? Vec2{} : body.velocity),
          .mass = numbers::to_fixed(body.mass),
          .hp = body.hp ? std::optional(numbers::to_health(*body.hp)) : std::nullopt,
          .damage = numbers::to_health(body.damage)};
}

std::vector<plain::Body> plain_bodies(const Scenario& scenario) {
  std::vector<plain::Body> bodies;
  bodies.reserve(scenario.bodies.size());
  for (const Body& body : scenario.bodies) bodies.push_back(to_plain(body));
  return bodies;
}

Event from_plain(const plain::Event& event) {
  // In the order of plain::Event::Type.
  constexpr std::array types{EventType::Update, EventType::Contact, EventType::OutOfRange, EventType::Damage,
                             EventType::Died};
  const EventType type = types.at(static_cast<std::size_t>(event.type));
  return {type, event.id, event.other, type == EventType::Update ? "movement" : ""};
}

class PlainSimulation final : public Simulation {
 public:
  explicit PlainSimulation(const Scenario& scenario)
      : world_(plain_bodies(scenario), to_plain(scenario.gravity), scenario.tick_hz),
        clock_(scenario.tick_hz, scenario.max_frame_ms) {}

  void apply(const Input& input) override {
    using enum plain::Input::Action;
    const auto action = input.action == Action::Kill ? Kill : input.action == Action::Impulse ? Impulse : Velocity;
    world_.submit({action, input.id, to_plain(input.value)});
  }

  void step() override { world_.step(); }

  void read(Tick& tick) override {
    for (const plain::Body& body : world_.bodies()) {
      if (body.is_wall) break;
      tick.bodies.push_back({body.id, from_plain(body.box.min), from_plain(body.velocity)});
      if (body.hp) tick.bodies.back().hp = numbers::from_health(*body.hp);
    }
    for (const plain::Event& event : world_.events()) tick.events.push_back(from_plain(event));
  }

  Frame frame(FrameTime time, Ticker& ticker) override {
    for (std::int64_t due = clock_.ticks_due(time.elapsed_ms); due > 0; --due) {
      ticker.begin_tick();
      world_.step();
      ticker.end_tick();
    }
    return {};
  }

 private:
  plain::World world_;
  plain::FixedStep clock_;
};

class PlainEngine final : public LinkedEngine {
 public:
  // Past 32 bodies in one heap, the tuned reference trades the exact velocities for speed.
  Greeting greeting() const override {
    using enum Feature;
    return {.name = "plain",
            .features = {Loop, Pairs, Gravity, Kill, Mass, Damage, Events},
            .tolerance = 0.001,
            .limits = {.max_speed = 1e6, .min_size = 1.0 / 256, .max_coordinate = 1e6, .max_movers = 32}};
  }

  std::unique_ptr<Simulation> create(const Scenario& scenario) override {
    return std::make_unique<PlainSimulation>(scenario);
  }
};

}  // namespace

EngineEntry plain_entry() {
  return {.name = "plain",
          .summary = "the reference's method with nothing tuned, to read and to port",
          .make = [](const Options&) { return std::make_unique<PlainEngine>(); }};
}

bool starts_apart(const Scenario& scenario) {
  const std::vector<plain::Body> bodies = plain_bodies(scenario);
  return std::ranges::none_of(bodies, [&](const plain::Body& mover) {
    const auto overlaps = [&](const plain::Body& other) { return &other != &mover && overlap(mover.box, other.box); };
    return !mover.is_wall && std::ranges::any_of(bodies, overlaps);
  });
}

std::optional<std::string> where_twins_differ(const Trace& plain, const Trace& tuned) {
  const auto frame = std::ranges::mismatch(plain.frames, tuned.frames, {}, &Frame::steps, &Frame::steps).in1;
  if (frame != plain.frames.end()) return fmt::format("the steps of frame {}", frame - plain.frames.begin() + 1);
  const auto [ours, theirs] = std::ranges::mismatch(plain.ticks, tuned.ticks);
  if (ours == plain.ticks.end() && theirs == tuned.ticks.end()) return std::nullopt;
  const bool only_events = ours != plain.ticks.end() && theirs != tuned.ticks.end() && ours->bodies == theirs->bodies;
  return fmt::format("the {} of tick {}", only_events ? "events" : "bodies", ours - plain.ticks.begin() + 1);
}

}  // namespace tickcheck
