// A level, whichever editor it came from: layers that can give their boxes.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tickcheck/scenario.hpp"

namespace tickcheck {

namespace level_limits {

inline constexpr std::size_t max_cells = 50'000'000;   // in all layers together, empty ones included
inline constexpr std::size_t max_objects = 2'000'000;  // in one list
inline constexpr std::size_t max_layers = 10'000;      // also of tilesets, levels and IntGrid values
inline constexpr int max_group_depth = 24;

}  // namespace level_limits

// The shapes that are left out of a level, since they are not upright boxes.
enum class Omission { Polygon, Polyline, Ellipse, Capsule, Point, Text, Rotated, Flat };
using OmissionCounts = std::array<std::size_t, static_cast<std::size_t>(Omission::Flat) + 1>;

class BoxSink {
 public:
  virtual ~BoxSink() = default;

  // `value` is that of an IntGrid cell, and otherwise 0.
  virtual void add(const Box& box, int value) = 0;
  void omit(Omission omission) { ++omitted[static_cast<std::size_t>(omission)]; }

  OmissionCounts omitted{};
};

struct LayerValue {
  int number = 0;
  std::string name;  // may be empty
  std::size_t cells = 0;
};

enum class LayerKind { Tiles, IntGrid, Objects };

struct LevelLayer {
  std::vector<std::string> path;  // the groups that it is in, then its own name
  LayerKind kind = LayerKind::Tiles;
  std::size_t filled = 0;              // cells that are not empty, or objects
  std::optional<bool> marked_solid{};  // by a property in the editor, which may also say that it is not
  bool has_marked_tiles = false;       // as solid
  bool fills_the_map = false;
  std::vector<LayerValue> values;  // of an IntGrid
  // Visits the layer's shapes, in the same order at each call. Throws InputError.
  std::function<void(BoxSink&)> pour;
};

struct Level {
  std::string source;  // printable
  std::vector<LevelLayer> layers;
  std::vector<std::string> notes;  // for the user
  std::vector<std::string> warnings;
  std::string name{};  // if its file may hold several
};

}  // namespace tickcheck
