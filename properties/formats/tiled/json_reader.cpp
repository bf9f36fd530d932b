#include <algorithm>
#include <charconv>

#include "formats/tiled/document.hpp"
#include "support/json_fields.hpp"

namespace tickcheck::tiled {

// These overloads are found by the types of their arguments, so they cannot be in an unnamed namespace.
static void read_json(JsonReader& json, Object& object);
static void read_json(JsonReader& json, Block& chunk);
static void read_json(JsonReader& json, Layer& layer);
static void read_json(JsonReader& json, Tileset& tileset);

namespace {

using level_limits::max_layers;
using level_limits::max_objects;

void read_point(JsonReader& json, Vec2& point) {
  read_object(json, Author::Program, {field("x", point.x), field("y", point.y)});
}

template <Omission shape>
void read_shape(JsonReader& json, Object& object) {
  if (json.peek() != 'f') object.shape = shape;
  json.skip_value();
}

void read_polygon(JsonReader& json, Object& object) {
  object.shape = Omission::Polygon;
  for (json.begin_array(); json.next_item();) {
    if (object.points.size() == max_objects) refuse_long_list(json, max_objects);
    read_point(json, object.points.emplace_back());
  }
}

void read_gids(JsonReader& json, Block& block) {
  if (json.peek() == '"') {
    block.text = json.string();
  } else {
    read_list<level_limits::max_cells>(json, block.gids);
  }
}

void read_chunks(JsonReader& json, std::optional<std::vector<Block>>& chunks) {
  read_list<max_objects>(json, chunks.emplace());
}

void read_truth(JsonReader& json, std::optional<bool>& truth) {
  if (json.peek() == 't' || json.peek() == 'f') truth = json.peek() == 't';
  json.skip_value();
}

void read_solid_mark(JsonReader& json, std::optional<bool>& marked) {
  if (json.peek() != '[') return json.skip_value();
  for (json.begin_array(); json.next_item();) {
    std::string name;
    std::optional<bool> truth;
    read_object(json, Author::Program, {field("name", name), field<read_truth>("value", truth)});
    if (truth && is_solid_property(name) && marked != true) marked = truth;
  }
}

void read_layer_type(JsonReader& json, Layer::Type& type) {
  // In the order of Layer::Type.
  constexpr std::string_view names[] = {"tilelayer", "objectgroup", "group", "imagelayer"};
  const std::string_view name = json.string();
  const auto* found = std::ranges::find(names, name);
  if (found == std::end(names)) json.fail(unknown_name("layer type", name, names));
  type = static_cast<Layer::Type>(found - names);
}

void read_collision(JsonReader& json, Layer& layer) {
  read_object(json, Author::Program,
              {field("offsetx", layer.offset.x), field("offsety", layer.offset.y),
               list_field<max_objects>("objects", layer.objects)});
}

void read_tile(JsonReader& json, std::optional<Gid> id, std::map<Gid, Tile>& tiles) {
  Tile tile;
  Vec2 image_size;
  read_object(
      json, Author::Program,
      {field("id", id), field("width", tile.size.x), field("height", tile.size.y), field("imagewidth", image_size.x),
       field("imageheight", image_size.y), field<read_collision>("objectgroup", tile.collision),
       field<read_solid_mark>("properties", tile.marked_solid)});
  if (!id) json.fail("this tile has no id");
  if (tiles.size() == max_objects) refuse_long_list(json, max_objects);
  if (tile.size == Vec2{}) tile.size = image_size;
  tiles[*id] = std::move(tile);
}

// Before Tiled 1.2 they are an object, with the ids for keys.
void read_tiles(JsonReader& json, std::map<Gid, Tile>& tiles) {
  if (json.peek() != '{') {
    for (json.begin_array(); json.next_item();) read_tile(json, std::nullopt, tiles);
    return;
  }
  json.begin_object();
  while (const std::optional<std::string_view> key = json.next_key()) {
    Gid id = 0;
    const bool is_id = std::from_chars(key->data(), key->data() + key->size(), id).ec == std::errc{};
    read_tile(json, is_id ? std::optional(id) : std::nullopt, tiles);
  }
}

template <typename Read>
void read_whole(std::string_view text, const std::string& path, Read read) {
  JsonReader json(text, path);
  read(json);
  json.finish();
}

}  // namespace

static void read_json(JsonReader& json, Object& object) {
  read_object(
      json, Author::Program,
      {field("x", object.position.x), field("y", object.position.y), field("width", object.width),
       field("height", object.height), field("rotation", object.rotation), field("gid", object.gid),
       field("template", object.template_link), field<read_solid_mark>("properties", object.marked_solid),
       field<read_polygon>("polygon", object), field<read_shape<Omission::Polyline>>("polyline", object),
       field<read_shape<Omission::Point>>("point", object), field<read_shape<Omission::Ellipse>>("ellipse", object),
       field<read_shape<Omission::Capsule>>("capsule", object), field<read_shape<Omission::Text>>("text", object)});
}

static void read_json(JsonReader& json, Block& chunk) {
  read_object(json, Author::Program,
              {field("x", chunk.x), field("y", chunk.y), required(field("width", chunk.width)),
               required(field("height", chunk.height)), required(field<read_gids>("data", chunk))});
}

static void read_json(JsonReader& json, Layer& layer) {
  Block whole;
  std::optional<std::vector<Block>> chunks;
  read_object(json, Author::Program,
              {required(field<read_layer_type>("type", layer.type)), field("name", layer.name),
               field("offsetx", layer.offset.x), field("offsety", layer.offset.y),
               field<read_solid_mark>("properties", layer.marked_solid), field("encoding", layer.encoding),
               field("compression", layer.compression), field("width", whole.width), field("height", whole.height),
               field<read_gids>("data", whole), field<read_chunks>("chunks", chunks),
               list_field<max_objects>("objects", layer.objects), list_field<max_layers>("layers", layer.layers)});
  if (layer.type != Layer::Type::Tiles) return;
  if (!chunks) chunks.emplace().push_back(std::move(whole));
  layer.blocks = std::move(*chunks);
}

static void read_json(JsonReader& json, Tileset& tileset) {
  read_object(
      json, Author::Program,
      {field("firstgid", tileset.first_gid), field("source", tileset.link), field("tilewidth", tileset.tile_size.x),
       field("tileheight", tileset.tile_size.y), field<read_point>("tileoffset", tileset.offset),
       field("objectalignment", tileset.object_alignment), field("tilerendersize", tileset.render_size),
       field("fillmode", tileset.fill_mode), field<read_tiles>("tiles", tileset.tiles)});
}

void read_json_text(std::string_view text, const std::string& path, Map& map) {
  read_whole(text, path, [&](JsonReader& json) {
    read_object(json, Author::Program,
                {field("orientation", map.orientation), field("tilewidth", map.tile_size.x),
                 field("tileheight", map.tile_size.y), list_field<max_layers>("tilesets", map.tilesets),
                 list_field<max_layers>("layers", map.layers)});
  });
}

void read_json_text(std::string_view text, const std::string& path, Tileset& tileset) {
  read_whole(text, path, [&](JsonReader& json) { read_json(json, tileset); });
}

void read_json_text(std::string_view text, const std::string& path, Template& pattern) {
  read_whole(text, path, [&](JsonReader& json) {
    read_object(json, Author::Program, {required(field("object", pattern.object)), field("tileset", pattern.tileset)});
  });
}

}  // namespace tickcheck::tiled
