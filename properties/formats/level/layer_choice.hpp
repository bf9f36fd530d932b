// Which layers of a level are solid.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/level/level.hpp"

namespace tickcheck {

// Each is LAYER, GROUP, GROUP/LAYER or LAYER:VALUE,VALUE.
struct LayerNames {
  std::vector<std::string> solid;
  std::vector<std::string> one_way;
};

// Where a cell is named twice, the later of these holds.
enum class Solidity { None, Solid, OneWay };

struct LayerUse {
  Solidity whole = Solidity::None;
  std::map<int, Solidity> by_value;
  std::string reason;  // why it was taken, if the user did not name it

  bool is_used() const { return whole != Solidity::None || !by_value.empty(); }
  Solidity of(int value) const;
};

// One for each layer. With no solid named, takes the obvious ones. Throws an InputError that lists the layers.
std::vector<LayerUse> choose_layers(const Level& level, const LayerNames& names);

// Such as "Group/Walls", with the quotes.
std::string layer_title(const LevelLayer& layer);
// Such as `1 "dirt" (441 cells), 2 "ladder" (21 cells)`.
std::string describe_values(const LevelLayer& layer);

}  // namespace tickcheck
