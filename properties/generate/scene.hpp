// One small situation, laid out round the origin with its action going right. It is then turned and moved into place.
#pragma once

#include "generate/case_config.hpp"
#include "model/rect.hpp"

namespace tickcheck {

// Whether the box overlaps none of the bodies that are there from the start.
bool is_free_of_bodies(const Scenario& world, const Box& box);

class Scene {
 public:
  Scene(CaseConfig& config, BodyId first_id) : config_(config), next_id_(first_id) {}

  CaseConfig& config() const { return config_; }
  Dice& dice() const { return config_.dice(); }
  bool can(Feature feature) const { return config_.engine().has(feature); }
  Vec2 any_size() const;

  // The reference is good until the next body is added. `step` is px in a tick.
  Body& mover(Vec2 position, Vec2 size, Vec2 step = {});
  Body& wall(Vec2 position, Vec2 size);
  // A wall with its left face at x, that extends `half_length` px up and down from y = 0.
  Body& barrier(double x, double half_length);
  // Four walls, with the inside from the origin to `inside`.
  void room(Vec2 inside);
  void input(const Input& input) { world_.inputs.push_back(input); }
  std::vector<Body>& bodies() { return world_.bodies; }
  Body& body(BodyId id) { return world_.bodies[id - world_.bodies.front().id]; }
  bool is_free(const Box& box) const { return is_free_of_bodies(world_, box); }

  // The action needs this many ticks, after a wait of that many.
  void lasts(double ticks, int wait = 0);
  // Only left and right may be swapped: down has to stay down.
  void keep_upright() { upright_ = true; }
  // Down is to be where gravity pulls, and faces are to touch exactly.
  void follow_gravity();
  // With follow_gravity: the floor becomes a ceiling.
  void turn_upside_down() { upside_down_ = true; }

  // Turns the scene at random, and adds it to the world: at the origin, or beside what is there.
  void add_to(Scenario& world);

 private:
  void turn();

  CaseConfig& config_;
  BodyId next_id_;
  Scenario world_;
  bool upright_ = false;
  bool follows_gravity_ = false;
  bool upside_down_ = false;
};

// Empty at the origin for a world with no bodies.
Rect bounds_of(const Scenario& world);

}  // namespace tickcheck
