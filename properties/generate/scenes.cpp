#include "generate/scenes.hpp"

#include <array>

namespace tickcheck {
namespace {

struct Staging {
  void (*stage)(Scene&);
  std::optional<Feature> needs;
  std::array<int, 9> weights;  // in the order of Theme
};

// clang-format off
constexpr Staging stagings[] = {
    //                                    Mixed Impacts Ties Deaths Misses Inputs Drawing Sensors Quiet
    {stage_shot,      {},                 {3,   10,     2,   1,     0,     0,     2,      1,      0}},
    {stage_corner,    {},                 {2,   3,      4,   0,     1,     0,     0,      0,      0}},
    {stage_slide,     {},                 {2,   5,      3,   0,     0,     0,     1,      1,      0}},
    {stage_tiles,     {},                 {2,   2,      4,   0,     10,    0,     0,      0,      0}},
    {stage_ledge,     Feature::OneWay,    {1,   3,      1,   0,     2,     0,     0,      0,      0}},
    {stage_near_miss, {},                 {0,   0,      0,   0,     12,    0,     0,      1,      0}},
    {stage_gate,      Feature::Sensors,   {3,   0,      1,   2,     1,     0,     0,      24,     0}},
    {stage_flight,    {},                 {2,   0,      0,   1,     1,     10,    8,      0,      1}},
    {stage_jump,      {},                 {1,   0,      0,   0,     0,     3,     1,      0,      0}},
    {stage_room,      {},                 {4,   6,      4,   2,     0,     0,     1,      1,      0}},
    {stage_duel,      Feature::Pairs,     {3,   6,      4,   1,     0,     0,     1,      0,      0}},
    {stage_push,      Feature::Pairs,     {3,   6,      4,   1,     0,     0,     0,      0,      0}},
    {stage_convoy,    Feature::Pairs,     {1,   0,      2,   0,     3,     0,     0,      0,      0}},
    {stage_pincer,    Feature::Pairs,     {2,   1,      6,   1,     0,     0,     0,      0,      0}},
    {stage_overlap,      Feature::Pairs,     {2,   2,      3,   0,     0,     0,     0,      0,      0}},
    {stage_lift,      Feature::Kinematic, {2,   5,      2,   1,     0,     0,     1,      0,      0}},
    {stage_scatter,   {},                 {2,   2,      2,   1,     2,     0,     0,      1,      0}},
    {stage_parade,    {},                 {1,   0,      0,   8,     1,     2,     2,      0,      0}},
    {stage_fight,     Feature::Damage,    {4,   0,      4,   12,    0,     0,     1,      0,      0}},
    {stage_spikes,    Feature::Damage,    {1,   0,      1,   4,     0,     0,     0,      0,      0}},
    {stage_hunt,      Feature::Ai,        {2,   0,      1,   2,     0,     3,     0,      0,      0}},
};
// clang-format on

}  // namespace

void stage_any(Scene& scene, Theme theme) {
  const auto weight_of = [&](const Staging& staging) {
    return !staging.needs || scene.can(*staging.needs) ? staging.weights[static_cast<std::size_t>(theme)] : 0;
  };
  int total = 0;
  for (const Staging& staging : stagings) total += weight_of(staging);
  int roll = scene.dice().whole(1, total);
  for (const Staging& staging : stagings) {
    roll -= weight_of(staging);
    if (roll <= 0) return staging.stage(scene);
  }
}

}  // namespace tickcheck
