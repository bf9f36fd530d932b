#include "formats/level/layer_choice.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/phrases.hpp"
#include "support/suggest.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck {
namespace {

using LayerIndices = std::vector<std::size_t>;
using NameTest = bool (*)(std::string_view, std::string_view);

bool same_exactly(std::string_view a, std::string_view b) { return a == b; }

std::string path_between(const LevelLayer& layer, std::size_t first, std::size_t end) {
  std::string path;
  for (std::size_t i = first; i < end; ++i) path += (i == first ? "" : "/") + layer.path[i];
  return path;
}

// Whether `name` is the layer's own, that of a group that holds it, or a path to either, such as "Group/Walls".
bool answers_to(const LevelLayer& layer, std::string_view name, NameTest same) {
  for (std::size_t end = 1; end <= layer.path.size(); ++end) {
    if (same(layer.path[end - 1], name) || same(path_between(layer, 0, end), name)) return true;
  }
  return false;
}

// Whether the layer or a group of it has such a name, loosely: "Collision layer 2" counts as "collision".
bool is_called_one_of(const LevelLayer& layer, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(layer.path, [&](const std::string& name) {
    std::string word = lower_case(name);
    std::erase_if(word, [](char letter) { return letter < 'a' || letter > 'z'; });
    for (const std::string_view ending : {"layer", "tiles", "objects", "s"}) {
      if (word.ends_with(ending)) word.resize(word.size() - ending.size());
    }
    return std::ranges::find(words, word) != words.end();
  });
}

bool is_named_for_collision(const LevelLayer& layer) {
  return is_called_one_of(layer, {"collision", "collider", "solid"});
}

struct Clue {
  std::string_view reason;
  bool must_be_alone;
  bool (*fits)(const LevelLayer&);
};

// Signs that a layer is solid, the surest first. The name "Ground" is not one: in a top-down game it is walked over.
// "Walls" is a weak one, since it is often the art.
constexpr Clue clues[] = {
    {"a property marks it so", false, [](const LevelLayer& layer) { return layer.marked_solid == true; }},
    {"its name says so", false, is_named_for_collision},
    {"its name says so", false, [](const LevelLayer& layer) { return is_called_one_of(layer, {"wall"}); }},
    {"it is the only IntGrid layer", true, [](const LevelLayer& layer) { return layer.kind == LayerKind::IntGrid; }},
    {"it is the only layer of tiles", true, [](const LevelLayer& layer) { return layer.kind != LayerKind::Objects; }},
    {"it is the only layer", true, [](const LevelLayer&) { return true; }},
};

class LayerChooser {
 public:
  explicit LayerChooser(const Level& level) : level_(level), uses_(level.layers.size()) {}

  std::vector<LayerUse> uses() && { return std::move(uses_); }

  void take(std::string_view choice, Solidity solidity) {
    const LayerIndices whole = named(choice);
    for (const std::size_t index : whole) uses_[index].whole = solidity;
    if (!whole.empty()) return;
    const std::size_t colon = choice.rfind(':');
    const LayerIndices partly = named(choice.substr(0, colon));
    if (partly.empty()) refuse_with_layers(fmt::format("no layer is called {}", in_quotes(choice.substr(0, colon))));
    for (const std::size_t index : partly) take_values(index, choice.substr(colon + 1), solidity);
  }

  void take_the_obvious() {
    const auto candidates = [&](auto fits) {
      return where([&](std::size_t i) {
        return level_.layers[i].filled > 0 && level_.layers[i].marked_solid != false &&
               uses_[i].whole == Solidity::None && fits(level_.layers[i]);
      });
    };
    const auto is_left_to_choose = [&](std::size_t i) {
      return level_.layers[i].filled > 0 && uses_[i].whole == Solidity::None;
    };
    if (where(is_left_to_choose).empty()) return;
    // These are solid beside any that a clue finds, unless the map has a layer just for collision.
    const LayerIndices marked = candidates([](const LevelLayer& layer) { return layer.has_marked_tiles; });
    const bool has_collision_layer = !candidates(is_named_for_collision).empty();
    if (!take_by_clue(candidates, marked.empty()) && marked.empty())
      refuse_with_layers("say what is solid with --solid LAYER");
    for (const std::size_t index : has_collision_layer ? LayerIndices{} : marked) {
      uses_[index].whole = Solidity::Solid;
      uses_[index].reason = "a property marks some of its tiles so";
    }
  }

 private:
  template <typename Candidates>
  bool take_by_clue(const Candidates& candidates, bool may_take_the_only_one) {
    for (const Clue& clue : clues) {
      const LayerIndices found = candidates(clue.fits);
      // A map that has a layer for collision, and left it empty, does not mean its art to be solid.
      if (found.empty() && clue.fits == is_named_for_collision && std::ranges::any_of(level_.layers, clue.fits)) break;
      if (found.empty() || (clue.must_be_alone && (found.size() > 1 || !may_take_the_only_one))) continue;
      for (const std::size_t index : found) {
        uses_[index].whole = Solidity::Solid;
        uses_[index].reason = clue.reason;
      }
      return true;
    }
    return false;
  }
  template <typename Test>
  LayerIndices where(Test test) const {
    LayerIndices found;
    for (std::size_t index = 0; index < uses_.size(); ++index) {
      if (test(index)) found.push_back(index);
    }
    return found;
  }

  LayerIndices named(std::string_view name) const {
    for (const NameTest same : {same_exactly, same_but_for_case}) {
      LayerIndices found = where([&](std::size_t i) { return answers_to(level_.layers[i], name, same); });
      if (!found.empty()) return found;
    }
    return {};
  }

  void take_values(std::size_t index, std::string_view list, Solidity solidity) {
    const LevelLayer& layer = level_.layers[index];
    if (layer.kind != LayerKind::IntGrid) {
      throw InputError(fmt::format("{}: {} is no IntGrid layer, so it has no values to choose from", level_.source,
                                   layer_title(layer)));
    }
    for (std::size_t start = 0; start <= list.size();) {
      const std::size_t end = std::min(list.find(',', start), list.size());
      uses_[index].by_value[value_called(layer, trimmed(list.substr(start, end - start)))] = solidity;
      start = end + 1;
    }
  }

  int value_called(const LevelLayer& layer, std::string_view name) const {
    for (const LayerValue& value : layer.values) {
      if (name == std::to_string(value.number) || (!name.empty() && same_but_for_case(name, value.name))) {
        return value.number;
      }
    }
    throw InputError(fmt::format("{}: {} has no value {}; it has {}", level_.source, layer_title(layer),
                                 in_quotes(name), layer.values.empty() ? "none" : describe_values(layer)));
  }

  [[noreturn]] void refuse_with_layers(std::string_view cause) const {
    std::vector<std::string> lines;
    for (const LevelLayer& layer : level_.layers) {
      const char* noun = layer.kind == LayerKind::Objects ? "object" : layer.kind == LayerKind::Tiles ? "tile" : "cell";
      lines.push_back(fmt::format("{}: {}", layer_title(layer), counted(layer.filled, noun)));
      if (!layer.values.empty()) lines.back() += "; values " + describe_values(layer);
    }
    throw InputError(fmt::format("{}: {}; {}", level_.source, cause,
                                 lines.empty() ? "it has no layers" : "the layers are:" + listed_below(lines)));
  }

  const Level& level_;
  std::vector<LayerUse> uses_;
};

}  // namespace

Solidity LayerUse::of(int value) const {
  const auto found = by_value.find(value);
  return found == by_value.end() ? whole : found->second;
}

std::vector<LayerUse> choose_layers(const Level& level, const LayerNames& names) {
  LayerChooser chooser(level);
  for (const std::string& choice : names.solid) chooser.take(choice, Solidity::Solid);
  for (const std::string& choice : names.one_way) chooser.take(choice, Solidity::OneWay);
  if (names.solid.empty()) chooser.take_the_obvious();
  return std::move(chooser).uses();
}

std::string layer_title(const LevelLayer& layer) { return in_quotes(path_between(layer, 0, layer.path.size())); }

std::string describe_values(const LevelLayer& layer) {
  std::vector<std::string> parts;
  parts.reserve(layer.values.size());
  for (const LayerValue& value : layer.values) {
    const std::string name = value.name.empty() ? "" : " " + in_quotes(value.name);
    parts.push_back(fmt::format("{}{} ({})", value.number, name, counted(value.cells, "cell")));
  }
  return listed(parts);
}

}  // namespace tickcheck
