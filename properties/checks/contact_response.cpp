// contact-response: bodies stop at faces, slide along them, rest, bounce, ride and are pushed as they should.
#include "checks/builtin.hpp"
#include "checks/contact/rules.hpp"
#include "checks/judging/slabs.hpp"
#include "generate/cases.hpp"
#include "model/edit.hpp"

namespace tickcheck {
namespace {

// The fastest that any body was seen to fall. The engine's terminal velocity, if it has one, is no lower.
double fastest_fall(const Timeline& air) {
  const Vec2 gravity = air.scenario().gravity;
  const std::optional<int> axis = gravity_axis(air.scenario());
  double fastest = TrackerSettings{}.least_terminal_velocity;
  for (Tracker tracker(air); axis && tracker.advance();) {
    for (int mover = 0; mover < air.movers(); ++mover) {
      const Step& step = tracker.step(mover);
      if (!step.is_simple() || step.movers_near > 0 || step.has_input || step.is_placed || step.fall == Vec2{})
        continue;
      const double px = step.move()[*axis] * std::copysign(1, gravity[*axis]) - tracker.slack();
      fastest = std::max(fastest, px / step.seconds - length(step.fall));
    }
  }
  return fastest;
}

// The first tick in which a body that meets nothing strays from free flight. Contact cannot be blamed from there on.
int first_stray_tick(const Timeline& air, TrackerSettings settings) {
  for (Tracker tracker(air, settings); tracker.advance();) {
    for (int mover = 0; mover < air.movers(); ++mover) {
      if (tracker.step(mover).deviation && tracker.step(mover).movers_near == 0) return tracker.tick();
    }
  }
  return never;
}

Judgement judge_contacts(const Timeline& world, TrackerSettings settings, int end_tick) {
  const std::array rules{rest_rule(world), rider_rule(world), face_rule(world), bounce_rule(world), push_rule(world)};
  Judgement judgement;
  for (Tracker tracker(world, settings); tracker.advance() && tracker.tick() < end_tick;) {
    for (const std::unique_ptr<ContactRule>& rule : rules) {
      judgement.violation = rule->watch(tracker, judgement);
      if (judgement.violation) return judgement;
    }
  }
  return judgement;
}

class ContactResponse final : public Property {
 public:
  std::string_view name() const override { return "contact-response"; }
  std::string_view summary() const override {
    return "a body stops at a face, slides along it, rests, bounces, rides and is pushed as it should";
  }

  Scenario generate(const CaseSource& source, const Greeting& engine) const override {
    return generate_case(source, engine, {.theme = Theme::Contacts, .frames_share = 0});
  }

  // The world, and the same motion in the air.
  std::vector<Scenario> plan(const Scenario& scenario, const Greeting& /*engine*/) const override {
    Scenario world = in_plain_ticks(scenario);
    Scenario air = world;
    remove_bodies(air, [](const Body& body) { return !is_mover(body); });
    if (count_bodies(world) < 2 || count_bodies(air) == 0) return {};
    if (air == world) return {std::move(world)};
    return {std::move(world), std::move(air)};
  }

  Judgement judge(std::span<const Run> runs, const Greeting& engine) const override {
    const Timeline air(runs.back(), engine);
    TrackerSettings settings{.least_terminal_velocity = fastest_fall(air)};
    const int end_tick = runs.size() > 1 ? first_stray_tick(air, settings) : never;

    // A row of tiles has corners everywhere, and should act as one face.
    const Run on_slabs{with_tiles_joined(runs.front().scenario), runs.front().trace};
    const Timeline world(on_slabs, engine);
    Judgement judgement = judge_contacts(world, settings, end_tick);
    if (!judgement.violation || engine.has(Feature::Materials)) return judgement;
    // A Pong or a pinball engine takes no materials, and rebounds everything at full speed.
    settings.always_bounces = true;
    const Judgement as_pinball = judge_contacts(world, settings, end_tick);
    return !as_pinball.violation || as_pinball.violation->kind == "jitters" ? as_pinball : judgement;
  }

  std::vector<std::string_view> situations(const Greeting& engine) const override {
    using namespace contact_situation;
    const bool falls = engine.fixed.gravity ? *engine.fixed.gravity != Vec2{} : engine.has(Feature::Gravity);
    const bool pairs = engine.has(Feature::Pairs);
    const bool materials = engine.has(Feature::Materials) && !engine.damping;
    std::vector<std::string_view> all{stop, slide, leave};
    if (falls) all.push_back(rest);
    if (falls && pairs) all.push_back(stack);
    if (materials) all.push_back(bounce);
    if (falls && materials && engine.has(Feature::Kinematic)) all.push_back(ride);
    if (pairs) all.push_back(push);
    return all;
  }
};

}  // namespace

const Property& contact_response() {
  static const ContactResponse property;
  return property;
}

}  // namespace tickcheck
