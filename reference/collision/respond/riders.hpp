// A body that stands on a moving kinematic, or on one of its riders, goes along with it.
//
// A rider's velocity across gravity is relative to its platform, and any other body's is relative to the world. So the
// platform's speed comes off when a body gets on, and is added when it gets off.
#pragma once

#include <vector>

#include "collision/detect/chain.hpp"

namespace tickcheck::reference::core {

class Riders {
 public:
  explicit Riders(ContactGraph& graph) : graph_(graph) {}

  // Adds each platform's move to its riders' moves. Tells whether there were any.
  bool carry(State& state);
  // Converts the velocities of those that got on or off. The state must have the contacts of this step.
  void change_frames(State& state);

 private:
  // What the platforms under a body do. Speeds are across gravity.
  struct Ride {
    bool supported = false;
    bool aboard = false;  // it is in contact with one, and so its velocity is relative
    Fixed least_speed = 0;
    Fixed most_speed = 0;
    Fixed sinking = 0;  // the longest of their moves along gravity

    // Of several, the slowest.
    Fixed speed() const { return std::clamp<Fixed>(0, least_speed, most_speed); }
    void include(const Ride& other);
  };

  void find_rides(const State& state);
  Ride ride_on(const State& state, NodeIndex support) const;
  bool rises_from(Fixed move, const Ride& ride) const { return move * down_.sign < std::min<Fixed>(ride.sinking, 0); }
  void get_on(const State& state, Body& body, Fixed speed) const;
  void add_speed(const State& state, Body& body, Fixed speed) const;

  ContactGraph& graph_;
  Normal down_;
  Chain chain_;
  std::vector<Ride> rides_;  // of each node
};

}  // namespace tickcheck::reference::core
