// A world's settings and steps.
#include "tickcheck/reference/world.hpp"

#include <algorithm>
#include <utility>

#include "api/impl.hpp"
#include "world/definitions.hpp"

namespace tickcheck::reference {

World::World(const WorldDef& def) : impl_(std::make_unique<Impl>(def)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

const WorldDef& World::def() const { return impl_->state.def; }

void World::set_gravity(Vec2 gravity) {
  core::check_vector("gravity", gravity, limits::max_gravity);
  impl_->state.set_gravity(gravity);
}

void World::set_group_rate(int group, double rate) {
  core::check_range("group", group, 0, limits::groups - 1);
  core::check_range("rate", rate, 0, limits::max_time_rate);
  impl_->state.group_rates[group] = core::to_fixed(rate);
}

double World::group_rate(int group) const {
  core::check_range("group", group, 0, limits::groups - 1);
  return core::to_double(impl_->state.group_rates[group]);
}

void World::submit(const Input& input) { impl_->state.queue(input); }

void World::step() { impl_->step(*this, impl_->state.tick_length); }

void World::step(std::chrono::nanoseconds length) {
  core::check_range("a step's length in seconds", std::chrono::duration<double>(length).count(), 0,
                    limits::max_step_seconds);
  impl_->step(*this, core::Seconds::of_nanoseconds(length.count()));
}

// If a game's system throws, the rest of the step is not run, and the world can still be used.
void World::Impl::step(World& world, core::Seconds length) {
  require_between_steps("step");
  state.events.clear();
  state.step_length = length;
  state.tick = std::min(state.tick + 1, core::last_tick);
  state.stepping = true;
  try {
    pipeline.run(world, *this);
  } catch (...) {
    state.stepping = false;
    throw;
  }
  state.stepping = false;
}

std::int64_t World::tick() const { return impl_->state.tick; }
double World::step_seconds() const { return impl_->state.step_length.to_double(); }
std::span<const Event> World::events() const { return impl_->state.events; }

void World::add_system(SystemDef system) {
  impl_->require_between_steps("add_system");
  impl_->pipeline.add(std::move(system));
}

LagReport World::lag_report() const { return core::report_lag(impl_->pipeline.declarations(), def().tick_hz); }

}  // namespace tickcheck::reference
