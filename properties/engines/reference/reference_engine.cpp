#include "engines/reference/reference_engine.hpp"

#include <charconv>
#include <string>
#include <utility>

#include "engines/reference/simulation.hpp"
#include "model/features.hpp"

namespace tickcheck {
namespace {

// px. The cap must not vary from scenario to scenario, or a body would move otherwise alone than in company.
constexpr double speed_cap_thinnest = 2;

int thread_count(const std::string& text) {
  int count = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data(), end, count).ptr == end && count >= 1 && count <= reference::limits::max_threads)
    return count;
  throw InputError("engine reference, option threads: '" + text + "' is not a whole number from 1 to " +
                   std::to_string(reference::limits::max_threads));
}

reference::GameDef reference_settings(const Options& options) {
  using reference::Broadphase;
  using reference::Collision;
  const auto is = [&](const char* option, const char* value) { return options.at(option) == value; };
  reference::GameDef def{.loop = {.policy = reference::loop_policy(options.at("loop"))}};
  if (is("collision", "substep")) def.world.collision = Collision::Substep;
  if (is("collision", "speed-cap")) {
    def.world.collision = Collision::SpeedCap;
    def.world.thinnest_solid = speed_cap_thinnest;
  }
  if (is("broadphase", "quadtree")) def.world.broadphase = Broadphase::Quadtree;
  if (is("broadphase", "brute")) def.world.broadphase = Broadphase::Brute;
  if (is("render", "extrapolate")) def.drawing = reference::Drawing::Extrapolate;
  def.world.update_events = is("updates", "on");
  def.world.threads = thread_count(options.at("threads"));
  return def;
}

Limits reference_limits(const reference::WorldDef& world) {
  Limits limits{.max_speed = 1e6, .min_size = 1.0 / 256, .max_coordinate = 1e6};
  if (world.collision == reference::Collision::Substep) {
    limits.max_speed = 20'000;
    limits.min_size = 1;
  }
  if (world.collision == reference::Collision::SpeedCap) limits.min_size = world.thinnest_solid;
  return limits;
}

// A policy that runs whole ticks claims an exact clock, and time-accounting says whether that is so.
ClockKind clock_kind_of(std::string_view policy) {
  if (policy == "lockstep") return ClockKind::CatchUp;
  return policy.ends_with("variable-step") ? ClockKind::Variable : ClockKind::Exact;
}

class ReferenceEngine final : public LinkedEngine {
 public:
  ReferenceEngine(ReferenceGame game, Options options) : game_(std::move(game)), options_(std::move(options)) {}

  Greeting greeting() const override {
    const reference::GameDef& settings = game_.settings;
    const bool extrapolates = settings.drawing == reference::Drawing::Extrapolate;
    Greeting greeting{.name = game_.name,
                      .features = all_features(),
                      .tolerance = 0.001,
                      .limits = reference_limits(settings.world),
                      .clock = clock_kind_of(settings.loop.policy->name()),
                      .render = extrapolates ? RenderKind::Extrapolate : RenderKind::Interpolate};
    greeting.features.set(Feature::Render, settings.loop.policy->draws_between_ticks());
    // A variable clock runs one tick in every frame, and a paused frame runs none.
    greeting.features.set(Feature::TimeControl, greeting.clock != ClockKind::Variable);
    if (game_.amend_greeting) game_.amend_greeting(greeting);
    return greeting;
  }

  Options options() const override { return options_; }

  std::unique_ptr<Simulation> create(const Scenario& scenario) override {
    return simulate_in_reference(scenario, game_);
  }

 private:
  ReferenceGame game_;
  Options options_;
};

OptionSpec loop_option() {
  OptionSpec option{"loop", "accumulator", {}, "how frames become steps"};
  for (const auto& policy : reference::loop_policies()) option.values.emplace_back(policy->name());
  return option;
}

}  // namespace

EngineEntry reference_engine() {
  return {.name = "reference",
          .summary = "our own engine, built to hold every property",
          .options = {{"collision", "swept", {"swept", "substep", "speed-cap"}, "how tunneling is prevented"},
                      {"broadphase", "grid", {"grid", "quadtree", "brute"}, "how near pairs are found"},
                      {"threads", "1", {}, "how many share the step of a large world, from 1 to 64"},
                      loop_option(),
                      {"render", "interpolate", {"interpolate", "extrapolate"}, "where a body is drawn between ticks"},
                      {"updates", "on", {"on", "off"}, "report each system's work on each body as an event"}},
          .make = [](const Options& options) {
            return std::make_unique<ReferenceEngine>(ReferenceGame{"reference", reference_settings(options)}, options);
          }};
}

std::unique_ptr<Engine> make_engine(ReferenceGame game) {
  return std::make_unique<ReferenceEngine>(std::move(game), Options{});
}

}  // namespace tickcheck
