// Lets tickcheck play a game written in C++20. It needs the standard library and POSIX, and you need not edit it.
// Call serve before your game runs: from then on, what the game prints goes to standard error.
#pragma once

#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <iomanip>
#include <iostream>
#include <map>
#include <memory>
#include <set>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace tickcheck_kit {

using Buttons = std::set<std::string, std::less<>>;
using Bounds = std::array<double, 4>;  // x, y, width and height

struct Shape {
  enum Kind : std::uint8_t { Box, Circle, Capsule, Polygon };
  Kind kind = Box;
  std::vector<double> numbers{};
  bool one_way = false;  // for a solid that stops only what comes from above
};

inline Shape box(double x, double y, double width, double height) { return {Shape::Box, {x, y, width, height}}; }
inline Shape circle(double x, double y, double radius) { return {Shape::Circle, {x, y, radius}}; }
inline Shape capsule(double x1, double y1, double x2, double y2, double radius) {
  return {Shape::Capsule, {x1, y1, x2, y2, radius}};
}
// Convex, as x, y, x, y...
inline Shape polygon(std::vector<double> points) { return {Shape::Polygon, std::move(points)}; }

struct Body {
  std::uint64_t id = 1;  // the player
  Shape shape{};
  bool placed = false;  // the game put it here in this tick
};

struct Tick {
  std::vector<Body> bodies{};
  std::map<std::string, double> state{};
  bool solids_changed = false;
  std::string reached{};
  std::string broken{};
  bool busy = false;
  bool over = false;
};

template <class Game>
struct Kit {
  std::string name{};
  std::vector<std::string> buttons{};
  std::vector<std::string> levels{};
  // Makes a new game. Seed its random numbers with the seed.
  std::function<std::unique_ptr<Game>(const std::string& level, std::uint64_t seed)> start{};
  // Takes one tick, and describes it.
  std::function<Tick(Game&, const Buttons&, double seconds)> tick{};
  // Is asked again after a tick that says solids_changed.
  std::function<std::vector<Shape>(Game&)> solids{};
  // Optional.
  std::function<Bounds(Game&)> bounds{};
  // Optional: runs one frame of your own loop, which calls take_tick(seconds) for each tick.
  std::function<void(Game&, double seconds, const std::function<void(double)>& take_tick)> frame{};
  double tick_hz = 60;
  // More keys for the greeting, each with its JSON text, such as {"tolerance", "0.5"}.
  std::map<std::string, std::string> greeting{};
};

namespace detail {

// As much JSON as a request holds. The items of an object are its keys and values in turn.
struct Json {
  std::string text;
  std::vector<Json> items;

  explicit Json(std::istream& in) {
    const auto next = [&] {
      while ((in >> std::ws).peek() == ',' || in.peek() == ':') in.get();
      return in.peek();
    };
    if (next() == '"') {
      in >> std::quoted(text);
    } else if (next() == '[' || next() == '{') {
      for (in.get(); next() != ']' && next() != '}' && in.good();) items.emplace_back(in);
      in.get();
    } else {
      while (in.good() && in.peek() != ',' && in.peek() != ']' && in.peek() != '}') text += static_cast<char>(in.get());
    }
  }

  const Json* find(const std::string& key) const {
    for (std::size_t at = 0; at + 1 < items.size(); at += 2) {
      if (items[at].text == key) return &items[at + 1];
    }
    return nullptr;
  }

  template <class Number>
  Number as() const {
    Number number{};
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
  }
};

inline std::string to_json(double number) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

inline std::string to_json(const std::string& text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  }
  return quoted + '"';
}

// Adds to the inside of a list or an object.
inline void append(std::string& items, const std::string& item) { items.append(items.empty() ? "" : ",").append(item); }

template <class Items>
std::string list_of(const Items& values) {
  std::string items;
  for (const auto& value : values) append(items, to_json(value));
  return '[' + items + ']';
}

inline std::string members_of(const Shape& shape) {
  constexpr std::array keys{R"("box":)", R"("circle":)", R"("capsule":)", R"("polygon":)"};
  std::string points;
  for (std::size_t at = 0; shape.kind == Shape::Polygon && at + 1 < shape.numbers.size(); at += 2) {
    append(points, list_of(std::array{shape.numbers[at], shape.numbers[at + 1]}));
  }
  return keys.at(shape.kind) + (shape.kind == Shape::Polygon ? '[' + points + ']' : list_of(shape.numbers)) +
         (shape.one_way ? R"(,"one_way":true)" : "");
}

inline std::string members_of(const Tick& tick) {
  std::string bodies;
  for (const Body& body : tick.bodies) {
    append(bodies, R"({"id":)" + std::to_string(body.id) + ',' + members_of(body.shape) +
                       (body.placed ? R"(,"placed":true})" : "}"));
  }
  std::string state;
  for (const auto& [key, value] : tick.state) append(state, to_json(key) + ':' + to_json(value));
  std::string members = R"("bodies":[)" + bodies + ']';
  if (!state.empty()) append(members, R"("state":{)" + state + '}');
  if (!tick.reached.empty()) append(members, R"("reached":)" + to_json(tick.reached));
  if (!tick.broken.empty()) append(members, R"("broken":)" + to_json(tick.broken));
  if (tick.busy) append(members, R"("busy":true)");
  if (tick.over) append(members, R"("over":true)");
  return members;
}

inline Bounds bounds_around(const std::vector<Shape>& solids) {
  constexpr double margin = 1000;  // how far the player may go beyond the solids
  std::array<std::vector<double>, 2> along;
  for (const Shape& solid : solids) {
    const std::vector<double>& numbers = solid.numbers;
    const double radius = numbers.size() % 2 == 1 ? numbers.back() : 0;
    for (std::size_t at = 0; at < numbers.size() / 2 * 2; ++at) {
      const double place = numbers[at] + (solid.kind == Shape::Box && at >= 2 ? numbers[at - 2] : 0);
      along[at % 2].insert(along[at % 2].end(), {place - radius, place + radius});
    }
  }
  if (along[0].empty()) along = {{{0}, {0}}};
  const auto [left, right] = std::ranges::minmax(along[0]);
  const auto [top, bottom] = std::ranges::minmax(along[1]);
  return {left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin};
}

// A solid keeps its id for as long as it keeps its shape.
class SolidIds {
 public:
  // What has gone and come since the last call, as two JSON lists.
  std::pair<std::string, std::string> update(const std::vector<Shape>& solids) {
    std::map<std::string, int> before = std::exchange(ids_, {});
    std::string added;
    for (const Shape& solid : solids) {
      const std::string shape = members_of(solid);
      ids_.insert(before.extract(shape));
      if (!ids_.emplace(shape, last_id_ + 1).second) continue;
      append(added, R"({"id":)" + std::to_string(++last_id_) + ',' + shape + '}');
    }
    std::string removed;
    for (const auto& gone : before) append(removed, std::to_string(gone.second));
    return {'[' + removed + ']', '[' + added + ']'};
  }

 private:
  std::map<std::string, int> ids_;
  int last_id_ = 0;
};

inline std::vector<Buttons> buttons_by_tick(const Json& hold) {
  std::vector<Buttons> held;
  for (const Json& run : hold.items) {
    Buttons buttons;
    for (std::size_t at = 1; at < run.items.size(); ++at) buttons.insert(run.items[at].text);
    held.insert(held.end(), run.items.at(0).as<std::size_t>(), buttons);
  }
  return held;
}

template <class Game>
std::string play(const Kit<Game>& kit, const Json& request) {
  const Json *level = request.find("level"), *seed = request.find("seed"), *hold = request.find("hold");
  if (!level || !seed || !hold) return R"({"error":"a request needs a level, a seed and buttons to hold"})";
  const std::size_t from = request.find("from") ? request.find("from")->as<std::size_t>() : 1;
  const std::unique_ptr<Game> game = kit.start(level->text, seed->as<std::uint64_t>());
  const std::vector<Shape> solids = kit.solids(*game);
  SolidIds ids;
  std::string head = R"("solids":)" + ids.update(solids).second;
  head += R"(,"bounds":)" + list_of(kit.bounds ? kit.bounds(*game) : bounds_around(solids)) + ',';
  const std::vector<Buttons> held = buttons_by_tick(*hold);
  std::string ticks;
  std::size_t taken = 0;
  bool over = held.empty();

  const std::function<void(double)> take_tick = [&](double seconds) {
    if (over) return;
    const Tick tick = kit.tick(*game, held[taken++], seconds);
    over = tick.over || taken == held.size();
    std::string changes;
    if (tick.solids_changed) {
      const auto [removed, added] = ids.update(kit.solids(*game));
      changes = R"(,"removed":)" + removed + R"(,"added":)" + added;
    }
    if (taken >= from) append(ticks, '{' + members_of(tick) + changes + '}');
  };

  if (const Json* frames = request.find("frames_ms"); frames && kit.frame) {
    for (const Json& frame_ms : frames->items) {
      if (!over) kit.frame(*game, frame_ms.as<double>() / 1000, take_tick);
    }
  } else {
    for (std::size_t i = 0; i < held.size(); ++i) take_tick(1 / kit.tick_hz);
  }
  return '{' + (from > 1 ? "" : head) + R"("ticks":[)" + ticks + "]}";
}

}  // namespace detail

// Answers tickcheck until it has no more to ask. Gives a status for main.
template <class Game>
int serve(const Kit<Game>& kit) {
  using detail::list_of, detail::to_json;
  std::FILE* const answers = fdopen(dup(STDOUT_FILENO), "w");
  if (answers == nullptr) return 1;
  dup2(STDERR_FILENO, STDOUT_FILENO);
  const auto send = [&](const std::string& line) {
    std::fprintf(answers, "%s\n", line.c_str());
    std::fflush(answers);
  };
  std::string more = kit.frame ? R"("features":["loop"])" : R"("features":[])";
  for (const auto& [key, json] : kit.greeting) detail::append(more, to_json(key) + ':' + json);
  send(R"({"protocol":1,"name":)" + to_json(kit.name) + R"(,"buttons":)" + list_of(kit.buttons) + R"(,"levels":)" +
       list_of(kit.levels) + ',' + more + R"(,"fixed":{"tick_hz":)" + to_json(kit.tick_hz) + "}}");
  for (std::string line; std::getline(std::cin, line);) {
    try {
      std::istringstream request(line);
      send(detail::play(kit, detail::Json(request)));
    } catch (const std::exception& error) {
      send(R"({"error":)" + to_json(error.what()) + '}');
    }
  }
  return std::fclose(answers) == 0 ? 0 : 1;
}

}  // namespace tickcheck_kit
