// Sequences of calls to a Game: frames of any length under every policy, with pauses, rewinds, snapshots and a
// recording.
#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "targets/script.hpp"
#include "targets/targets.hpp"
#include "tickcheck/reference/game.hpp"

namespace tickcheck::fuzz {
namespace {

// Rates, caps and scales are kept to where a frame is some dozens of steps.
reference::GameDef game_settings(Script& script) {
  const auto policies = reference::loop_policies();
  return {.world = {.tick_hz = script.one_of({60.0, 59.94, 50.0, 0.1, 100.0 / 3, 97.123456789}), .gravity = {0, 100}},
          .loop = {policies[script.byte() % policies.size()], script.one_of({250.0, 50.0, 0.001, 0.0}),
                   script.one_of({0.0, 60.0, 144.0, 0.0, 0.0, -1.0})},
          .drawing = script.one_of({reference::Drawing::Interpolate, reference::Drawing::Extrapolate}),
          .history_ticks = script.one_of<std::size_t>({0, 1, 8}),
          .record = script.flag()};
}

class GameSession {
 public:
  GameSession(Script& script, const reference::GameDef& def) : script_(script), def_(def), game_(def) {
    game_.before_tick([this](reference::Game&) { presses_ -= button_.take_press() ? 1 : 0; });
    game_.after_tick([this](reference::Game&) { ++ticks_run_; });
  }

  void run() {
    using S = GameSession;
    for (int calls = 0; calls < 100 && ticks_run_ < 300 && !script_.is_over(); ++calls) {
      (this->*script_.one_of<void (S::*)()>({&S::frame, &S::frame, &S::frame, &S::submit, &S::submit, &S::control,
                                             &S::press, &S::rewind, &S::save, &S::restore, &S::record}))();
    }
  }

 private:
  reference::FramePlan any_frame() {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const double ordinary_ms = script_.byte() / 4.0;
    if (script_.below(4) == 0) {
      clock_.sleep(std::chrono::microseconds(std::lround(ordinary_ms * 1000)));
      return game_.frame(clock_);
    }
    const double tick_ms = 1000 / def_.world.tick_hz;
    return game_.frame(reference::Milliseconds(
        script_.one_of({ordinary_ms, ordinary_ms, tick_ms, tick_ms * 3, -1.0, 1e-9, 1e300, infinity, std::nan("")})));
  }

  void frame() {
    const std::int64_t before = ticks_run_;
    const std::int64_t tick = game_.world().tick();
    const reference::FramePlan plan = any_frame();
    expect(plan.steps == ticks_run_ - before && game_.world().tick() == tick + plan.steps, "wrong-steps",
           "a frame ran other steps than it says");
    const double most = std::floor(def_.loop.max_frame_ms * def_.world.tick_hz / 1000 * game_.loop().time_scale()) + 2;
    const bool bounded = def_.loop.policy->name() == "accumulator" && !game_.loop().paused();
    expect(!bounded || static_cast<double>(plan.steps) <= most, "unbounded-steps", "a frame ran steps beyond its cap");
    expect(!game_.loop().paused() || plan.steps <= single_steps_, "steps-in-pause", "a paused frame ran a step");
    const double alpha = game_.loop().alpha().value_or(0);
    expect(alpha >= 0 && alpha < 1 && plan.dropped.count() >= 0, "wrong-alpha",
           "alpha or the dropped time is out of range");
    expect(presses_ >= 0, "press-repeated", "a press was taken twice");
    for (const reference::BodyId id : game_.world().movers()) {
      expect(std::isfinite(game_.drawn(id).centre().x), "wrong-drawing", "a body is drawn nowhere");
    }
  }

  void submit() {
    const std::vector<reference::BodyId> ids = game_.world().bodies();
    if (ids.size() > 8) return;
    const bool by_id = !ids.empty() && script_.flag();
    const reference::Input input =
        script_.input(by_id ? reference::Target(ids[script_.byte() % ids.size()]) : script_.key());
    const bool bad = script_.take_spoilt();
    try {
      input.body && !bad && input.body->key == 0 && script_.flag() ? void(game_.world().spawn(*input.body))
                                                                   : game_.submit(input);
      expect(!bad, "bad-value-taken", "an input outside the limits was accepted");
    } catch (const std::invalid_argument& error) {
      if (!bad) throw Failure("good-value-refused", error.what());
    }
  }

  void control() {
    reference::Loop& loop = game_.loop();
    switch (script_.below(4)) {
      case 0: return loop.set_paused(script_.flag());
      case 1: ++single_steps_; return loop.single_step();
      case 2: return game_.step();
      default:
        const double before = loop.time_scale();
        const double scale = script_.one_of({1.0, 0.0, 0.5, 1e-9, 4.0, -1.0, std::nan("")});
        try {
          loop.set_time_scale(scale);
        } catch (const std::invalid_argument&) {
          expect(!(scale >= 0), "good-value-refused", "a good time scale was refused");
        }
        expect(loop.time_scale() == (scale >= 0 ? scale : before), "scale-lost", "the time scale is not what was set");
    }
  }

  void press() {
    const bool down = script_.flag();
    presses_ += down && !button_.held() ? 1 : 0;
    button_.sample(down);
  }

  void rewind() {
    const std::int64_t tick = game_.world().tick();
    const auto wanted = script_.one_of<std::int64_t>({1, 2, 5, 0, -1, INT64_MAX, INT64_MIN});
    const std::int64_t gone = game_.rewind(wanted);
    const auto most = std::clamp<std::int64_t>(wanted, 0, static_cast<std::int64_t>(def_.history_ticks));
    expect(gone >= 0 && gone <= most && game_.world().tick() == tick - gone, "wrong-rewind", "a rewind went too far");
  }

  void save() { saved_ = game_.snapshot(); }

  void restore() {
    if (saved_.empty()) return;
    game_.restore(saved_);
    expect(game_.snapshot() == saved_, "restored-bytes", "a restored game has another snapshot");
    recording_from_ = game_.world().tick();
  }

  void record() {
    try {
      const reference::Recording recording = game_.recording();
      expect(def_.record && std::ssize(recording.ticks) == game_.world().tick() - recording_from_, "wrong-recording",
             "the recording has other ticks than the game has run");
    } catch (const std::logic_error& error) {
      if (def_.record) throw Failure("no-recording", error.what());
    }
  }

  Script& script_;
  reference::GameDef def_;
  reference::Game game_;
  reference::ManualClock clock_;
  reference::Button button_;
  reference::Bytes saved_;
  std::int64_t ticks_run_ = 0;
  std::int64_t recording_from_ = 0;
  std::int64_t single_steps_ = 0;
  int presses_ = 0;
};

class GameTarget final : public Target {
 public:
  std::vector<std::string> examples() const override { return example_scripts(); }

 private:
  Outcome run(std::string_view input, Guide& /*guide*/) override {
    Script script(input);
    const reference::GameDef def = game_settings(script);
    if (def.loop.max_frame_ms > 0 && def.loop.refresh_hz >= 0) {
      GameSession(script, def).run();
      return {.status = CaseStatus::Exercised};
    }
    try {
      const reference::Game game(def);
    } catch (const std::invalid_argument&) {
      return {.status = CaseStatus::Ran};
    }
    throw Failure("bad-value-taken", "a game was made with a setting outside the limits");
  }
};

}  // namespace

std::unique_ptr<Target> make_game_target() { return std::make_unique<GameTarget>(); }

}  // namespace tickcheck::fuzz
