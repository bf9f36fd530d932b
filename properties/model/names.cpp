#include "model/names.hpp"

namespace tickcheck {

template <>
std::span<const std::string_view> names_of<Feature>() {
  static constexpr std::string_view names[] = {
      "loop",      "pairs",  "gravity", "kill",       "mass",           "damage",    "events",       "kinematic",
      "materials", "layers", "sensors", "one-way",    "teleport",       "spawn",     "frame-inputs", "time-control",
      "rollback",  "render", "ai",      "local-time", "changing-walls", "characters"};
  return names;
}

template <>
std::span<const std::string_view> names_of<Kind>() {
  static constexpr std::string_view names[] = {"static", "dynamic", "kinematic"};
  return names;
}

template <>
std::span<const std::string_view> names_of<Action>() {
  static constexpr std::string_view names[] = {"velocity", "impulse", "kill", "teleport", "spawn"};
  return names;
}

template <>
std::span<const std::string_view> names_of<EventType>() {
  static constexpr std::string_view names[] = {"contact", "damage",  "enter",        "exit",
                                               "died",    "crushed", "out-of-range", "update"};
  return names;
}

template <>
std::span<const std::string_view> names_of<ClockKind>() {
  static constexpr std::string_view names[] = {"exact", "smoothed", "catch-up", "variable"};
  return names;
}

template <>
std::span<const std::string_view> names_of<RenderKind>() {
  static constexpr std::string_view names[] = {"interpolate", "extrapolate"};
  return names;
}

template <>
std::span<const std::string_view> names_of<Verdict>() {
  static constexpr std::string_view names[] = {"pass", "fail", "skipped", "inconclusive"};
  return names;
}

}  // namespace tickcheck
