#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <pugixml.hpp>

#include "formats/tiled/document.hpp"
#include "support/phrases.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck::tiled {
namespace {

using Node = pugi::xml_node;

// A tag or an attribute takes some 50 bytes in pugixml's tree, however short it is in the file.
constexpr std::ptrdiff_t max_tags_and_attributes = 20'000'000;

class XmlReader {
 public:
  XmlReader(std::string_view text, const std::string& path, std::string_view root_name) : text_(text), path_(path) {
    if (std::ranges::count(text, '<') + std::ranges::count(text, '=') > max_tags_and_attributes) {
      fail_at(0, fmt::format("too many tags and attributes: the limit is {}; save the tiles as CSV or base64",
                             max_tags_and_attributes));
    }
    const auto result = document_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) fail_at(result.offset, fmt::format("damaged XML: {}", lower_case(result.description())));
    if (root().name() != root_name) {
      fail(root(), fmt::format("expected a Tiled {}, but found {}", root_name, in_quotes(root().name())));
    }
  }

  Node root() const { return document_.document_element(); }

  Map map(Node node) const {
    Map map{.orientation = node.attribute("orientation").value(), .tile_size = pair(node, "tilewidth", "tileheight")};
    for (const Node child : node.children("tileset")) {
      append(map.tilesets, tileset(child), child, level_limits::max_layers);
    }
    map.layers = layers(node, 0);
    return map;
  }

  Tileset tileset(Node node) const {
    Tileset tileset{.first_gid = number<Gid>(node, "firstgid").value_or(1),
                    .link = node.attribute("source").value(),
                    .tile_size = pair(node, "tilewidth", "tileheight"),
                    .offset = pair(node.child("tileoffset"), "x", "y"),
                    .object_alignment = node.attribute("objectalignment").value(),
                    .render_size = node.attribute("tilerendersize").value(),
                    .fill_mode = node.attribute("fillmode").value()};
    for (const Node child : node.children("tile")) {
      if (tileset.tiles.size() == level_limits::max_objects) refuse_too_many(child, level_limits::max_objects);
      const Node sized = child.attribute("width") ? child : child.child("image");
      tileset.tiles[required<Gid>(child, "id")] = {pair(sized, "width", "height"),
                                                   layer(child.child("objectgroup"), Layer::Type::Objects, 0),
                                                   solid_mark(child)};
    }
    return tileset;
  }

  Object object(Node node) const {
    return {.position = pair(node, "x", "y"),
            .width = number<double>(node, "width"),
            .height = number<double>(node, "height"),
            .rotation = number<double>(node, "rotation"),
            .gid = number<Gid>(node, "gid"),
            .shape = shape(node),
            .points = points(node.child("polygon")),
            .template_link = node.attribute("template").value(),
            .marked_solid = solid_mark(node)};
  }

  [[noreturn]] void fail(Node node, std::string_view cause) const { fail_at(node.offset_debug() - 1, cause); }

 private:
  std::vector<Layer> layers(Node parent, int depth) const {
    if (depth > level_limits::max_group_depth) {
      fail(parent, fmt::format("groups nested too deep: the limit is {} levels", level_limits::max_group_depth));
    }
    constexpr std::pair<std::string_view, Layer::Type> tags[] = {
        {"layer", Layer::Type::Tiles}, {"objectgroup", Layer::Type::Objects}, {"group", Layer::Type::Group}};
    std::vector<Layer> found;
    for (const Node child : parent.children()) {
      for (const auto& [tag, type] : tags) {
        if (tag != child.name()) continue;
        if (++layers_read_ > level_limits::max_layers) refuse_too_many(child, level_limits::max_layers);
        found.push_back(layer(child, type, depth));
      }
    }
    return found;
  }

  static std::optional<bool> solid_mark(Node node) {
    std::optional<bool> mark;
    for (const Node property : node.child("properties").children("property")) {
      if (!is_solid_property(property.attribute("name").value())) continue;
      const std::string_view value = property.attribute("value").value();
      if (same_but_for_case(value, "true")) return true;
      if (same_but_for_case(value, "false")) mark = false;
    }
    return mark;
  }

  Layer layer(Node node, Layer::Type type, int depth) const {
    Layer layer{.type = type, .name = node.attribute("name").value(), .offset = pair(node, "offsetx", "offsety")};
    layer.marked_solid = solid_mark(node);
    for (const Node child : node.children("object")) {
      append(layer.objects, object(child), child, level_limits::max_objects);
    }
    if (type == Layer::Type::Group) layer.layers = layers(node, depth + 1);
    if (type == Layer::Type::Tiles) read_data(node, layer);
    return layer;
  }

  void read_data(Node node, Layer& layer) const {
    const Node data = node.child("data");
    if (!data) fail(node, "this layer has no <data>");
    layer.encoding = data.attribute("encoding").value();
    layer.compression = data.attribute("compression").value();
    for (const Node chunk : data.children("chunk")) {
      append(layer.blocks, block(chunk, chunk, layer), chunk, level_limits::max_objects);
    }
    const bool is_empty_infinite = root().attribute("infinite").as_bool() && !data.first_child();
    if (layer.blocks.empty() && !is_empty_infinite) layer.blocks.push_back(block(node, data, layer));
  }

  Block block(Node sized, Node content, const Layer& layer) const {
    Block block{.x = number<int>(sized, "x").value_or(0),
                .y = number<int>(sized, "y").value_or(0),
                .width = required<int>(sized, "width"),
                .height = required<int>(sized, "height")};
    if (!layer.encoding.empty()) block.text.emplace();
    for (const Node child : content.children()) {
      if (block.text) {
        *block.text += child.value();
      } else if (child.name() == std::string_view("tile")) {
        block.gids.push_back(number<Gid>(child, "gid").value_or(0));
      }
    }
    return block;
  }

  static std::optional<Omission> shape(Node node) {
    constexpr std::pair<const char*, Omission> tags[] = {
        {"polygon", Omission::Polygon}, {"polyline", Omission::Polyline}, {"ellipse", Omission::Ellipse},
        {"capsule", Omission::Capsule}, {"point", Omission::Point},       {"text", Omission::Text}};
    for (const auto& [tag, omission] : tags) {
      if (node.child(tag)) return omission;
    }
    return std::nullopt;
  }

  // As in "0,0 16,0 16,16".
  std::vector<Vec2> points(Node polygon) const {
    std::vector<Vec2> found;
    for (std::string_view rest = trimmed(polygon.attribute("points").value()); !rest.empty();) {
      const std::string_view point = rest.substr(0, rest.find(' '));
      const std::size_t comma = point.find(',');
      const std::string_view y = comma == std::string_view::npos ? "" : point.substr(comma + 1);
      const Vec2 place{parsed<double>(polygon, "points", point.substr(0, comma)), parsed<double>(polygon, "points", y)};
      append(found, place, polygon, level_limits::max_objects);
      rest = trimmed(rest.substr(point.size()));
    }
    return found;
  }

  template <typename Number>
  Number parsed(Node node, const char* name, std::string_view text) const {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(static_cast<double>(value))) {
      fail(node, fmt::format("<{}> {}: expected {}, but found {}", node.name(), name,
                             std::is_integral_v<Number> ? "a whole number of 32 bits" : "a number", in_quotes(text)));
    }
    return value;
  }

  template <typename Number>
  std::optional<Number> number(Node node, const char* name) const {
    const pugi::xml_attribute attribute = node.attribute(name);
    if (!attribute) return std::nullopt;
    return parsed<Number>(node, name, trimmed(attribute.value()));
  }

  template <typename Number>
  Number required(Node node, const char* name) const {
    const std::optional<Number> value = number<Number>(node, name);
    if (!value) fail(node, fmt::format("<{}> lacks the attribute \"{}\"", node.name(), name));
    return *value;
  }

  Vec2 pair(Node node, const char* x, const char* y) const {
    return {number<double>(node, x).value_or(0), number<double>(node, y).value_or(0)};
  }

  template <typename Item>
  void append(std::vector<Item>& items, Item item, Node node, std::size_t most) const {
    if (items.size() == most) refuse_too_many(node, most);
    items.push_back(std::move(item));
  }

  [[noreturn]] void refuse_too_many(Node node, std::size_t most) const {
    fail(node, fmt::format("<{}>: too many: the limit is {}", node.name(), most));
  }

  [[noreturn]] void fail_at(std::ptrdiff_t offset, std::string_view cause) const {
    const auto [line, column] = position_in(text_, std::max<std::ptrdiff_t>(offset, 0));
    throw InputError(fmt::format("{}:{}:{}: {}", printable(path_), line, column, cause));
  }

  std::string_view text_;
  const std::string& path_;
  pugi::xml_document document_;
  mutable std::size_t layers_read_ = 0;
};

}  // namespace

void read_xml(std::string_view text, const std::string& path, Map& map) {
  const XmlReader xml(text, path, "map");
  map = xml.map(xml.root());
}

void read_xml(std::string_view text, const std::string& path, Tileset& tileset) {
  const XmlReader xml(text, path, "tileset");
  tileset = xml.tileset(xml.root());
}

void read_xml(std::string_view text, const std::string& path, Template& pattern) {
  const XmlReader xml(text, path, "template");
  if (!xml.root().child("object")) xml.fail(xml.root(), "this template has no <object>");
  pattern = {xml.object(xml.root().child("object")), xml.tileset(xml.root().child("tileset"))};
}

}  // namespace tickcheck::tiled
