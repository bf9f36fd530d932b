// Making a small world large or long. A search keeps the small world and the recipe, so it can go on changing both.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "support/dice.hpp"
#include "tickcheck/greeting.hpp"

namespace tickcheck::fuzz {

struct Stretch {
  std::string way;  // one of stretch_ways()
  int size = 0;     // the bodies, inputs, ticks or frames that the world is to get past
  std::uint64_t seed = 0;

  bool operator==(const Stretch&) const = default;
};

std::span<const std::string_view> stretch_ways();

// As far as a way goes, or a part of that. A way that is given is kept.
Stretch choose_stretch(Dice& dice, std::string_view way = {});

// A fair case for the engine. None if its limits, or the memory that the trace would take, leave no room for one.
std::optional<Scenario> stretched(const Scenario& world, const Stretch& stretch, const Greeting& engine);

// The first line of a world's input: what to try on it, and perhaps a stretch, as in "rollback rest 4096 7".
struct WorldLabel {
  std::string name;
  std::optional<Stretch> stretch{};
};

WorldLabel parse_label(const std::string& line);
std::string format_label(const WorldLabel& label);

}  // namespace tickcheck::fuzz
