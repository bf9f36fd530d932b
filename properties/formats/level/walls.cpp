#include "formats/level/walls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "model/validate.hpp"
#include "support/phrases.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck {
namespace {

bool is_flat_box(const Box& box) { return box.size.x < valid::min_size || box.size.y < valid::min_size; }

bool is_box_in_range(const Box& box) {
  return std::abs(box.position.x) <= valid::max_coordinate && std::abs(box.position.y) <= valid::max_coordinate &&
         box.size.x <= valid::max_size && box.size.y <= valid::max_size;
}

// Goes through a layer without keeping anything, so that a level past the limits costs no memory.
class LayerSurvey final : public BoxSink {
 public:
  LayerSurvey(const LayerUse& use, std::string place, std::size_t room)
      : use_(use), place_(std::move(place)), room_(room) {}

  std::size_t boxes() const { return boxes_; }
  std::size_t room() const { return room_; }

  void add(const Box& box, int value) override {
    const Solidity solidity = use_.of(value);
    if (solidity == Solidity::None) return;
    if (room_-- == 0) {
      throw InputError(fmt::format("{}: too many solid boxes: the limit is {} in a level", place_, valid::max_bodies));
    }
    if (is_flat_box(box)) return omit(Omission::Flat);
    if (!is_box_in_range(box)) {
      throw InputError(fmt::format("{}: the box [{}, {}, {}, {}] is out of range: the limit is {} px from the origin",
                                   place_, box.position.x, box.position.y, box.size.x, box.size.y,
                                   valid::max_coordinate));
    }
    ++boxes_;
    one_way_ += solidity == Solidity::OneWay ? 1 : 0;
  }

  std::string note(const LevelLayer& layer) const {
    std::string text = fmt::format("{} gives {}", place_, counted(boxes_, "box"));
    if (one_way_ > 0) text += fmt::format(", {} of them one-way", one_way_);
    if (!use_.reason.empty()) text += fmt::format("; taken as solid since {} (--solid names others)", use_.reason);
    if (use_.by_value.empty() && layer.values.size() > 1) {
      text += fmt::format("\nall its values count (--solid LAYER:VALUE,VALUE picks some): {}", describe_values(layer));
    }
    return text;
  }

  // Empty if nothing was left out.
  std::string warning() const {
    // In the order of Omission.
    constexpr std::string_view nouns[] = {"polygon", "polyline", "ellipse",     "capsule",
                                          "point",   "text",     "rotated box", "zero-size box"};
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < omitted.size(); ++i) {
      if (omitted[i] > 0) parts.push_back(counted(omitted[i], nouns[i]));
    }
    return parts.empty() ? "" : fmt::format("{}: left out what a box cannot stand for: {}", place_, listed(parts));
  }

 private:
  const LayerUse& use_;
  std::string place_;
  std::size_t room_;
  std::size_t boxes_ = 0;
  std::size_t one_way_ = 0;
};

class WallMaker final : public BoxSink {
 public:
  WallMaker(const LayerUse& use, std::vector<Body>& bodies) : use_(use), bodies_(bodies) {}

  void add(const Box& box, int value) override {
    const Solidity solidity = use_.of(value);
    if (solidity == Solidity::None || is_flat_box(box)) return;
    bodies_.push_back({.id = static_cast<BodyId>(bodies_.size()) + 1,
                       .kind = Kind::Static,
                       .box = {box.position + Vec2{}, box.size},  // adding zero turns -0 into 0
                       .one_way = solidity == Solidity::OneWay});
  }

 private:
  const LayerUse& use_;
  std::vector<Body>& bodies_;
};

// Gives the number of boxes.
std::size_t survey_layers(const Level& level, const std::vector<LayerUse>& uses, Walls& walls) {
  std::size_t boxes = 0;
  std::size_t room = valid::max_bodies;
  for (std::size_t i = 0; i < uses.size(); ++i) {
    if (!uses[i].is_used()) continue;
    const LevelLayer& layer = level.layers[i];
    LayerSurvey survey(uses[i], fmt::format("{}: layer {}", level.source, layer_title(layer)), room);
    layer.pour(survey);
    boxes += survey.boxes();
    room = survey.room();
    walls.notes.push_back(survey.note(layer));
    if (layer.fills_the_map && survey.boxes() >= layer.filled && !uses[i].reason.empty()) {
      walls.warnings.push_back(
          fmt::format("{}: layer {} fills the whole map, so it may be a background; --solid names others", level.source,
                      layer_title(layer)));
    }
    if (std::string warning = survey.warning(); !warning.empty()) walls.warnings.push_back(std::move(warning));
  }
  return boxes;
}

}  // namespace

// A guess may have missed a floor, so the user is told what else there is.
static void note_layers_left_out(const Level& level, const std::vector<LayerUse>& uses, Walls& walls) {
  std::vector<std::string> titles;
  for (std::size_t i = 0; i < uses.size(); ++i) {
    if (!uses[i].is_used() && level.layers[i].filled > 0) titles.push_back(layer_title(level.layers[i]));
  }
  if (!titles.empty()) walls.notes.push_back(fmt::format("{}: not taken as solid: {}", level.source, listed(titles)));
}

Walls build_walls(const Level& level, const LayerNames& names) {
  const std::vector<LayerUse> uses = choose_layers(level, names);
  Walls walls{.notes = level.notes, .warnings = level.warnings};
  const std::size_t boxes = survey_layers(level, uses, walls);
  if (names.solid.empty()) note_layers_left_out(level, uses, walls);
  if (boxes == 0) {
    walls.notes.insert(walls.notes.end(), walls.warnings.begin(), walls.warnings.end());
    throw InputError(fmt::format("{}: nothing in it is solid{}", level.source,
                                 walls.notes.empty() ? "" : ":" + listed_below(walls.notes)));
  }
  walls.bodies.reserve(boxes);
  for (std::size_t i = 0; i < uses.size(); ++i) {
    WallMaker maker(uses[i], walls.bodies);
    if (uses[i].is_used()) level.layers[i].pour(maker);
  }
  return walls;
}

}  // namespace tickcheck
