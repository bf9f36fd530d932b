// Makes static bodies of a level's solid layers.
#pragma once

#include <string>
#include <vector>

#include "formats/level/layer_choice.hpp"

namespace tickcheck {

struct Walls {
  std::vector<Body> bodies;  // valid, and numbered from 1 in the order of the file
  std::vector<std::string> notes;
  std::vector<std::string> warnings;  // what was left out
};

// Throws InputError, also if nothing is solid.
Walls build_walls(const Level& level, const LayerNames& names);

}  // namespace tickcheck
