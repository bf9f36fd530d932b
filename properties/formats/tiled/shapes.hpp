// Where the boxes of tiles and objects lie.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "formats/tiled/library.hpp"

namespace tickcheck::tiled {

class Shapes {
 public:
  // The map's tilesets must be sorted by their first gids. The arguments must outlive this object.
  Shapes(const Map& map, const std::string& path, Library& library) : map_(map), path_(path), library_(library) {}

  // `offset` is the layer's own and that of its groups. Throws InputError.
  void pour(const Layer& layer, Vec2 offset, BoxSink& sink);

  // Whether a property marks any of its tiles as solid. Throws InputError.
  bool has_marked_tiles(const Layer& layer);

 private:
  // The solid parts of a tile, from its top-left corner.
  struct TileShape final : BoxSink {
    void add(const Box& box, int /*value*/) override { boxes.push_back(box); }

    const Tileset* tileset = nullptr;
    Vec2 size;
    std::vector<Box> boxes;
    std::optional<bool> marked_solid;  // by a property
    bool has_own_shapes = false;
  };

  const TileShape& shape_in_map(Gid gid);
  const TileShape& shape_in(Located<Tileset> tileset, Gid local_id);
  void pour_block(const Block& block, bool only_marked, Vec2 offset, BoxSink& sink);
  void pour_object(const Object& object, Vec2 offset, BoxSink& sink);
  void pour_collision(const Layer& collision, const std::string& holder, TileShape& shape);

  const Map& map_;
  const std::string& path_;
  Library& library_;
  Tileset no_tileset_;
  std::map<std::pair<const Tileset*, const Tile*>, TileShape> shapes_;
  std::map<const Tileset*, Located<Tileset>> resolved_;  // by the map's entry
};

}  // namespace tickcheck::tiled
