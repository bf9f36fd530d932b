// The rules of `contact-response`. Each watches a run tick by tick, and tells the first thing that it can prove.
#pragma once

#include <memory>
#include <string_view>

#include "checks/contact/tracker.hpp"
#include "tickcheck/property.hpp"

namespace tickcheck {

namespace contact_situation {
inline constexpr std::string_view stop = "a body that runs into a wall";
inline constexpr std::string_view slide = "a slide along a face with no friction";
inline constexpr std::string_view leave = "a body that leaves a face";
inline constexpr std::string_view rest = "a body at rest on a floor";
inline constexpr std::string_view stack = "a stack at rest";
inline constexpr std::string_view bounce = "a fast hit between two bouncy bodies";
inline constexpr std::string_view ride = "a rider that friction holds";
inline constexpr std::string_view push = "a steady push";
}  // namespace contact_situation

class ContactRule {
 public:
  virtual ~ContactRule() = default;
  // Called once for each tick. It notes the situations that it judged in `judgement`.
  virtual std::optional<Violation> watch(const Tracker& tracker, Judgement& judgement) = 0;
};

std::unique_ptr<ContactRule> rest_rule(const Timeline& timeline);
std::unique_ptr<ContactRule> face_rule(const Timeline& timeline);
std::unique_ptr<ContactRule> bounce_rule(const Timeline& timeline);
std::unique_ptr<ContactRule> rider_rule(const Timeline& timeline);
std::unique_ptr<ContactRule> push_rule(const Timeline& timeline);

inline void note_judged(Judgement& judgement, std::string_view situation) {
  judgement.exercised = true;
  if (std::ranges::find(judgement.reached, situation) == judgement.reached.end())
    judgement.reached.push_back(situation);
}

// "wall 3" or "body 3".
std::string name_of_actor(const Timeline& timeline, int actor);

// In the tracker's present tick, between a mover and another actor.
Violation contact_violation(const Tracker& tracker, std::string_view kind, std::string message, int mover, int other,
                            double px);

}  // namespace tickcheck
