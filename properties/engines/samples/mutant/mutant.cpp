#include "engines/samples/mutant/mutant.hpp"

#include "engines/samples/mutant/timer.hpp"
#include "engines/samples/mutant/world.hpp"
#include "model/features.hpp"

namespace tickcheck {
namespace mutant {
namespace {

class Loop final : public Simulation {
 public:
  Loop(const Scenario& scenario, Fault fault, Leftovers& leftovers)
      : leftovers_(leftovers),
        world_{fault, scenario.gravity, 1 / scenario.tick_hz},
        timer_(scenario, fault, fault == Fault::AccumulatorOutlivesWorld ? leftovers.steps_owed : 0) {
    for (const Body& body : scenario.bodies) world_.add(body);
    if (world_.has(Fault::ContactsOutliveWorld)) world_.contacts = leftovers.contacts;
  }

  ~Loop() override {
    leftovers_.contacts = std::move(world_.contacts);
    leftovers_.steps_owed = timer_.steps_owed();
  }

  void apply(const Input& input) override { inputs_.emplace_back(&input, input); }
  void press(const Input& input) override { presses_.emplace_back(&input, input); }
  void step() override { take_step({.frame_s = world_.step_s}); }
  std::any save() override { return world_; }
  void restore(const std::any& snapshot) override { restore_world(world_, std::any_cast<World>(snapshot)); }

  void read(Tick& tick) override {
    for (const Piece& piece : world_.pieces) {
      if (piece.is(Kind::Static)) continue;
      tick.bodies.push_back({piece.id, piece.box.position + drift_of(world_, piece), piece.velocity, piece.hp,
                             std::string(piece.state), std::string(piece.animation)});
    }
    tick.events = world_.events;
  }

  Frame frame(FrameTime time, Ticker& ticker) override {
    const double owed_before = timer_.steps_owed();
    const int steps = timer_.advance(time);
    const double frame_s = (steps + timer_.steps_owed() - owed_before) * world_.step_s;
    const bool reads_ahead = world_.has(Fault::InputsAtFrameStart);
    for (int read = 0; reads_ahead && read < steps; ++read) ticker.begin_tick();
    for (int taken = 0; taken < steps; ++taken) {
      if (!reads_ahead) ticker.begin_tick();
      take_step({taken + 1, steps, frame_s});
      ticker.end_tick();
    }
    if (steps == 0 && world_.has(Fault::PressLostInEmptyFrame)) presses_.clear();
    if (steps == 0 && world_.has(Fault::EmptyFrameEndsContacts)) world_.contacts.clear();
    return draw(steps);
  }

 private:
  // The address is the input's place in the scenario's list, by which presses and a tick's own inputs are merged.
  using Queued = std::pair<const Input*, Input>;

  void take_step(FramePlace place) {
    step_world(world_, admit_inputs(world_, due_inputs()), place, leftovers_);
    count_step(world_);
    inputs_.clear();
    if (!world_.has(Fault::PressRepeats) || place.step == place.steps) presses_.clear();
  }

  std::vector<Input> due_inputs() const {
    std::vector<Queued> queue = inputs_;
    queue.insert(queue.end(), presses_.begin(), presses_.end());
    if (!presses_.empty()) std::ranges::stable_sort(queue, {}, &Queued::first);
    std::vector<Input> due;
    due.reserve(queue.size());
    for (const Queued& queued : queue) due.push_back(queued.second);
    return due;
  }

  Frame draw(int steps) {
    Frame frame{.alpha = timer_.steps_owed()};
    if (world_.has(Fault::AlphaInHalves)) frame.alpha = *frame.alpha < 0.5 ? 0 : 0.5;
    double blend = world_.has(Fault::AlphaBackwards) ? 1 - *frame.alpha : *frame.alpha;
    if (steps == 0 && world_.has(Fault::EmptyFrameUnblended)) blend = 1;
    for (Piece& piece : world_.pieces) {
      if (piece.is(Kind::Static)) continue;
      if (world_.has(Fault::RestingBodyNotDrawn) && piece.box.position == piece.drawn_from) continue;
      const Vec2 drawn = piece.drawn_from + (piece.box.position - piece.drawn_from) * blend;
      frame.render.push_back({piece.id, drawn});
      if (world_.has(Fault::DrawingWritesBack)) piece.box.position = drawn;
    }
    return frame;
  }

  Leftovers& leftovers_;
  World world_;
  Timer timer_;
  std::vector<Queued> inputs_;
  std::vector<Queued> presses_;
};

Fault fault_named(const std::string& name) {
  if (name == "none") return Fault::None;
  for (const std::span<const FaultInfo> faults : {mutant_faults(), large_mutant_faults(), deep_mutant_faults()}) {
    if (const auto info = std::ranges::find(faults, name, &FaultInfo::name); info != faults.end()) return info->fault;
  }
  throw InputError("the mutant engine has no fault named `" + name + "`; `tickcheck list` shows those that it has");
}

class MutantEngine final : public LinkedEngine {
 public:
  explicit MutantEngine(Options options) : options_(std::move(options)), fault_(fault_named(options_.at("fault"))) {}

  Greeting greeting() const override {
    Greeting greeting{.name = "mutant", .features = all_features()};
    greeting.features.set(Feature::Characters, false);
    return greeting;
  }
  Options options() const override { return options_; }
  std::unique_ptr<Simulation> create(const Scenario& scenario) override {
    return std::make_unique<Loop>(scenario, fault_, leftovers_);
  }

 private:
  Options options_;
  Fault fault_;
  Leftovers leftovers_;
};

}  // namespace
}  // namespace mutant

EngineEntry mutant_entry() {
  return {"mutant",
          "a small correct engine, with planted faults to switch on",
          {{"fault", "none", {}, "the name of the one fault to switch on"}},
          [](const Options& options) { return std::make_unique<mutant::MutantEngine>(options); }};
}

}  // namespace tickcheck
