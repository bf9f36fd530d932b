#include "generate/scenes.hpp"

#include <array>

namespace tickcheck {
namespace {

template <std::size_t themes>
struct Staging {
  void (*stage)(Scene&);
  std::optional<Feature> needs;
  std::array<int, themes> weights;  // in the order of Theme
};

// clang-format off
constexpr Staging<9> stagings[] = {
    //                                    Mixed Impacts Ties Deaths Misses Inputs Drawing Sensors Quiet
    {stage_shot,      {},                 {3,   10,     2,   1,     0,     0,     2,      1,      0}},
    {stage_buried_shot, {},               {0,   1,      0,   0,     0,     0,     0,      0,      0}},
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
    {stage_blow,      Feature::Pairs,     {0,   2,      0,   0,     0,     0,     0,      0,      0}},
    {stage_convoy,    Feature::Pairs,     {1,   0,      2,   0,     3,     0,     0,      0,      0}},
    {stage_pincer,    Feature::Pairs,     {2,   1,      6,   1,     0,     0,     0,      0,      0}},
    {stage_overlap,   Feature::Pairs,     {2,   2,      3,   0,     0,     0,     0,      0,      0}},
    {stage_lift,      Feature::Kinematic, {2,   5,      2,   1,     0,     0,     1,      0,      0}},
    {stage_scatter,   {},                 {2,   2,      2,   1,     2,     0,     0,      1,      0}},
    {stage_parade,    {},                 {1,   0,      0,   8,     1,     2,     2,      0,      0}},
    {stage_fight,     Feature::Damage,    {4,   0,      4,   12,    0,     0,     1,      0,      0}},
    {stage_spikes,    Feature::Damage,    {1,   0,      1,   4,     0,     0,     0,      0,      0}},
    {stage_hunt,      Feature::Ai,        {2,   0,      1,   4,     0,     3,     0,      0,      0}},
    {stage_corridor,  {},                 {1,   0,      0,   3,     6,     0,     0,      1,      0}},
    {stage_brink,     {},                 {1,   2,      0,   0,     0,     3,     0,      0,      0}},
    {stage_trapdoor,  Feature::Kill,      {1,   0,      0,   4,     0,     0,     0,      0,      0}},
    {stage_elevator,  Feature::OneWay,    {1,   3,      1,   0,     2,     0,     1,      0,      0}},
    {stage_stomp,     Feature::OneWay,    {0,   2,      1,   0,     0,     0,     0,      0,      0}},
    {stage_ghosts,    {},                 {1,   0,      0,   0,     8,     0,     0,      1,      0}},
    {stage_slow_meeting, {},              {1,   5,      0,   0,     0,     0,     0,      0,      0}},
    {stage_ride_into_wall, Feature::Kinematic, {0, 3,   0,   0,     0,     0,     0,      0,      0}},
};

constexpr Staging<3> contact_stagings[] = {
    //                                      Contacts Presses Mirrors
    {stage_walk,        {},                 {10,     5,      4}},
    {stage_wall_slide,  {},                 {6,      3,      2}},
    {stage_landing,     {},                 {10,     12,     6}},
    {stage_edge,        {},                 {2,      2,      6}},
    {stage_hop,         {},                 {1,      4,      1}},
    {stage_rest,        {},                 {5,      3,      1}},
    {stage_ride,        Feature::Kinematic, {5,      1,      2}},
    {stage_lift_edge,   Feature::Kinematic, {2,      0,      0}},
    {stage_steady_push, Feature::Pairs,     {5,      1,      0}},
    {stage_square_hit,  Feature::Pairs,     {3,      3,      3}},
    {stage_shot,        {},                 {3,      2,      4}},
    {stage_corner,      {},                 {1,      1,      1}},
    {stage_slide,       {},                 {2,      2,      2}},
    {stage_tiles,       {},                 {2,      1,      1}},
    {stage_near_miss,   {},                 {0,      1,      2}},
    {stage_room,        {},                 {1,      1,      1}},
    {stage_duel,        Feature::Pairs,     {2,      1,      0}},
    {stage_lift,        Feature::Kinematic, {1,      4,      1}},
    {stage_fight,       Feature::Damage,    {0,      2,      0}},
};
// clang-format on

template <typename Stagings>
void stage_one_of(const Stagings& table, std::size_t column, Scene& scene) {
  const auto weight_of = [&](const auto& staging) {
    return !staging.needs || scene.can(*staging.needs) ? staging.weights[column] : 0;
  };
  int total = 0;
  for (const auto& staging : table) total += weight_of(staging);
  int roll = scene.dice().whole(1, total);
  for (const auto& staging : table) {
    roll -= weight_of(staging);
    if (roll <= 0) return staging.stage(scene);
  }
}

}  // namespace

void stage_any(Scene& scene, Theme theme) {
  const auto column = static_cast<std::size_t>(theme);
  if (!is_about_contact(theme)) return stage_one_of(stagings, column, scene);
  stage_one_of(contact_stagings, column - static_cast<std::size_t>(Theme::Contacts), scene);
}

}  // namespace tickcheck
