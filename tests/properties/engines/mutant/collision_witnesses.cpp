// no-tunneling, order-independence and no-phantom-hits. At 60 Hz, 600 px/s is 10 px a tick.
#include "properties/engines/mutant/witness.hpp"

namespace tickcheck::sketch {
namespace {

Scenario one_tick(const std::vector<Body>& bodies) { return {.bodies = bodies, .ticks = 1}; }

std::vector<Witness> tunneling_witnesses() {
  const Body fence = wall(1, {10, -50, 2, 100});
  const Body shot = mover(2, {0, 0, 4, 4}, {1200, 0});
  const Body crate = mover(3, {5, 0, 4, 4});
  const Body ledge = wall(3, {-50, 10, 60, 2});
  const Body one_way_ledge = with(ledge, &Body::one_way, true);
  const Symptom passes_fence = ends_over(2, 0, 6);
  return {
      {"walls-unswept", one_tick({fence, shot}), passes_fence},
      {"leftward-unswept", one_tick({fence, mover(2, {20, 0, 4, 4}, {-1200, 0})}), ends_under(2, 0, 12)},
      {"slow-moves-unswept", one_tick({fence, mover(2, {0, 0, 4, 4}, {840, 0})}), passes_fence},
      {"sweep-cut-short", one_tick({fence, mover(2, {-300, 0, 4, 4}, {24000, 0})}), passes_fence},
      {"second-leg-unswept", one_tick({fence, ledge, mover(2, {0, 0, 4, 4}, {1200, 1200})}), ends_over(2, 1, 6)},
      {"far-walls-lost", one_tick({wall(1, {40010, -50, 2, 100}), mover(2, {40000, 0, 4, 4}, {1200, 0})}),
       ends_over(2, 0, 40006)},
      {"thin-walls-lost", one_tick({wall(1, {10, -50, 0.5, 100}), shot}), passes_fence},
      {"push-ignores-walls", one_tick({wall(1, {10, 2, 2, 100}), mover(2, {0, -3, 4, 4}, {1200, 0}), crate}),
       ends_over(3, 0, 6)},
      {"crush-ignores-walls", one_tick({fence, platform(2, {0, 0, 4, 4}, {1200, 0}), crate}), ends_over(3, 0, 6)},
      {"corner-cut", one_tick({wall(1, {6, 6, 20, 20}), mover(2, {0, 0, 4, 4}, {600, 600})}), ends_over(2, 1, 2)},
      {"movers-unswept", one_tick({shot, crate}),
       trace_shows([](const Trace& trace) { return last(trace, 2).position.x > last(trace, 3).position.x; })},
      {"one-way-unswept", one_tick({with(ledge, &Body::one_way, true), mover(2, {0, 0, 4, 4}, {0, 1200})}),
       ends_over(2, 1, 6)},
      {"high-layers-lost", one_tick({with(fence, &Body::layer, 256), shot}), passes_fence},
      {"touch-taken-for-overlap", one_tick({fence, mover(2, {6, 0, 4, 4}, {60, 0})}), passes_fence},
      {"spawned-wall-lost",
       {.bodies = {mover(2, {-20, 0, 4, 4}, {1200, 0})}, .inputs = {spawn(1, fence)}, .ticks = 2},
       passes_fence},
      {"fourth-body-lost", one_tick({mover(3, {0, 100, 4, 4}), mover(4, {0, 200, 4, 4}), shot, fence}), passes_fence},
      {"movers-pass-on-y",
       {.bodies = {mover(2, {0, 0, 4, 4}, {0, 120}), mover(3, {0, 5, 4, 4})}, .ticks = 6},
       trace_shows([](const Trace& trace) { return last(trace, 2).position.y > last(trace, 3).position.y; })},
      {"spawn-tick-unswept", {.bodies = {fence}, .inputs = {spawn(1, shot)}, .ticks = 1}, passes_fence},
      {"teleport-tick-unswept",
       {.bodies = {fence, shot}, .inputs = {teleport(1, 2, {0, 1})}, .ticks = 1},
       passes_fence},
      {"spawned-wall-late", {.bodies = {shot}, .inputs = {spawn(1, fence)}, .ticks = 1}, passes_fence},
      {"broken-wall-gives-way", one_tick({mortal(fence, 1), harmful(shot, 1)}), passes_fence},
      {"buried-body-unswept", one_tick({fence, shot, wall(3, {-3, 0, 4, 4})}), passes_fence},
      {"rising-one-way-misses",
       one_tick({with(platform(3, {-50, 10, 60, 2}, {0, -1200}), &Body::one_way, true), mover(2, {0, 0, 4, 4})}),
       ends_over(2, 1, -14)},
      {"push-ignores-one-way", one_tick({one_way_ledge, mover(1, {0, -5, 4, 4}, {0, 1200}), mover(2, {0, 0, 4, 4})}),
       ends_over(2, 1, 6)},
      {"one-way-only-from-the-air",
       {.gravity = {0, 3600},
        .bodies = {one_way_ledge, wall(1, {-90, 10, 40, 2}), mover(2, {-70, 6, 4, 4}, {600, 0})},
        .ticks = 5},
       ends_over(2, 1, 6)},
      {"push-ignores-movers", one_tick({shot, mover(3, {5, 0, 4, 9}), mover(4, {12, 5, 4, 4})}),
       trace_shows([](const Trace& trace) { return last(trace, 3).position.x > last(trace, 4).position.x; })},
  };
}

std::vector<Witness> order_witnesses() {
  const Body left = mover(1, {0, 0, 4, 4}, {600, 0});
  const Body right = mover(2, {10, 0, 4, 4}, {-600, 0});
  const Body duellist = harmful(mortal(left, 1), 1);
  return {
      {"first-listed-wall-wins", one_tick({left, wall(2, {6, 0, 1, 4}), wall(3, {12, 0, 1, 4})}), order_matters()},
      {"first-listed-moves-first", one_tick({wall(3, {16, 0, 4, 4}), left, right}), order_matters()},
      {"contacts-in-list-order",
       {.bodies = {left, mover(2, {4, 0, 4, 4}), mover(3, {8, 0, 4, 4})}, .inputs = {kill(2, 1)}, .ticks = 2},
       order_matters()},
      {"damage-in-turn", one_tick({duellist, harmful(mortal(right, 1), 1)}), order_matters()},
      {"first-listed-material",
       {.bodies = {with(left, &Body::restitution, 1), wall(2, {6, 0, 4, 4})}, .ticks = 2},
       order_matters()},
  };
}

std::vector<Witness> phantom_witnesses() {
  const Body runner = mover(3, {0, 0, 4, 4}, {600, 0});
  const Body ceiling = with(wall(1, {-10, -6, 30, 2}), &Body::one_way, true);
  return {
      {"still-axis-unchecked", one_tick({wall(1, {6, 500, 4, 4}), runner}), differs_alone(3)},
      {"seam-snag", one_tick({wall(1, {0, 4, 8, 8}), wall(2, {8, 4, 8, 8}), runner}), differs_on_slab({0, 4, 16, 8})},
      {"upward-seam-snag",
       one_tick({wall(1, {4, -4, 8, 8}), wall(2, {4, -12, 8, 8}), mover(3, {0, 0, 4, 4}, {0, -600})}),
       differs_on_slab({4, -12, 8, 16})},
      {"fat-walls", one_tick({wall(1, {6, 4.25, 4, 4}), runner}), differs_alone(3)},
      {"leader-left-behind", {.bodies = {mover(1, {18, 0, 4, 4}, {600, 0}), runner}, .ticks = 2}, differs_alone(3)},
      {"one-sided-mask", one_tick({with(wall(1, {6, 0, 4, 4}), &Body::mask, 2), runner}), differs_alone(3)},
      {"walkers-ignore-masks",
       {.gravity = {0, 980},
        .bodies = {wall(1, {-50, 4, 200, 4}), with(wall(2, {16, 0, 4, 4}), &Body::mask, 2), runner},
        .ticks = 2},
       ends_under(3, 0, 20)},
      {"moving-one-way-solid",
       one_tick({with(ceiling, &Body::kind, Kind::Kinematic), mover(3, {0, 0, 4, 4}, {0, -1200})}), differs_alone(3)},
      {"pairs-ignore-masks", one_tick({with(mover(1, {6, 0, 4, 4}), &Body::mask, 2), runner}), ends_over(1, 0, 6)},
      {"walls-stop-sensors", one_tick({wall(1, {6, 0, 4, 4}), with(runner, &Body::sensor, true)}), differs_alone(3)},
      {"one-way-blocks-below", one_tick({ceiling, mover(3, {0, 0, 4, 4}, {0, -1200})}), differs_alone(3)},
      {"sensor-stops-fast-bodies", one_tick({sensor(1, {6, 0, 4, 4}), mover(3, {0, 0, 4, 4}, {2400, 0})}),
       differs_alone(3)},
  };
}

}  // namespace

std::vector<Witness> collision_witnesses() {
  std::vector<Witness> all;
  for (const auto& group : {tunneling_witnesses(), order_witnesses(), phantom_witnesses()}) {
    all.insert(all.end(), group.begin(), group.end());
  }
  return all;
}

}  // namespace tickcheck::sketch
