// How fast a body may fly at a wall of a given thickness before no-tunneling fails.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tickcheck/engine.hpp"

namespace tickcheck {

inline constexpr double envelope_top_speed = 100'000;  // px/s
inline constexpr int envelope_shots = 64;              // at each speed

struct EnvelopeSettings {
  std::vector<double> thicknesses;  // px; if empty, the usual ones that the engine can be sent
  std::optional<double> body_size;  // px; by default 8, or the engine's least
  std::optional<double> tick_hz;    // by default 60, or the engine's fixed rate
  std::function<void(double thickness, double speed)> on_progress;
};

// What kept the search from going higher.
enum class SpeedBarrier { Tunneling, EngineLimits, TopOfSearch };

struct SpeedBound {
  double speed = 0;  // px/s; every speed that was tried up to it held. 0 if none did
  SpeedBarrier barrier = SpeedBarrier::TopOfSearch;
  std::string message;  // what happens just above it
};

struct EnvelopeRow {
  double thickness = 0;
  SpeedBound safe;       // no-tunneling holds
  SpeedBound uncrossed;  // a body may sink into the wall, but none ends up past its middle
  double deepest = 0;    // px that any body sank in, at the speeds that were tried up to that one
};

struct Envelope {
  Greeting engine;
  Options options;
  double body_size = 0;
  double tick_hz = 0;
  std::vector<EnvelopeRow> rows;
};

// Throws InputError if the engine cannot be sent such a body or wall, and EngineUnusable if nothing can be concluded.
Envelope measure_envelope(Engine& engine, const EnvelopeSettings& settings = {});

std::string format_envelope_text(const Envelope& envelope);
std::string format_envelope_json(const Envelope& envelope);

}  // namespace tickcheck
