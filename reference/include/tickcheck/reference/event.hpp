// What happened in a step.
#pragma once

#include <cstdint>
#include <string_view>

#include "tickcheck/reference/body.hpp"

namespace tickcheck::reference {

enum class EventType : std::uint8_t {
  Contact,      // `body` began to press on `other`; once for a pair
  Damage,       // `body` hurt `other`
  Enter,        // `other` is the sensor
  Exit,         // likewise; not sent when either dies, or by a body that is no longer a sensor
  Died,         // by a kill or by damage; once
  Crushed,      // the kinematic `other` squeezed `body` against something; once, until it comes free
  OutOfRange,   // it went beyond limits::range
  Update,       // `system` worked on the body; only with WorldDef::update_events
  SpeedCapped,  // Collision::SpeedCap or Collision::Substep cut its move short
  Stalled,      // the step was too violent to work out in full, so the body stopped early
  ContactEnd,   // the two of a Contact have parted, or one has died; only with WorldDef::contact_end_events
};

// Who a body is, or was: the key and the tag outlive it here.
struct Identity {
  BodyId id = {};
  Key key = 0;
  std::uint64_t tag = 0;

  bool operator==(const Identity&) const = default;
};

struct Event {
  EventType type = EventType::Contact;
  Identity body = {};
  Identity other = {};           // empty when there is none
  std::string_view system = {};  // for Update; valid as long as the world

  Vec2 normal = {};  // for Contact: out of the face of `other`, so {0, -1} for a landing
  double speed = 0;  // for Contact: the px/s at which the two closed along it

  // The same thing befell the same bodies, however hard.
  bool operator==(const Event& event) const {
    return type == event.type && body == event.body && other == event.other && system == event.system;
  }
};

// One of the solids that a body is in contact with.
struct Contact {
  Identity other = {};
  Vec2 normal = {};  // out of the other's face

  bool operator==(const Contact&) const = default;
};

}  // namespace tickcheck::reference
