// Turns what the pairs went through into events, and into what the world remembers: contacts, sensors and crushes.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "collision/respond/outcome.hpp"

namespace tickcheck::reference::core {

class Reporter {
 public:
  // The outcomes are sorted.
  void report(State& state, std::span<const Outcome> outcomes);

 private:
  struct Notice {
    Moment when = 0;
    EventType type = EventType::Contact;
    Ref body = 0;
    Ref other = 0;
    std::uint32_t outcome = none;  // for a contact

    auto operator<=>(const Notice&) const = default;
  };

  void update_contacts(State& state);
  void end_contacts(const State& state);
  void emit(State& state, const Notice& notice) const;
  void update_sensors(State& state);
  void note_sensor(const State& state, PairKey both, EventType type, Moment when);
  void update_crushes(State& state);

  std::span<const Outcome> outcomes_;
  bool any_sensed_ = false;
  bool any_push_ = false;
  std::vector<Notice> notices_;
  std::vector<std::uint32_t> begun_storage_;
  std::vector<PairKey> before_;
  std::vector<std::uint8_t> crushed_before_;  // of each mover
};

}  // namespace tickcheck::reference::core
