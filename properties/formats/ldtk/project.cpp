#include "formats/ldtk/project.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "support/json_fields.hpp"

namespace tickcheck::ldtk {
namespace {

using level_limits::max_cells;
using level_limits::max_layers;
using level_limits::max_objects;

// Adds to what the list already holds.
template <auto read, std::size_t most, typename Item>
void read_each(JsonReader& json, std::vector<Item>& items) {
  for (json.begin_array(); json.next_item();) {
    if (items.size() == most) refuse_long_list(json, most);
    read(json, items.emplace_back());
  }
}

template <auto read, std::size_t most, typename Item>
JsonField each_field(std::string_view key, std::vector<Item>& items) {
  return field<read_each<read, most, Item>>(key, items);
}

void read_presence(JsonReader& json, bool& present) {
  present = true;
  json.skip_value();
}

void read_value(JsonReader& json, LayerValue& value) {
  read_object(json, Author::Program, {field("value", value.number), field("identifier", value.name)});
}

void read_definition(JsonReader& json, LayerDefinition& definition) {
  read_object(
      json, Author::Program,
      {field("identifier", definition.name), each_field<read_value, max_layers>("intGridValues", definition.values)});
}

void read_definitions(JsonReader& json, Project& project) {
  read_object(json, Author::Program, {each_field<read_definition, max_layers>("layers", project.definitions)});
}

void read_entry(JsonReader& json, LevelEntry& level) {
  read_object(json, Author::Program, {required(field("identifier", level.name)), field("externalRelPath", level.link)});
}

void add_levels(std::vector<LevelEntry> levels, const std::string& world, const std::string& place, Project& project) {
  for (std::size_t i = 0; i < levels.size(); ++i) {
    levels[i].world = world;
    levels[i].place = fmt::format("{}levels[{}]", place, i);
    project.levels.push_back(std::move(levels[i]));
  }
}

void read_worlds(JsonReader& json, Project& project) {
  constexpr std::size_t longest_name = 1000;  // each level has a copy
  json.begin_array();
  for (std::size_t index = 0; json.next_item(); ++index) {
    std::string name;
    std::vector<LevelEntry> levels;
    read_object(json, Author::Program,
                {field("identifier", name), each_field<read_entry, max_layers>("levels", levels)});
    add_levels(std::move(levels), name.substr(0, longest_name), fmt::format("worlds[{}].", index), project);
    if (project.levels.size() > max_layers) json.fail(fmt::format("too many levels: the limit is {}", max_layers));
  }
}

void read_kind(JsonReader& json, LayerKind& kind) {
  const std::string_view name = json.string();
  constexpr std::string_view names[] = {"IntGrid", "Entities", "Tiles", "AutoLayer"};
  if (std::ranges::find(names, name) == std::end(names)) json.fail(unknown_name("layer type", name, names));
  kind = name == "IntGrid" ? LayerKind::IntGrid : name == "Entities" ? LayerKind::Objects : LayerKind::Tiles;
}

void read_tile(JsonReader& json, Vec2& corner) {
  read_object(json, Author::Program, {required(field("px", corner))});
  if (!std::isfinite(corner.x + corner.y)) json.fail("its px must be finite");
}

void read_entity(JsonReader& json, Box& box) {
  Vec2 pivot;
  read_object(json, Author::Program,
              {required(field("px", box.position)), field("__pivot", pivot), field("width", box.size.x),
               field("height", box.size.y)});
  box.position = box.position - Vec2{pivot.x * box.size.x, pivot.y * box.size.y};
}

// Where the cells of one layer go. `left` is how many more the whole level may have before it is over the limit.
struct CellList {
  std::vector<int>& cells;
  std::size_t& left;
  bool present = false;
};

void read_cells(JsonReader& json, CellList& list) {
  list.present = true;
  for (json.begin_array(); json.next_item(); --list.left) {
    if (list.left == 0) json.fail(fmt::format("too many cells: the limit is {} in a level", max_cells));
    list.cells.push_back(static_cast<int>(json.integer(0, INT32_MAX)));
  }
}

void read_layer(JsonReader& json, Layer& layer, std::size_t& cells_left) {
  CellList list{layer.cells, cells_left};
  read_object(
      json, Author::Program,
      {required(field("__identifier", layer.name)), required(field<read_kind>("__type", layer.kind)),
       field("__cWid", layer.columns), field("__cHei", layer.rows), required(field("__gridSize", layer.grid_size)),
       field("__pxTotalOffsetX", layer.offset.x), field("__pxTotalOffsetY", layer.offset.y),
       field<read_cells>("intGridCsv", list), each_field<read_tile, max_objects>("gridTiles", layer.tiles),
       each_field<read_tile, max_objects>("autoLayerTiles", layer.tiles),
       each_field<read_entity, max_objects>("entityInstances", layer.entities)});
  if (!(layer.grid_size >= 1 && std::isfinite(layer.grid_size))) json.fail("its __gridSize must be 1 or more");
  if (layer.kind != LayerKind::IntGrid) return;
  if (!list.present) json.fail("it has no intGridCsv: save the project with LDtk 0.8 or later");
  if (layer.columns < 0 || std::int64_t{layer.columns} * layer.rows != std::ssize(layer.cells)) {
    json.fail(fmt::format("expected {} x {} cells in intGridCsv, but found {}", layer.columns, layer.rows,
                          layer.cells.size()));
  }
}

void read_layer_list(JsonReader& json, std::vector<Layer>& layers) {
  std::size_t cells_left = max_cells;
  for (json.begin_array(); json.next_item();) {
    if (layers.size() == max_layers) refuse_long_list(json, max_layers);
    read_layer(json, layers.emplace_back(), cells_left);
  }
}

}  // namespace

Project read_project(std::string_view text, const std::string& path) {
  Project project;
  std::vector<LevelEntry> levels;
  LevelEntry itself;
  bool is_level = false;
  JsonReader json(text, path);
  read_object(json, Author::Program,
              {field<read_definitions>("defs", project), each_field<read_entry, max_layers>("levels", levels),
               field<read_worlds>("worlds", project), field("identifier", itself.name),
               field<read_presence>("layerInstances", is_level)});
  json.finish();
  add_levels(std::move(levels), "", "", project);
  if (is_level) project.levels = {itself};
  return project;
}

std::vector<Layer> read_layers(std::string_view text, const std::string& path, const std::string& place) {
  std::vector<Layer> layers;
  JsonReader json(text, path);
  json.descend(place);
  read_object(json, Author::Program, {required(field<read_layer_list>("layerInstances", layers))});
  return layers;
}

}  // namespace tickcheck::ldtk
