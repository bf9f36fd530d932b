// Makes an engine of a rigid-body library. An adapter supplies a World and its Members, and the rest is here.
#pragma once

#include <functional>
#include <memory>

#include "engines/libraries/touches.hpp"
#include "tickcheck/engine.hpp"

namespace tickcheck::rigid_body {

// One body, in pixels. Destroying it takes it out of its world, which outlives it.
class Member {
 public:
  explicit Member(const Body& spec) : spec_(spec) {}
  Member(const Member&) = delete;
  Member& operator=(const Member&) = delete;
  virtual ~Member() = default;

  const Body& spec() const { return spec_; }
  bool is_static() const { return spec_.kind == Kind::Static; }

  virtual void set_centre(Vec2 centre) = 0;
  // These three are never called for a static body.
  virtual Vec2 centre() const = 0;
  virtual Vec2 velocity() const = 0;
  virtual void set_velocity(Vec2 velocity) = 0;

 private:
  Body spec_;
};

class World {
 public:
  World() = default;
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  virtual ~World() = default;

  // The body is at rest: its velocity is set next.
  virtual std::unique_ptr<Member> add(const Body& spec) = 0;
  virtual void step() = 0;
};

using MakeWorld = std::function<std::unique_ptr<World>(const Scenario&, const Options&, Touches&)>;

// None of these libraries has a loop, damage or snapshots, and their kinematic bodies know nothing of crushing.
Features usual_features();

std::unique_ptr<Engine> make_engine(Greeting greeting, Options options, MakeWorld make_world);

template <typename LibraryWorld>
std::unique_ptr<Engine> make_engine(const Greeting& greeting, const Options& options) {
  return make_engine(greeting, options, [](const Scenario& scenario, const Options& chosen, Touches& touches) {
    return std::make_unique<LibraryWorld>(scenario, chosen, touches);
  });
}

}  // namespace tickcheck::rigid_body
