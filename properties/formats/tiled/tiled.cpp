#include "formats/tiled/tiled.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <set>

#include "formats/level/layer_choice.hpp"
#include "formats/tiled/shapes.hpp"
#include "formats/tiled/tile_data.hpp"
#include "support/phrases.hpp"
#include "support/suggest.hpp"
#include "support/unicode.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck {
namespace tiled {

bool is_solid_property(std::string_view name) {
  constexpr std::string_view names[] = {"solid", "collides", "collision", "collidable"};
  return std::ranges::any_of(names, [&](std::string_view known) { return same_but_for_case(name, known); });
}

namespace {

// The parsed map and its linked files. A Level's layers share it, since they read their boxes from it later.
struct OpenMap {
  OpenMap(Map parsed, std::string its_path, const LinkReader& read_link)
      : map(std::move(parsed)), path(std::move(its_path)), library(read_link), shapes(map, path, library) {
    std::ranges::sort(map.tilesets, {}, &Tileset::first_gid);
  }

  Map map;
  std::string path;
  Library library;
  Shapes shapes;
};

class LevelBuilder {
 public:
  explicit LevelBuilder(std::shared_ptr<OpenMap> open) : open_(std::move(open)), level_{printable(open_->path)} {}

  Level build() && {
    const Vec2 tile_size = open_->map.tile_size;
    if (!(tile_size.x > 0 && tile_size.y > 0 && std::isfinite(tile_size.x + tile_size.y))) {
      fail("the map's tilewidth and tileheight must be above 0");
    }
    if (open_->map.layers.empty())
      fail("it has no layers: give a map, and its tilesets and templates are found from it");
    flatten(open_->map.layers, {}, {});
    refuse_too_many_cells();
    for (std::size_t i = 0; i < leaves_.size(); ++i) fill(*leaves_[i], level_.layers[i]);
    refuse_other_orientations();
    warn_of_broken_links();
    find_marked_tiles();
    return std::move(level_);
  }

 private:
  void flatten(std::vector<Layer>& layers, const LevelLayer& group, Vec2 group_offset) {
    if (group.path.size() > level_limits::max_group_depth) {
      fail(fmt::format("groups nested too deep: the limit is {} levels", level_limits::max_group_depth));
    }
    for (Layer& layer : layers) {
      LevelLayer flat{.path = group.path, .marked_solid = layer.marked_solid ? layer.marked_solid : group.marked_solid};
      flat.path.push_back(layer.name.substr(0, longest_name));
      const Vec2 offset = group_offset + layer.offset;
      if (layer.type == Layer::Type::Group) flatten(layer.layers, flat, offset);
      if (layer.type == Layer::Type::Group || layer.type == Layer::Type::Image) continue;
      if (leaves_.size() == level_limits::max_layers) {
        fail(fmt::format("too many layers: the limit is {}", level_limits::max_layers));
      }
      flat.kind = layer.type == Layer::Type::Tiles ? LayerKind::Tiles : LayerKind::Objects;
      flat.pour = [open = open_, &layer, offset](BoxSink& sink) { open->shapes.pour(layer, offset, sink); };
      level_.layers.push_back(std::move(flat));
      leaves_.push_back(&layer);
    }
  }

  void refuse_too_many_cells() const {
    double cells = 0;
    for (const Layer* layer : leaves_) {
      for (const Block& block : layer->blocks) {
        if (block.width < 0 || block.height < 0)
          fail(fmt::format("layer {} has a negative size", in_quotes(layer->name)));
        cells += static_cast<double>(block.width) * block.height;
      }
    }
    if (cells > level_limits::max_cells) {
      fail(fmt::format("too many cells: its layers have {:.0f}, and the limit is {}", cells, level_limits::max_cells));
    }
  }

  void fill(Layer& layer, LevelLayer& flat) const {
    decode_blocks(layer, fmt::format("{}: layer {}", level_.source, layer_title(flat)));
    flat.filled = layer.objects.size();
    std::size_t cells = 0;
    for (const Block& block : layer.blocks) {
      cells += block.gids.size();
      flat.filled += std::ranges::count_if(block.gids, [](Gid gid) { return (gid & tile_bits) != 0; });
    }
    // A strip of a few tiles is no background.
    flat.fills_the_map = cells >= 64 && flat.filled == cells;
  }

  // With a broken tileset, which has had its warning, the layers are left to be told by their names.
  void find_marked_tiles() {
    const auto marks_any = [&](const Tileset& entry) {
      const auto& tiles = open_->library.tileset(entry, open_->path).document.tiles;
      return std::ranges::any_of(tiles, [](const auto& tile) { return tile.second.marked_solid.value_or(false); });
    };
    if (!level_.warnings.empty() || std::ranges::none_of(open_->map.tilesets, marks_any)) return;
    for (std::size_t i = 0; i < leaves_.size(); ++i)
      level_.layers[i].has_marked_tiles = open_->shapes.has_marked_tiles(*leaves_[i]);
  }

  void refuse_other_orientations() const {
    const std::string& orientation = open_->map.orientation;
    if (orientation.empty() || orientation == "orthogonal") return;
    std::size_t tiles = 0;
    std::size_t objects = 0;
    for (const LevelLayer& layer : level_.layers) (layer.kind == LayerKind::Tiles ? tiles : objects) += layer.filled;
    fail(fmt::format("the map is {}, so boxes cannot stand for its {} and {}; only orthogonal maps can be imported",
                     in_quotes(orientation), counted(tiles, "tile"), counted(objects, "object")));
  }

  void warn_of_broken_links() {
    for (const Tileset& entry : open_->map.tilesets)
      warn_if_broken([&] { open_->library.tileset(entry, open_->path); });
    std::set<std::string_view> tried;
    for (const Layer* layer : leaves_) {
      for (const Object& object : layer->objects) {
        if (object.template_link.empty() || !tried.insert(object.template_link).second) continue;
        warn_if_broken([&] { open_->library.template_of(object, open_->path); });
      }
    }
  }

  template <typename Load>
  void warn_if_broken(Load load) {
    constexpr std::size_t most_warnings = 20;
    try {
      if (level_.warnings.size() < most_warnings) load();
    } catch (const InputError& error) {
      level_.warnings.push_back(fmt::format("{} (no solid layer needs it)", error.what()));
    }
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError(fmt::format("{}: {}", level_.source, cause));
  }

  // Each layer has a copy of the names of its groups.
  static constexpr std::size_t longest_name = 1000;

  std::shared_ptr<OpenMap> open_;
  Level level_;
  std::vector<Layer*> leaves_;  // one for each of the level's layers
};

}  // namespace
}  // namespace tiled

Level read_tiled_map(std::string_view text, const std::string& path, const LinkReader& read_link) {
  return tiled::LevelBuilder(std::make_shared<tiled::OpenMap>(tiled::parse<tiled::Map>(text, path), path, read_link))
      .build();
}

}  // namespace tickcheck
