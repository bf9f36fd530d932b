#include "engines/libraries/adapter.hpp"

#include <unordered_map>
#include <utility>
#include <vector>

namespace tickcheck::rigid_body {
namespace {

class RigidSimulation final : public Simulation {
 public:
  RigidSimulation(const Scenario& scenario, const Options& options, const MakeWorld& make_world)
      : world_(make_world(scenario, options, touches_)) {
    for (const Body& body : scenario.bodies) add(body);
  }

  void apply(const Input& input) override {
    if (input.action == Action::Spawn) return add(*input.body);
    const auto found = living_.find(input.id);
    if (found == living_.end()) return;
    Member& member = *found->second;
    if (input.action == Action::Kill) return destroy(member);
    if (input.action == Action::Teleport) return member.set_centre(input.value + member.spec().box.size * 0.5);
    if (member.is_static()) return;
    member.set_velocity(input.action == Action::Impulse ? member.velocity() + input.value : input.value);
  }

  void step() override {
    world_->step();
    touches_.finish_step();
  }

  void read(Tick& tick) override {
    for (const Member* mover : movers_) {
      tick.bodies.push_back({mover->spec().id, mover->centre() - mover->spec().box.size * 0.5, mover->velocity()});
    }
    tick.events = touches_.events();
  }

 private:
  void add(const Body& spec) {
    Member& member = *(living_[spec.id] = world_->add(spec));
    if (member.is_static()) return;
    member.set_velocity(spec.velocity);
    movers_.push_back(&member);
  }

  void destroy(const Member& member) {
    const BodyId id = member.spec().id;
    touches_.note_death(id);
    std::erase(movers_, &member);
    living_.erase(id);
  }

  Touches touches_;
  std::unique_ptr<World> world_;
  std::unordered_map<BodyId, std::unique_ptr<Member>> living_;
  std::vector<const Member*> movers_;  // in creation order
};

class RigidEngine final : public LinkedEngine {
 public:
  RigidEngine(Greeting greeting, Options options, MakeWorld make_world)
      : greeting_(std::move(greeting)), options_(std::move(options)), make_world_(std::move(make_world)) {}

  Greeting greeting() const override { return greeting_; }
  Options options() const override { return options_; }
  std::unique_ptr<Simulation> create(const Scenario& scenario) override {
    return std::make_unique<RigidSimulation>(scenario, options_, make_world_);
  }

 private:
  Greeting greeting_;
  Options options_;
  MakeWorld make_world_;
};

}  // namespace

Features usual_features() {
  using enum Feature;
  return {Pairs, Gravity, Kill, Mass, Events, Materials, Layers, Sensors, Teleport, Spawn, ChangingWalls};
}

std::unique_ptr<Engine> make_engine(Greeting greeting, Options options, MakeWorld make_world) {
  return std::make_unique<RigidEngine>(std::move(greeting), std::move(options), std::move(make_world));
}

}  // namespace tickcheck::rigid_body
