// contact-response: bodies stop at faces, slide along them, rest, bounce, ride and are pushed as they should.
#include "checks/builtin.hpp"
#include "checks/contact/air_run.hpp"
#include "checks/contact/rules.hpp"
#include "checks/judging/slabs.hpp"
#include "generate/cases.hpp"

namespace tickcheck {
namespace {

Judgement judge_contacts(const Timeline& world, const TrackerSettings& settings, int end_tick) {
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

  std::vector<Scenario> plan(const Scenario& scenario, const Greeting& /*engine*/) const override {
    return plan_with_air_run(in_plain_ticks(scenario));
  }

  Judgement judge(std::span<const Run> runs, const Greeting& engine) const override {
    auto [settings, end_tick] = learn_flight(runs, engine);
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
