// What Tiled's files say about solids, whether they are XML or JSON.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/level/level.hpp"

namespace tickcheck::tiled {

// A global tile id, with the flips in its top bits.
using Gid = std::uint32_t;
inline constexpr Gid flipped_horizontally = 0x80000000;
inline constexpr Gid flipped_vertically = 0x40000000;
inline constexpr Gid flipped_diagonally = 0x20000000;
inline constexpr Gid tile_bits = 0x0FFFFFFF;

// An object of an object layer. A member that is not set is taken from its template, if it has one.
struct Object {
  Vec2 position;
  std::optional<double> width, height;
  std::optional<double> rotation;  // degrees, clockwise about `position`
  std::optional<Gid> gid;
  std::optional<Omission> shape;  // none for a rectangle or a tile
  std::vector<Vec2> points;       // of a polygon
  std::string template_link;
  std::optional<bool> marked_solid{};
};

// A whole layer, or one chunk of an infinite one. Its place and size are in tiles.
struct Block {
  int x = 0, y = 0;
  int width = 0, height = 0;
  std::vector<Gid> gids;
  std::optional<std::string> text;  // the gids, while they are still encoded
};

struct Layer {
  enum class Type { Tiles, Objects, Group, Image };

  Type type = Type::Image;
  std::string name;
  Vec2 offset;
  std::optional<bool> marked_solid{};
  std::string encoding, compression;
  std::vector<Block> blocks;
  std::vector<Object> objects;
  std::vector<Layer> layers;
};

struct Tile {
  Vec2 size;  // 0 where it is the tileset's
  Layer collision;
  std::optional<bool> marked_solid{};
};

struct Tileset {
  Gid first_gid = 1;
  std::string link;  // if there is one, the rest is in that file
  Vec2 tile_size;
  Vec2 offset;
  std::string object_alignment, render_size, fill_mode;
  std::map<Gid, Tile> tiles;  // by local id
};

struct Template {
  Object object;
  Tileset tileset;
};

struct Map {
  std::string orientation;
  Vec2 tile_size;
  std::vector<Tileset> tilesets;
  std::vector<Layer> layers;
};

// Whether this property says if a layer or a tile is solid.
bool is_solid_property(std::string_view name);

// Each throws an InputError that names `path`, the line and the cause.
void read_xml(std::string_view text, const std::string& path, Map& map);
void read_xml(std::string_view text, const std::string& path, Tileset& tileset);
void read_xml(std::string_view text, const std::string& path, Template& pattern);
void read_json_text(std::string_view text, const std::string& path, Map& map);
void read_json_text(std::string_view text, const std::string& path, Tileset& tileset);
void read_json_text(std::string_view text, const std::string& path, Template& pattern);

template <typename Document>
Document parse(std::string_view text, const std::string& path) {
  Document document;
  const std::size_t first = text.find_first_not_of(" \t\n");
  const bool is_xml = first != std::string_view::npos && text[first] == '<';
  is_xml ? read_xml(text, path, document) : read_json_text(text, path, document);
  return document;
}

}  // namespace tickcheck::tiled
