// The choices that hold for a whole case: which features it uses, and how its numbers look. This is swarm testing:
// leaving most features out
// of each case finds more than putting all in every one, since features hide each other's faults.
#pragma once

#include "support/dice.hpp"
#include "tickcheck/greeting.hpp"

namespace tickcheck {

class CaseConfig {
 public:
  // The settings come from `base`, if there is one.
  CaseConfig(Dice& dice, const Greeting& engine, const Scenario* base);

  Dice& dice() const { return dice_; }
  const Greeting& engine() const { return engine_; }
  bool uses(Feature feature) const { return features_.has(feature); }
  // A scenario with this case's settings, and nothing in it.
  const Scenario& settings() const { return settings_; }
  Vec2 origin() const { return origin_; }
  double tolerance() const { return engine_.tolerance; }

  // Most of what bodies do in contact needs gravity along an axis. Call this before `settings` is copied.
  void favour_gravity();

  // Whether sums of this case's numbers are exact, even in floats, so that faces can touch exactly.
  bool is_exact() const { return exact_; }
  // From here on, they are.
  void make_exact();

  double snap(double px) const;
  // A length of at least `px`, which a box of this engine can have.
  double side(double px) const;
  double body_size() const;
  double thickness() const;
  // Up to `most` px; often 0, where that is exact.
  double gap(double most) const;
  // How far a body goes in a tick: at any speed, at a gentle one, or just enough to be seen.
  double step() const;
  double slow_step() const;
  double visible_step() const { return 8 * engine_.tolerance; }
  Vec2 velocity(Vec2 step) const { return step * settings_.tick_hz; }
  // Along an axis, a diagonal, or anywhere.
  Vec2 any_direction(double step) const;

 private:
  void choose_features();
  void choose_settings();
  void choose_numbers();
  double step_between(double low_speed, double high_speed) const;

  Dice& dice_;
  const Greeting& engine_;
  Features features_;
  Scenario settings_;
  Vec2 origin_;
  double quantum_ = 1;  // 0 for any double
  bool exact_ = true;
  double least_size_ = 1;
  double size_scale_ = 1;
  double top_speed_ = 0;
};

}  // namespace tickcheck
