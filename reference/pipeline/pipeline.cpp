#include "pipeline/pipeline.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "systems/systems.hpp"
#include "world/definitions.hpp"
#include "world/invariants.hpp"

namespace tickcheck::reference::core {
namespace {

using DataNames = std::array<std::string_view, 3>;

struct BuiltInSystem {
  Stage stage;
  std::string_view name;
  void (*run)(Machinery&);
  DataNames reads;
  DataNames writes;
};

template <void (*System)(State&)>
void on_state(Machinery& machinery) {
  System(machinery.state);
}

void plan_all_moves(Machinery& machinery) { plan_moves(machinery.state, machinery.workers); }
void find_pairs(Machinery& machinery) { machinery.resolver.detect(); }
void resolve_pairs(Machinery& machinery) { machinery.resolver.resolve(); }

// clang-format off
constexpr std::array<BuiltInSystem, 8> built_in_systems{{
  // stage            name          runs                    reads                           writes
  {Stage::Input,      "input",      on_state<apply_inputs>, {"inputs"},                     {"velocity", "position", "alive"}},
  {Stage::Ai,         "ai",         on_state<think>,        {"position", "alive"},          {"velocity", "ai-state"}},
  {Stage::Movement,   "movement",   plan_all_moves,         {"velocity", "alive"},          {"velocity", "move"}},
  {Stage::Collision,  "collision",  find_pairs,             {"position", "move", "alive"},  {"pairs"}},
  {Stage::Resolution, "resolution", resolve_pairs,          {"pairs", "move", "velocity"},  {"position", "velocity", "contacts"}},
  {Stage::Logic,      "damage",     on_state<deal_damage>,  {"contacts", "hp"},             {"hp", "alive"}},
  {Stage::Animation,  "animation",  on_state<animate>,      {"ai-state", "alive"},          {"animation"}},
  {Stage::Cleanup,    "cleanup",    on_state<clean_up>,     {"alive"},                      {}},
}};
// clang-format on

std::vector<std::string> to_strings(const DataNames& names) {
  return {names.begin(), std::find(names.begin(), names.end(), std::string_view{})};
}

// Bodies that it spawns are not visited until the next tick. It may move the list, so that is indexed afresh.
void run_added(const SystemDef& system, World& world, State& state) {
  const std::size_t count = state.bodies.movers.admitted;
  if (system.run) system.run(world);
  if (!system.each) return;
  for (Ref ref = 0; ref < count; ++ref) {
    state.report_deaths();
    const Body& body = state.bodies[ref];
    if (body.dead) continue;
    state.emit_update(body, system.name);
    system.each(world, state.bodies.id(body));
  }
}

}  // namespace

template <class BuiltIn, class Added>
void Pipeline::in_order(BuiltIn built_in, Added added) const {
  auto next = added_.begin();
  for (const BuiltInSystem& system : built_in_systems) {
    for (; next != added_.end() && ((*next)->stage < system.stage || system.stage == Stage::Cleanup); ++next)
      added(**next);
    built_in(system);
  }
}

void Pipeline::add(SystemDef system) {
  check_range("stage", static_cast<int>(system.stage), 0, static_cast<int>(Stage::Cleanup));
  if (system.name.empty()) throw std::invalid_argument("a system needs a name");
  if (!system.run && !system.each)
    throw std::invalid_argument("the system '" + system.name + "' needs `run` or `each`");
  const auto refuse_namesake = [&](const auto& other) {
    if (other.name == system.name) throw std::invalid_argument("there is a system named '" + system.name + "' already");
  };
  in_order(refuse_namesake, refuse_namesake);
  const auto place = std::ranges::upper_bound(added_, system.stage, {}, [](const auto& other) { return other->stage; });
  added_.insert(place, std::make_unique<SystemDef>(std::move(system)));
}

// Newcomers are put in order before each system, but for the first, which may bring more of them.
void Pipeline::run(World& world, Machinery& machinery) const {
  State& state = machinery.state;
  const auto finish = [&] {
    state.report_deaths();
    state.admit_newcomers();
    if constexpr (!assertions_enabled) return;
    assert_valid(state);
    machinery.space.assert_valid(state);
  };
  in_order(
      [&](const BuiltInSystem& system) {
        system.run(machinery);
        finish();
      },
      [&](const SystemDef& system) {
        run_added(system, world, state);
        finish();
      });
}

std::vector<Declaration> Pipeline::declarations() const {
  std::vector<Declaration> all;
  in_order(
      [&](const BuiltInSystem& s) { all.push_back({std::string(s.name), to_strings(s.reads), to_strings(s.writes)}); },
      [&](const SystemDef& s) { all.push_back({s.name, s.reads, s.writes}); });
  return all;
}

}  // namespace tickcheck::reference::core
