#include "targets/stretch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

#include "generate/conform.hpp"
#include "generate/enlarge.hpp"
#include "generate/frames.hpp"
#include "model/edit.hpp"
#include "model/rect.hpp"
#include "model/timing.hpp"
#include "model/validate.hpp"

namespace tickcheck::fuzz {
namespace {

constexpr int largest_crowd = 1 << 16;
constexpr int longest_run = 1 << 19;
constexpr double most_trace_entries = 1.2e6;

// The themes that change what an enlargement adds. One that the world has something of is likelier to matter.
Theme theme_for(const Scenario& world, Dice& dice) {
  std::vector<Theme> themes = {Theme::Mixed};
  if (!world.inputs.empty()) themes.push_back(Theme::Inputs);
  if (std::ranges::any_of(world.bodies, &Body::sensor)) themes.insert(themes.end(), 2, Theme::Sensors);
  if (std::ranges::any_of(world.bodies, [](const Body& body) { return body.hp.has_value(); }))
    themes.push_back(Theme::Deaths);
  return dice.among(themes);
}

Pacing pacing_of(const Scenario& world) {
  if (has_steady_frames(world)) return Pacing::Steady;
  return std::ranges::max(*world.frames_ms) > world.max_frame_ms ? Pacing::Stalls : Pacing::Rough;
}

// As `check` enlarges its own worlds. That takes a world of ticks, so frames and rewinds are made anew.
template <Enlargement::Way way>
void enlarge_as_check(Scenario& world, int size, const CaseConfig& config) {
  const std::optional<Pacing> pacing = world.frames_ms ? std::optional(pacing_of(world)) : std::nullopt;
  const bool rewinds = !world.rewinds.empty();
  turn_frames_into_ticks(world);
  world.rewinds.clear();
  const int wait = enlarge(world, {way, size}, config, theme_for(world, config.dice()));
  const int ticks = world.ticks;
  if (pacing) add_frames(world, config, *pacing, nullptr, wait);
  if (pacing && wait == 0) trim_frames_of_large_world(world, ticks, pacing == Pacing::Stalls);
  if (rewinds) add_rewinds(world, config.dice(), wait);
}

void raise_ids(Scenario& world, BodyId by, const std::vector<BodyId>& sorted_ids) {
  const auto raise = [&](BodyId& id) {
    const auto found = std::ranges::lower_bound(sorted_ids, id);
    if (found != sorted_ids.end() && *found == id) id = by + (found - sorted_ids.begin());
  };
  for_each_body(world, [&](Body& body) {
    raise(body.id);
    if (body.ai) raise(body.ai->target);
  });
  for (Input& input : world.inputs) raise(input.id);
}

std::vector<BodyId> sorted_ids_of(const Scenario& world) {
  std::vector<BodyId> ids;
  for_each_body(world, [&](const Body& body) { ids.push_back(body.id); });
  std::ranges::sort(ids);
  return ids;
}

// All that happens in the world happens many times at once, in rows of copies.
void copy_side_by_side(Scenario& world, int size, const CaseConfig& /*config*/) {
  const Scenario one = world;
  const std::vector<BodyId> ids = sorted_ids_of(one);
  std::optional<Rect> area;
  const double seconds = last_tick(one) / one.tick_hz;
  for_each_body(one, [&](const Body& body) {
    const Rect rect = Rect::of(body.box).grown(least(absolute(body.velocity) * seconds, {512, 512}));
    area = rect.joined(area.value_or(rect));
  });
  const Vec2 pitch{std::ceil(area->size().x + 32) * (area->centre().x > 0 ? -1 : 1),
                   std::ceil(area->size().y + 32) * (area->centre().y > 0 ? -1 : 1)};
  const int copies = size / static_cast<int>(ids.size()) + 1;
  const int row_length = static_cast<int>(std::ceil(std::sqrt(copies * std::abs(pitch.y / pitch.x))));
  BodyId next_id = unused_id(one);
  for (int index = 1; index <= copies; ++index, next_id += std::ssize(ids)) {
    const auto [row, column] = std::div(index, row_length);
    const Vec2 offset{pitch.x * column, pitch.y * row};
    if (largest_part(offset) > valid::max_coordinate) continue;
    Scenario copy{.bodies = one.bodies, .inputs = one.inputs};
    raise_ids(copy, next_id, ids);
    translate(copy, offset);
    world.bodies.insert(world.bodies.end(), copy.bodies.begin(), copy.bodies.end());
    world.inputs.insert(world.inputs.end(), copy.inputs.begin(), copy.inputs.end());
  }
}

// Whenever the action is over, its bodies are killed, and others are spawned to play it again.
void play_again_and_again(Scenario& world, int size, const CaseConfig& /*config*/) {
  turn_frames_into_ticks(world);
  Scenario action{.bodies = world.bodies, .inputs = world.inputs};
  std::erase_if(action.bodies, [](const Body& body) { return !is_mover(body); });
  const std::vector<BodyId> ids = sorted_ids_of(action);
  const int period = world.ticks;
  std::erase_if(action.inputs,
                [&](const Input& input) { return input.tick > period || !std::ranges::binary_search(ids, input.id); });
  std::vector<BodyId> leaving = ids;
  BodyId next_id = unused_id(world);
  const int rounds = size / static_cast<int>(ids.size() + action.inputs.size() / 4) + 2;
  for (int round = 0; round < rounds && world.ticks < longest_run; ++round, world.ticks += period) {
    Scenario again = action;
    raise_ids(again, next_id, ids);
    const int first = world.ticks + 1;
    for (BodyId& id : leaving) {
      world.inputs.push_back({.tick = first, .id = std::exchange(id, next_id++), .action = Action::Kill});
    }
    for (const Body& body : again.bodies)
      world.inputs.push_back({.tick = first, .id = body.id, .action = Action::Spawn, .body = body});
    for (Input& input : again.inputs) input.tick += world.ticks;
    world.inputs.insert(world.inputs.end(), again.inputs.begin(), again.inputs.end());
  }
}

// The run goes on after the action, with the same frames over and over. What fell for hours would leave the world.
void run_on(Scenario& world, int size, const CaseConfig& config) {
  if (config.dice().chance(0.5)) world.gravity = {};
  if (!world.frames_ms) return void(world.ticks += size);
  const std::vector<double> pattern = *world.frames_ms;
  const double steps_a_frame = std::max(1.0, expected_steps(world) / static_cast<double>(pattern.size()));
  for (int i = 0; i * steps_a_frame < size; ++i) world.frames_ms->push_back(pattern[i % pattern.size()]);
}

struct StretchWay {
  std::string_view name;
  int largest;
  void (*apply)(Scenario&, int size, const CaseConfig&);
};

using enum Enlargement::Way;

constexpr std::array all_stretch_ways = std::to_array<StretchWay>({
    {"walls", largest_crowd, enlarge_as_check<Walls>},
    {"tiles", largest_crowd, enlarge_as_check<Tiles>},
    {"movers", largest_crowd, enlarge_as_check<Movers>},
    {"volley", largest_crowd, enlarge_as_check<Volley>},
    {"churn", largest_crowd, enlarge_as_check<Churn>},
    {"inputs", largest_crowd, enlarge_as_check<Inputs>},
    {"rest", longest_run / 2, enlarge_as_check<Rest>},
    {"rally", longest_run / 2, enlarge_as_check<Rally>},
    {"copies", largest_crowd, copy_side_by_side},
    {"encores", largest_crowd, play_again_and_again},
    {"run-on", longest_run, run_on},
});

const StretchWay* find_stretch_way(std::string_view name) {
  const auto found = std::ranges::find(all_stretch_ways, name, &StretchWay::name);
  return found == all_stretch_ways.end() ? nullptr : &*found;
}

}  // namespace

std::span<const std::string_view> stretch_ways() {
  static constexpr auto names = [] {
    std::array<std::string_view, all_stretch_ways.size()> all;
    std::ranges::transform(all_stretch_ways, all.begin(), &StretchWay::name);
    return all;
  }();
  return names;
}

// Buffers and counters mostly end at a power of two.
Stretch choose_stretch(Dice& dice, std::string_view way) {
  const StretchWay& chosen = way.empty() ? dice.among(all_stretch_ways) : *find_stretch_way(way);
  const double part = dice.one_of({1.0, 1.0, 0.5, dice.between(0.25, 1)});
  return {std::string(chosen.name), static_cast<int>(chosen.largest * part), dice.bits()};
}

std::optional<Scenario> stretched(const Scenario& world, const Stretch& stretch, const Greeting& engine) {
  Dice dice(stretch.seed);
  CaseConfig config(dice, engine, &world);
  config.make_exact();
  Scenario large = world;
  find_stretch_way(stretch.way)->apply(large, stretch.size, config);
  const bool is_too_big = std::ssize(large.bodies) + std::ssize(large.inputs) > std::ptrdiff_t{5} * largest_crowd;
  if (is_too_big || !conform(large, engine) || count_movers(large) == 0 || trace_size(large) > most_trace_entries)
    return std::nullopt;
  return large;
}

WorldLabel parse_label(const std::string& line) {
  if (line.find(' ') == std::string::npos) return {line};
  std::istringstream words(line);
  std::string name;
  Stretch stretch;
  const bool is_whole = words >> name >> stretch.way >> stretch.size >> stretch.seed && words.eof();
  const StretchWay* way = find_stretch_way(stretch.way);
  if (!is_whole || way == nullptr || stretch.size < 1 || stretch.size > way->largest) return {line};
  return {name, stretch};
}

std::string format_label(const WorldLabel& label) {
  if (!label.stretch) return label.name;
  return fmt::format("{} {} {} {}", label.name, label.stretch->way, label.stretch->size, label.stretch->seed);
}

}  // namespace tickcheck::fuzz
