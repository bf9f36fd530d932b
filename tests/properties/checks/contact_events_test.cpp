#include <gtest/gtest.h>

#include "properties/checks/air_run.hpp"

namespace tickcheck::sketch {
namespace {

constexpr EventType contact = EventType::Contact;

// Body 2 lands on wall 1 in the first tick, and gravity holds it there.
Scenario landing() {
  return {
      .gravity = {0, 3600}, .bodies = {wall(1, {-500, 10, 505, 10}), mover(2, {0, -5, 10, 10}, {0, 600})}, .ticks = 4};
}

Trace landed(std::initializer_list<double> hp = {}) {
  Trace trace = path(2, {{0, 0}, {0, 0}, {0, 0}, {0, 0}});
  for (std::size_t i = 0; i < hp.size(); ++i) trace.ticks[i].bodies[0].hp = hp.begin()[i];
  return trace;
}

std::string events_outcome(const Scenario& scenario, const Trace& trace, const Greeting& engine = able) {
  return outcome("contact-events", with_air_run(scenario, trace), engine);
}

TEST(ContactEvents, APressGivesOneContactHoweverLongItLasts) {
  const Trace once = saying(landed(), 1, {{contact, 1, 2}});
  EXPECT_EQ(events_outcome(landing(), once), "held");
  EXPECT_EQ(events_outcome(landing(), saying(landed(), 2, {{contact, 2, 1}})), "held") << "a tick late";
  EXPECT_EQ(events_outcome(landing(), landed()), "no-contact");
  EXPECT_EQ(events_outcome(landing(), saying(once, 4, {{contact, 1, 2}})), "contact-repeats");
  EXPECT_EQ(events_outcome(landing(), saying(landed(), 1, {{contact, 1, 2}, {contact, 2, 1}})), "contact-repeats");
}

TEST(ContactEvents, APressMayBeginAnewAfterAPause) {
  Scenario nudged = landing();
  nudged.gravity = {};
  nudged.inputs = {impulse(3, 2, {0, 600})};
  const Trace once = saying(landed(), 1, {{contact, 1, 2}});
  EXPECT_EQ(events_outcome(nudged, once), "held");
  EXPECT_EQ(events_outcome(nudged, saying(once, 3, {{contact, 1, 2}})), "held");
}

TEST(ContactEvents, GravityPressesOnceItWouldCrossTheMarginInOneTick) {
  const auto silent_for = [](int count) {
    const Scenario rest{.gravity = {0, 3.6}, .bodies = {landing().bodies[0], mover(2, {0, 0, 10, 10})}, .ticks = count};
    return events_outcome(rest, {.ticks = std::vector<Tick>(count, {.bodies = {at(2, 0, 0)}})});
  };
  EXPECT_EQ(silent_for(20), "held");
  EXPECT_EQ(silent_for(30), "no-contact");
}

TEST(ContactEvents, ANewPressMayKill) {
  Scenario nudged = landing();
  nudged.gravity = {};
  nudged.inputs = {impulse(3, 2, {0, 600})};
  nudged.bodies = {harmful(nudged.bodies[0], 1), mortal(nudged.bodies[1], 2)};
  const std::vector<Event> hit{{contact, 1, 2}, {EventType::Damage, 1, 2}};
  Trace trace = saying(saying(landed({1, 1}), 1, hit), 3, hit);
  trace.ticks[2].bodies = trace.ticks[3].bodies = {};
  EXPECT_EQ(events_outcome(nudged, trace), "held");
}

TEST(ContactEvents, ALandingAcrossASeamMeetsBothTiles) {
  Scenario seam = landing();
  seam.bodies.push_back(wall(3, {5, 10, 500, 10}));
  EXPECT_EQ(events_outcome(seam, saying(landed(), 1, {{contact, 1, 2}, {contact, 2, 3}})), "held");
  EXPECT_EQ(events_outcome(seam, saying(landed(), 1, {{contact, 1, 2}})), "misses-a-face");
}

TEST(ContactEvents, AnImpactThatEndsTheTickPutsOffThePressOnAnotherFace) {
  const Greeting coarse = able_but([](Greeting& engine) { engine.tolerance = 1; });
  const Scenario corner{
      .bodies = {wall(1, {-500, 12, 1000, 10}), wall(3, {14, -500, 10, 512}), mover(2, {0, 0, 10, 10}, {600, 600})},
      .ticks = 4};
  const auto told = [](const Trace& trace) {
    return saying(saying(trace, 1, {{contact, 1, 2}}), 3, {{contact, 2, 3}});
  };
  EXPECT_EQ(events_outcome(corner, told(path(2, {{2, 2}, {4, 2}, {4, 2}, {4, 2}})), coarse), "held");
  EXPECT_EQ(events_outcome(corner, told(path(2, {{4, 2}, {4, 2}, {4, 2}, {4, 2}})), coarse), "misses-a-face");
}

TEST(ContactEvents, HitPointsShowTheDamageOfAnEngineWithNoEvents) {
  const Greeting quiet = able_but([](Greeting& engine) { engine.features.set(Feature::Events, false); });
  Scenario spikes = landing();
  spikes.bodies[1].hp = 10;
  EXPECT_EQ(events_outcome(spikes, landed({10, 10, 9, 9}), quiet), "hurt-by-nothing");
  spikes.bodies[0].damage = 2;
  EXPECT_EQ(events_outcome(spikes, landed({8, 8, 8, 8}), quiet), "held");
  EXPECT_EQ(events_outcome(spikes, landed({8, 8, 6, 6}), quiet), "hurt-twice");
  EXPECT_EQ(events_outcome(spikes, landed({10, 10, 10, 10}), quiet), "not-hurt");
}

TEST(ContactEvents, BodiesThatAreFarApartHaveNoContact) {
  Scenario far = landing();
  far.bodies.push_back(wall(3, {200, -100, 10, 10}));
  EXPECT_EQ(events_outcome(far, saying(landed(), 1, {{contact, 1, 2}, {contact, 2, 3}})), "phantom-contact");
}

}  // namespace
}  // namespace tickcheck::sketch
