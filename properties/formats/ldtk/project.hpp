// What LDtk's files say about solids.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/level/level.hpp"

namespace tickcheck::ldtk {

struct LayerDefinition {
  std::string name;
  std::vector<LayerValue> values;
};

struct LevelEntry {
  std::string world;  // empty in a project with one world
  std::string name;
  std::string link;   // to its own file, if it has one
  std::string place;  // of its object in the file, as JsonReader::descend takes it
};

// The outline of a project, without what is in its levels. A level's own file is a project of that one level.
struct Project {
  std::vector<LayerDefinition> definitions;
  std::vector<LevelEntry> levels;
};

struct Layer {
  std::string name;
  LayerKind kind = LayerKind::Tiles;
  int columns = 0;
  int rows = 0;
  double grid_size = 0;
  Vec2 offset;
  std::vector<int> cells;   // of an IntGrid, row by row
  std::vector<Vec2> tiles;  // their top-left corners; several can be stacked
  std::vector<Box> entities;
};

// Both throw InputError.
Project read_project(std::string_view text, const std::string& path);
std::vector<Layer> read_layers(std::string_view text, const std::string& path, const std::string& place);

}  // namespace tickcheck::ldtk
