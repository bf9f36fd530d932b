// The settings that the adapters of rigid-body libraries share, so that the libraries can be compared.
#pragma once

#include <algorithm>
#include <cmath>

#include <string>
#include <utility>

#include "engines/host/entry.hpp"

namespace tickcheck::rigid_body {

inline constexpr double pixels_per_metre = 32;
// The manuals advise against anything smaller than 0.1 m.
inline constexpr double smallest_advised_size_px = 0.1 * pixels_per_metre;
// Further out, a float no longer holds a thousandth of a pixel.
inline constexpr double float_range_px = 10'000;
inline constexpr double double_range_px = 1'000'000;

inline Vec2 to_metres(Vec2 pixels) { return pixels * (1 / pixels_per_metre); }
inline Vec2 to_pixels(Vec2 metres) { return metres * pixels_per_metre; }
inline Vec2 centre_of(const Box& box) { return box.position + box.size * 0.5; }

// For a 3D library. The box is deeper than it is long, so the least overlap of two is never along z.
inline double depth_m(const Box& box) { return (box.size.x + box.size.y) / pixels_per_metre; }

inline bool layers_meet(const Body& a, const Body& b) { return (a.layer & b.mask) != 0 && (b.layer & a.mask) != 0; }

// Box2D sweeps a bullet against other dynamic bodies, but not against other bullets. So only a body that is given a
// speed of more than half its own size a step is made one.
inline bool is_fast(const Body& body, Vec2 velocity, double step_s) {
  return std::hypot(velocity.x, velocity.y) * step_s > std::min(body.box.size.x, body.box.size.y) / 2;
}

inline OptionSpec continuous_option(std::string summary) {
  return {"continuous", "off", {"off", "on"}, std::move(summary)};
}
inline bool is_continuous(const Options& options) { return options.at("continuous") == "on"; }

}  // namespace tickcheck::rigid_body
