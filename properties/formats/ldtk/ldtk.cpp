#include "formats/ldtk/ldtk.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>

#include "formats/ldtk/project.hpp"
#include "support/phrases.hpp"
#include "support/suggest.hpp"
#include "support/unicode.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck {
namespace ldtk {
namespace {

std::string full_name(const LevelEntry& level) {
  return level.world.empty() ? level.name : level.world + "/" + level.name;
}

std::string level_names(const std::vector<LevelEntry>& levels) {
  std::vector<std::string> names;
  names.reserve(levels.size());
  for (const LevelEntry& level : levels) names.push_back(in_quotes(full_name(level)));
  return listed(names);
}

std::vector<LevelEntry> levels_called(const Project& project, std::string_view wanted) {
  std::vector<LevelEntry> exact, alike;
  for (const LevelEntry& level : project.levels) {
    const std::string name = wanted.find('/') == std::string_view::npos ? level.name : full_name(level);
    if (same_but_for_case(name, wanted)) (name == wanted ? exact : alike).push_back(level);
  }
  return exact.empty() ? alike : exact;
}

LevelEntry choose_level(const Project& project, std::string_view wanted, Level& level) {
  if (project.levels.empty()) throw InputError(fmt::format("{}: this LDtk project has no levels", level.source));
  if (wanted.empty()) {
    if (project.levels.size() > 1) {
      level.notes.push_back(
          fmt::format("{}: took the first level; --level picks one of {}", level.source, level_names(project.levels)));
    }
    return project.levels.front();
  }
  const std::vector<LevelEntry> found = levels_called(project, wanted);
  if (found.size() == 1) return found.front();
  throw InputError(fmt::format("{}: {} level is called {}; choose from {}", level.source,
                               found.empty() ? "no" : "more than one", in_quotes(wanted),
                               level_names(found.empty() ? project.levels : found)));
}

std::vector<Layer> read_own_file(const LevelEntry& entry, const std::string& holder, const LinkReader& read_link) {
  try {
    const std::string path = follow_link(holder, entry.link);
    return read_layers(read_link(path), path, "");
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: its level {}", printable(holder), error.what()));
  }
}

// An IntGrid's values: those that the project defines, and any others that its cells hold.
std::vector<LayerValue> count_values(const Layer& layer, const Project& project, const std::string& source) {
  std::map<int, LayerValue> values;
  const auto definition = std::ranges::find(project.definitions, layer.name, &LayerDefinition::name);
  if (definition != project.definitions.end()) {
    for (const LayerValue& value : definition->values) values[value.number] = value;
  }
  for (const int number : layer.cells) {
    if (number != 0) ++values.try_emplace(number, LayerValue{number}).first->second.cells;
    if (values.size() > level_limits::max_layers) {
      throw InputError(fmt::format("{}: layer {}: too many values: the limit is {}", source, in_quotes(layer.name),
                                   level_limits::max_layers));
    }
  }
  std::vector<LayerValue> list;
  list.reserve(values.size());
  for (auto& [number, value] : values) list.push_back(std::move(value));
  return list;
}

// Tiles can be stacked, and a rule can shift them off the grid.
void keep_one_tile_a_cell(std::vector<Vec2>& tiles, double grid_size) {
  for (Vec2& corner : tiles)
    corner = Vec2{std::floor(corner.x / grid_size), std::floor(corner.y / grid_size)} * grid_size;
  std::ranges::sort(tiles, {}, [](Vec2 corner) { return std::pair(corner.y, corner.x); });
  tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());
}

void pour_layer(const Layer& layer, BoxSink& sink) {
  const Vec2 size{layer.grid_size, layer.grid_size};
  for (std::size_t i = 0; i < layer.cells.size(); ++i) {
    const std::size_t row = i / layer.columns;
    const Vec2 cell{static_cast<double>(i % layer.columns), static_cast<double>(row)};
    if (layer.cells[i] != 0) sink.add({layer.offset + cell * layer.grid_size, size}, layer.cells[i]);
  }
  for (const Vec2 corner : layer.tiles) sink.add({layer.offset + corner, size}, 0);
  for (const Box& box : layer.entities) sink.add({layer.offset + box.position, box.size}, 0);
}

LevelLayer to_level_layer(Layer layer, const Project& project, const std::string& source) {
  LevelLayer flat{.path = {layer.name}, .kind = layer.kind};
  if (layer.kind == LayerKind::IntGrid) {
    layer.tiles = {};  // they only paint the cells
    flat.values = count_values(layer, project, source);
  } else {
    layer.cells = {};
  }
  keep_one_tile_a_cell(layer.tiles, layer.grid_size);
  flat.filled = layer.cells.size() - std::ranges::count(layer.cells, 0) + layer.tiles.size() + layer.entities.size();
  flat.pour = [kept = std::make_shared<Layer>(std::move(layer))](BoxSink& sink) { pour_layer(*kept, sink); };
  return flat;
}

}  // namespace
}  // namespace ldtk

Level read_ldtk_level(std::string_view text, const std::string& path, std::string_view wanted,
                      const LinkReader& read_link) {
  const ldtk::Project project = ldtk::read_project(text, path);
  Level level{.source = printable(path)};
  const ldtk::LevelEntry entry = ldtk::choose_level(project, wanted, level);
  level.name = printable(entry.name);
  std::vector<ldtk::Layer> layers =
      entry.link.empty() ? ldtk::read_layers(text, path, entry.place) : ldtk::read_own_file(entry, path, read_link);
  for (ldtk::Layer& layer : layers)
    level.layers.push_back(ldtk::to_level_layer(std::move(layer), project, level.source));
  return level;
}

}  // namespace tickcheck
