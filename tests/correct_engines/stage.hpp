// The world of a correct engine, and one tick of it. A copy is a snapshot.
#pragma once

#include "correct_engines/design.hpp"

namespace tickcheck::correct {

class Stage {
 public:
  Stage(const Scenario& scenario, const Design& design);

  void tick(const std::vector<Input>& inputs, double step_s);

  const Actors& actors() const { return actors_; }
  const std::vector<Event>& events() const { return events_; }

 private:
  Actor* find(BodyId id);
  void add(const Body& body);
  void remove(BodyId id);
  void act(const Input& input);
  void think(Actor& actor);
  void plan_move(Actor& actor, double step_s);
  void accelerate(Actor& actor, double step_s) const;
  Outcome move(double step_s);
  void report_crushes(const IdPairs& crushed);
  void begin_contacts(IdPairs pressed);
  void hurt(const Actor& attacker, Actor& victim);
  void sense(const Actor& visitor, const Actor& sensor);
  bool passed_through(const Actor& visitor, const Actor& sensor) const;
  void bury_dead();

  const Design* design_;
  Vec2 gravity_;
  int created_ = 0;
  Actors actors_;
  IdPairs contacts_;
  IdPairs visits_;  // the visitor, then the sensor
  IdPairs crushes_;
  std::vector<Event> events_;
};

}  // namespace tickcheck::correct
