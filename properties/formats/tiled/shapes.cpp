#include "formats/tiled/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "model/rect.hpp"

namespace tickcheck::tiled {
namespace {

// Quarter turns clockwise about the origin, and then a move.
struct Placement {
  Vec2 origin;
  int turns = 0;

  Box apply(Box box) const {
    for (int turn = 0; turn < turns; ++turn) {
      box = {{-box.position.y - box.size.y, box.position.x}, {box.size.y, box.size.x}};
    }
    return {origin + box.position, box.size};
  }
};

// The number of quarter turns in an angle, or none if it is not a multiple of 90 degrees.
std::optional<int> quarter_turns(double degrees) {
  if (std::fmod(degrees, 90) != 0) return std::nullopt;
  return (static_cast<int>(std::fmod(degrees, 360) / 90) + 4) % 4;
}

// A polygon that goes round an upright rectangle is a box too.
std::optional<Box> box_of_polygon(std::span<const Vec2> points) {
  if (points.size() == 5 && points.front() == points.back()) points = points.first(4);
  if (points.size() != 4) return std::nullopt;
  const auto goes_round = [](Vec2 a, Vec2 b, Vec2 c, Vec2 d) { return b == Vec2{c.x, a.y} && d == Vec2{a.x, c.y}; };
  if (!goes_round(points[0], points[1], points[2], points[3]) &&
      !goes_round(points[0], points[3], points[2], points[1])) {
    return std::nullopt;
  }
  const Rect rect = Rect::spanning(points[0], points[2]);
  return Box{rect.low, rect.size()};
}

// An object, with what it leaves unsaid taken from its template.
struct Instance {
  Instance(const Object& own, const Object& pattern)
      : outline(own.shape ? own : pattern),
        position(own.position),
        size{own.width.value_or(pattern.width.value_or(0)), own.height.value_or(pattern.height.value_or(0))},
        turns(quarter_turns(own.rotation.value_or(pattern.rotation.value_or(0)))),
        gid(own.gid.value_or(pattern.gid.value_or(0))) {}

  void pour_outline(Vec2 offset, BoxSink& sink) const {
    const std::optional<Box> box = outline.shape ? box_of_polygon(outline.points) : Box{{}, size};
    if (!box) return sink.omit(*outline.shape);
    if (!turns) return sink.omit(Omission::Rotated);
    sink.add(Placement{position + offset, *turns}.apply(*box), 0);
  }

  const Object& outline;
  Vec2 position;
  Vec2 size;
  std::optional<int> turns;
  Gid gid;
};

Vec2 times(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }

// How a tile is drawn into a frame whose bottom-left corner is the origin.
class Drawing {
 public:
  Drawing(const Tileset& tileset, Vec2 tile_size, Vec2 frame, Gid gid)
      : gid_(gid), frame_(frame), scale_{frame.x / tile_size.x, frame.y / tile_size.y} {
    if (tileset.fill_mode == "preserve-aspect-fit") scale_.x = scale_.y = std::min(scale_.x, scale_.y);
    margin_ = (frame - times(tile_size, scale_)) * 0.5;
    offset_ = times(tileset.offset, scale_);
  }

  Box apply(const Box& part) const {
    Box box{margin_ + times(part.position, scale_), times(part.size, scale_)};
    Vec2 frame = frame_;
    if ((gid_ & flipped_diagonally) != 0) {
      for (Vec2* pair : {&box.position, &box.size, &frame}) std::swap(pair->x, pair->y);
    }
    if ((gid_ & flipped_horizontally) != 0) box.position.x = frame.x - box.position.x - box.size.x;
    if ((gid_ & flipped_vertically) != 0) box.position.y = frame.y - box.position.y - box.size.y;
    return {box.position + offset_ - Vec2{0, frame.y}, box.size};
  }

 private:
  Gid gid_;
  Vec2 frame_;
  Vec2 scale_;
  Vec2 margin_;
  Vec2 offset_;
};

// From a tile object's position to its bottom-left corner, as a share of its size.
Vec2 to_bottom_left(std::string_view alignment) {
  if (alignment.empty() || alignment == "unspecified") return {0, 0};
  return {alignment.ends_with("left")    ? 0
          : alignment.ends_with("right") ? -1
                                         : -0.5,
          alignment.starts_with("bottom") ? 0
          : alignment.starts_with("top")  ? 1
                                          : 0.5};
}

void add_omissions(const BoxSink& from, BoxSink& to) {
  for (std::size_t i = 0; i < to.omitted.size(); ++i) to.omitted[i] += from.omitted[i];
}

Vec2 first_size(std::initializer_list<Vec2> sizes) {
  const auto* found = std::ranges::find_if(sizes, [](Vec2 size) { return size.x > 0 && size.y > 0; });
  return found == sizes.end() ? Vec2{} : *found;
}

}  // namespace

void Shapes::pour(const Layer& layer, Vec2 offset, BoxSink& sink) {
  // Where some of a layer's tiles are marked as solid, those that say nothing are its art.
  const bool only_marked = has_marked_tiles(layer);
  for (const Block& block : layer.blocks) pour_block(block, only_marked, offset, sink);
  for (const Object& object : layer.objects) pour_object(object, offset, sink);
}

bool Shapes::has_marked_tiles(const Layer& layer) {
  const auto is_marked = [&](Gid gid) { return (gid & tile_bits) != 0 && shape_in_map(gid).marked_solid == true; };
  return std::ranges::any_of(layer.blocks,
                             [&](const Block& block) { return std::ranges::any_of(block.gids, is_marked); });
}

void Shapes::pour_block(const Block& block, bool only_marked, Vec2 offset, BoxSink& sink) {
  for (std::size_t i = 0; i < block.gids.size(); ++i) {
    const Gid gid = block.gids[i];
    if ((gid & tile_bits) == 0) continue;
    const TileShape& shape = shape_in_map(gid);
    if (!shape.marked_solid.value_or(!only_marked || shape.has_own_shapes)) continue;
    const std::size_t row = i / block.width;
    const Vec2 cell{static_cast<double>(i % block.width) + block.x, static_cast<double>(row + 1) + block.y};
    const Vec2 bottom_left = offset + times(cell, map_.tile_size);
    const Vec2 frame = shape.tileset->render_size == "grid" ? map_.tile_size : shape.size;
    const Drawing drawing(*shape.tileset, shape.size, frame, gid);
    for (const Box& box : shape.boxes) sink.add(Placement{bottom_left}.apply(drawing.apply(box)), 0);
    add_omissions(shape, sink);
  }
}

void Shapes::pour_object(const Object& object, Vec2 offset, BoxSink& sink) {
  std::optional<Located<Template>> pattern;
  if (!object.template_link.empty()) pattern.emplace(library_.template_of(object, path_));
  if ((object.marked_solid || !pattern ? object : pattern->document.object).marked_solid == false) return;
  const Instance instance(object, pattern ? pattern->document.object : object);
  if ((instance.gid & tile_bits) == 0) return instance.pour_outline(offset, sink);
  if (!instance.turns) return sink.omit(Omission::Rotated);
  // A gid in a template refers to the template's own tileset, and not to the map's.
  const TileShape& shape = object.gid ? shape_in_map(instance.gid)
                                      : shape_in(library_.tileset(pattern->document.tileset, pattern->path),
                                                 (instance.gid & tile_bits) - pattern->document.tileset.first_gid);
  if (shape.marked_solid == false) return;
  const Vec2 frame = first_size({instance.size, shape.size});
  const Drawing drawing(*shape.tileset, shape.size, frame, instance.gid);
  const Placement anchor{times(to_bottom_left(shape.tileset->object_alignment), frame)};
  const Placement placement{instance.position + offset, *instance.turns};
  for (const Box& box : shape.boxes) sink.add(placement.apply(anchor.apply(drawing.apply(box))), 0);
  add_omissions(shape, sink);
}

const Shapes::TileShape& Shapes::shape_in_map(Gid gid) {
  gid &= tile_bits;
  const auto after = std::ranges::upper_bound(map_.tilesets, gid, {}, &Tileset::first_gid);
  const Tileset& entry = after == map_.tilesets.begin() ? no_tileset_ : *(after - 1);
  auto found = resolved_.find(&entry);
  if (found == resolved_.end()) found = resolved_.emplace(&entry, library_.tileset(entry, path_)).first;
  return shape_in(found->second, gid - entry.first_gid);
}

const Shapes::TileShape& Shapes::shape_in(Located<Tileset> tileset, Gid local_id) {
  const auto found = tileset.document.tiles.find(local_id);
  const Tile* tile = found == tileset.document.tiles.end() ? nullptr : &found->second;
  const std::pair key(&tileset.document, tile);
  if (const auto known = shapes_.find(key); known != shapes_.end()) return known->second;
  TileShape shape;
  shape.tileset = &tileset.document;
  shape.size = first_size({tile != nullptr ? tile->size : Vec2{}, tileset.document.tile_size, map_.tile_size});
  shape.marked_solid = tile != nullptr ? tile->marked_solid : std::nullopt;
  shape.has_own_shapes = tile != nullptr && !tile->collision.objects.empty();
  if (!shape.has_own_shapes) {
    shape.boxes = {{{}, shape.size}};
  } else {
    pour_collision(tile->collision, tileset.path, shape);
  }
  return shapes_[key] = std::move(shape);
}

void Shapes::pour_collision(const Layer& collision, const std::string& holder, TileShape& shape) {
  for (const Object& object : collision.objects) {
    if (object.template_link.empty()) {
      Instance(object, object).pour_outline(collision.offset, shape);
    } else {
      const Located<Template> pattern = library_.template_of(object, holder);
      Instance(object, pattern.document.object).pour_outline(collision.offset, shape);
    }
  }
}

}  // namespace tickcheck::tiled
