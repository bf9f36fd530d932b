// What an engine says about itself, so that it is judged on its own terms.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>

#include "tickcheck/scenario.hpp"

namespace tickcheck {

enum class Feature {
  Loop,
  Pairs,
  Gravity,
  Kill,
  Mass,
  Damage,
  Events,
  Kinematic,
  Materials,
  Layers,
  Sensors,
  OneWay,
  Teleport,
  Spawn,
  FrameInputs,
  TimeControl,
  Rollback,
  Render,
  Ai,
  LocalTime,
  ChangingWalls,
  Characters,
};

class Features {
 public:
  constexpr Features() = default;
  constexpr Features(std::initializer_list<Feature> features) {
    for (const Feature feature : features) set(feature);
  }

  constexpr bool has(Feature feature) const { return (bits_ & bit(feature)) != 0; }
  constexpr void set(Feature feature, bool on = true) { bits_ = on ? bits_ | bit(feature) : bits_ & ~bit(feature); }
  bool operator==(const Features&) const = default;

 private:
  static constexpr std::uint64_t bit(Feature feature) { return std::uint64_t{1} << static_cast<int>(feature); }

  std::uint64_t bits_ = 0;
};

// What the engine is built for. Generating and shrinking stay inside it.
struct Limits {
  std::optional<double> max_speed{};       // px/s, throughout a run, falling included
  std::optional<double> min_speed{};       // px/s; under it the engine may stop a body by itself
  std::optional<double> min_size{};        // px
  std::optional<double> max_coordinate{};  // px from the origin
  std::optional<double> grid{};            // px; 1 for whole pixels
  std::optional<double> max_size{};        // px, of a moving body
  std::optional<int> max_movers{};
  std::optional<double> max_fall_speed{};  // px/s; a terminal velocity along gravity

  bool operator==(const Limits&) const = default;
};

// Settings of a scenario that the engine cannot vary.
struct FixedSettings {
  std::optional<double> tick_hz{};
  std::optional<double> max_frame_ms{};
  std::optional<Vec2> gravity{};

  bool operator==(const FixedSettings&) const = default;
};

enum class ClockKind { Exact, Smoothed, CatchUp, Variable };
enum class RenderKind { Interpolate, Extrapolate };

struct Greeting {
  std::string name{};
  std::string version{};  // of the engine; free text, and may be empty
  Features features{};
  double tolerance = 0.01;  // px that it may sink into or stand off from a solid, and stray from free flight
  double epsilon = 0;       // px by which two runs that should agree may differ
  Limits limits{};
  FixedSettings fixed{};
  ClockKind clock = ClockKind::Exact;
  RenderKind render = RenderKind::Interpolate;
  double step_height = 0;  // px that a body may climb, snap down or be nudged round a corner by itself
  bool damping = false;    // it brakes bodies by itself, so free flight is not judged

  bool has(Feature feature) const { return features.has(feature); }
  bool operator==(const Greeting&) const = default;
};

}  // namespace tickcheck
