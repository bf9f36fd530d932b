#include "tickcheck/reference/game.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "tickcheck/reference/history.hpp"
#include "time/game_snapshot.hpp"
#include "time/recorder.hpp"

namespace tickcheck::reference {
namespace {

using StepLength = std::optional<std::chrono::nanoseconds>;

StepLength world_step_length(const FramePlan& plan) {
  if (!plan.step_length) return std::nullopt;
  const Milliseconds longest(limits::max_step_seconds * 1000);
  return std::chrono::round<std::chrono::nanoseconds>(std::min(*plan.step_length, longest));
}

// Refuses a second entry, and lets go also when a callback throws.
class Ticking {
 public:
  explicit Ticking(bool& flag) : flag_(flag) {
    if (std::exchange(flag_, true)) throw std::logic_error("Game::frame and Game::step may not be called in a tick");
  }
  Ticking(const Ticking&) = delete;
  Ticking& operator=(const Ticking&) = delete;
  ~Ticking() { flag_ = false; }

 private:
  bool& flag_;
};

}  // namespace

struct Game::Impl {
  explicit Impl(const GameDef& def) : world(def.world), loop(def.world.tick_hz, def.loop), drawing(def.drawing) {
    if (def.history_ticks > 0) history.emplace(def.history_ticks);
    if (def.record) recorder.emplace(def.loop);
  }

  void tick(Game& game, StepLength length) {
    if (history && !history->oldest_tick()) keep();
    if (before_tick) before_tick(game);
    if (recorder) recorder->begin_tick(world, length);
    length ? world.step(*length) : world.step();
    if (after_tick) after_tick(game);
    if (history) keep();
  }

  void keep() {
    history->keep(world);
    if (recorder) recorder->mark(world);
  }

  World world;
  Loop loop;
  Drawing drawing;
  std::optional<History> history;
  std::optional<Recorder> recorder;
  std::function<void(Game&)> before_tick;
  std::function<void(Game&)> after_tick;
  bool ticking = false;
};

Game::Game(const GameDef& def) : impl_(std::make_unique<Impl>(def)) {}
Game::Game(Game&&) noexcept = default;
Game& Game::operator=(Game&&) noexcept = default;
Game::~Game() = default;

World& Game::world() { return impl_->world; }
const World& Game::world() const { return impl_->world; }
Loop& Game::loop() { return impl_->loop; }
const Loop& Game::loop() const { return impl_->loop; }

void Game::submit(const Input& input) {
  if (!impl_->recorder) return world().submit(input);
  validate(input);
  world().submit(impl_->recorder->add_input(world(), input));
}

void Game::before_tick(std::function<void(Game&)> call) { impl_->before_tick = std::move(call); }
void Game::after_tick(std::function<void(Game&)> call) { impl_->after_tick = std::move(call); }

FramePlan Game::frame(Milliseconds elapsed) {
  const Ticking ticking(impl_->ticking);
  if (impl_->recorder) impl_->recorder->add_frame({elapsed.count(), loop().paused() ? 0 : loop().time_scale()});
  const FramePlan plan = loop().advance(elapsed);
  for (std::int64_t step = 0; step < plan.steps; ++step) impl_->tick(*this, world_step_length(plan));
  return plan;
}

void Game::step() {
  const Ticking ticking(impl_->ticking);
  impl_->tick(*this, std::nullopt);
}

Box Game::drawn(BodyId id) const {
  const BodyState body = world().body(id);
  const std::optional<double> alpha = loop().alpha();
  return alpha ? drawn_box(body, *alpha, impl_->drawing) : body.box;
}

std::int64_t Game::rewind(std::int64_t ticks) {
  const std::int64_t from = world().tick();
  if (ticks <= 0 || !impl_->history || !impl_->history->rewind(world(), from - ticks)) return 0;
  if (impl_->recorder) impl_->recorder->rewind(world());
  return from - world().tick();
}

Bytes Game::snapshot() const { return pack_game(loop(), world().snapshot()); }

void Game::restore(std::span<const std::byte> snapshot) {
  UnpackedGame unpacked = unpack_game(snapshot, loop());
  world().restore(unpacked.world);
  impl_->loop = std::move(unpacked.loop);
  if (impl_->history) impl_->history->clear();
  if (impl_->recorder) impl_->recorder.emplace(loop().def());
}

Recording Game::recording() const {
  if (!impl_->recorder) throw std::logic_error("nothing was recorded: set GameDef::record");
  return impl_->recorder->finish(world());
}

}  // namespace tickcheck::reference
