// What the adapters of rigid-body libraries share. They work in metres from a box's centre, and we do not.
#pragma once

#include <string>
#include <utility>

#include "engines/entry.hpp"

namespace tickcheck::rigid_body {

inline constexpr double pixels_per_metre = 32;

inline Vec2 to_metres(Vec2 pixels) { return pixels * (1 / pixels_per_metre); }
inline Vec2 to_pixels(Vec2 metres) { return metres * pixels_per_metre; }

inline Vec2 half_size_m(const Box& box) { return to_metres(box.size * 0.5); }
inline Vec2 centre_m(const Box& box) { return to_metres(box.position) + half_size_m(box); }
// The top-left corner, in pixels, of a box of `size` pixels.
inline Vec2 corner_px(Vec2 centre_in_metres, Vec2 size) { return to_pixels(centre_in_metres) - size * 0.5; }

inline bool layers_meet(const Body& a, const Body& b) { return (a.layer & b.mask) != 0 && (b.layer & a.mask) != 0; }

// Every library's continuous mode goes by this one name, so that they can be compared.
inline OptionSpec continuous_option(std::string summary) {
  return {"continuous", "off", {"off", "on"}, std::move(summary)};
}
inline bool is_continuous(const Options& options) { return options.at("continuous") == "on"; }

// An engine whose worlds are made as World(scenario, options).
template <typename World>
class Adapter final : public LinkedEngine {
 public:
  Adapter(Greeting greeting, Options options) : greeting_(std::move(greeting)), options_(std::move(options)) {}

  Greeting greeting() const override { return greeting_; }
  Options options() const override { return options_; }
  std::unique_ptr<Simulation> create(const Scenario& scenario) override {
    return std::make_unique<World>(scenario, options_);
  }

 private:
  Greeting greeting_;
  Options options_;
};

}  // namespace tickcheck::rigid_body
