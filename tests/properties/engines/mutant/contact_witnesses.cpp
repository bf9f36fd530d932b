// contact-response, contact-events and symmetry. At 60 Hz, 600 px/s is 10 px a tick, and a gravity of 3,600 px/s^2
// adds 1 px a tick to a fall in each tick.
#include "properties/engines/mutant/witness.hpp"

namespace tickcheck::sketch {
namespace {

Scenario falling(const std::vector<Body>& bodies, int ticks, const std::vector<Input>& inputs = {}) {
  return {.gravity = {0, 3600}, .bodies = bodies, .inputs = inputs, .ticks = ticks};
}

Body bouncy(const Body& body) { return with(body, &Body::restitution, 1); }
Body rough(const Body& body) { return with(body, &Body::friction, 1); }

std::vector<Witness> response_witnesses() {
  const Body floor = wall(1, {-500, 10, 1000, 10});
  const Body walker = mover(2, {0, 0, 10, 10}, {600, 0});
  const Body ball = mover(2, {0, -5, 10, 10}, {0, 600});
  const Body raft = rough(platform(1, {-500, 10, 1000, 10}, {60, 0}));
  const Body crate = mover(2, {0, 0, 10, 10});
  return {
      {"glued-to-faces", falling({floor, walker}, 3), ends_under(2, 0, 30)},
      {"hangs-on-walls", falling({wall(1, {10, -500, 10, 1000}), walker}, 3), ends_under(2, 1, 6)},
      {"ceiling-keeps-jump", falling({wall(1, {-500, -10, 1000, 10}), mover(2, {0, 0, 10, 10}, {0, -600})}, 3),
       ends_under(2, 1, 3)},
      {"fall-builds-up-on-floor", falling({floor, crate}, 11, {impulse(11, 2, {0, -600})}), ends_over(2, 1, -9)},
      {"floors-kick", {.bodies = {floor, ball}, .ticks = 3}, ends_under(2, 1, 0)},
      {"smooth-faces-rub", falling({floor, walker}, 3), ends_under(2, 0, 30)},
      {"slide-keeps-full-speed",
       {.bodies = {floor, mover(2, {0, 0, 10, 10}, {600, 600})}, .ticks = 2},
       ends_over(2, 0, 20)},
      {"blocked-move-dropped", {.bodies = {floor, ball}, .ticks = 1}, ends_under(2, 1, 0)},
      {"everything-bounces", {.bodies = {floor, ball}, .ticks = 2}, ends_under(2, 1, 0)},
      {"restitution-ignored", {.bodies = {bouncy(floor), bouncy(ball)}, .ticks = 2}, ends_over(2, 1, -10)},
      {"restitutions-added", {.bodies = {bouncy(floor), bouncy(ball)}, .ticks = 2}, ends_under(2, 1, -10)},
      {"resting-bodies-bounce", falling({bouncy(floor), crate}, 1),
       trace_shows([](const Trace& trace) { return last(trace, 2).velocity->y < 0; })},
      {"platforms-do-not-carry", falling({raft, rough(crate)}, 10), ends_under(2, 0, 5)},
      {"rider-carried-twice", falling({raft, rough(crate)}, 10), ends_over(2, 0, 10)},
      {"rider-carried-into-walls", falling({raft, rough(crate), wall(3, {11, -10, 10, 15})}, 5), ends_over(2, 0, 1)},
      {"lift-edge-sheds", falling({platform(1, {-99, 10, 100, 10}, {0, -180}), crate}, 2), ends_over(2, 0, 0)},
      {"lifts-stop-the-fall", falling({platform(1, {-500, 10, 1000, 10}, {0, 180}), crate}, 7), ends_under(2, 1, 21)},
      {"shove-outruns-velocity",
       {.bodies = {mover(1, {-10, 0, 10, 10}, {600, 0}), crate},
        .inputs = {{.tick = 2, .id = 1, .value = {600, 0}}},
        .ticks = 2},
       trace_shows([](const Trace& trace) { return last(trace, 2).velocity->x < 600; })},
  };
}

std::vector<Witness> event_witnesses() {
  const Body spikes = harmful(wall(1, {-500, 10, 500, 10}), 1);
  const Body hero = mortal(mover(2, {-20, 0, 10, 10}), 100);
  return {
      {"contact-every-tick", falling({spikes, hero}, 3), count_is_not(EventType::Contact, 1)},
      {"hurts-every-tick", falling({spikes, hero}, 3), count_is_not(EventType::Damage, 1)},
      {"contact-told-by-both", falling({spikes, hero}, 1), count_is_not(EventType::Contact, 1)},
      {"contacts-never-end", falling({spikes, hero}, 12, {impulse(2, 2, {0, -240})}),
       count_is_not(EventType::Contact, 2)},
      {"one-contact-a-tick", falling({spikes, wall(3, {0, 10, 500, 10}), mover(2, {-5, 0, 10, 10})}, 3),
       count_is_not(EventType::Contact, 2)},
      {"ceilings-not-reported",
       {.bodies = {spikes, mover(2, {-20, 20, 10, 10}, {0, -600})}, .ticks = 1},
       count_is_not(EventType::Contact, 1)},
      {"only-lower-id-hurts", falling({with(spikes, &Body::id, 3), hero}, 1), count_is_not(EventType::Damage, 1)},
  };
}

std::vector<Witness> symmetry_witnesses() {
  const Body fence = wall(1, {-20, -500, 10, 1000});
  return {
      {"gap-on-the-left", {.bodies = {fence, mover(2, {0, 0, 10, 10}, {-1200, 0})}, .ticks = 1}, ends_over(2, 0, -10)},
      {"negative-walls-off-by-one",
       {.bodies = {fence, mover(2, {-40, 0, 10, 10}, {1200, 0})}, .ticks = 1},
       ends_under(2, 0, -30)},
      {"left-edge-half-open", falling({wall(1, {-100, 10, 100.5, 10}), mover(2, {0, 0, 10, 10})}, 3),
       ends_over(2, 1, 0)},
  };
}

}  // namespace

std::vector<Witness> contact_witnesses() {
  std::vector<Witness> all;
  for (const auto& group : {response_witnesses(), event_witnesses(), symmetry_witnesses()}) {
    all.insert(all.end(), group.begin(), group.end());
  }
  return all;
}

}  // namespace tickcheck::sketch
