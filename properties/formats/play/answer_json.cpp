#include "formats/play/answer_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "formats/trace_json.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"

namespace tickcheck::play {
namespace {

using Form = Shape::Form;

constexpr std::size_t most_solids = 1'000'000;
constexpr std::size_t most_bodies = 10'000;
constexpr std::size_t most_state_bytes = 4096;
constexpr std::array<std::string_view, 4> keys_of_forms{"box", "circle", "capsule", "polygon"};

// Lua has one empty table for both, so {} is an empty list too.
template <typename ReadItem>
void read_items(JsonReader& json, std::size_t most, ReadItem&& read_item) {
  if (json.peek() == '{') {
    json.begin_object();
    if (json.next_key()) json.fail("expected an array, but found an object");
    return;
  }
  std::size_t count = 0;
  for (json.begin_array(); json.next_item(); read_item()) {
    if (count++ == most) refuse_long_list(json, most);
  }
}

void add_numbers(JsonReader& json, Shape& shape, std::size_t count, std::string_view wanted) {
  const std::size_t size = shape.numbers.size() + count;
  for (json.begin_array(); json.next_item() && shape.numbers.size() <= size;)
    read_any_number(json, shape.numbers.emplace_back());
  if (shape.numbers.size() != size) json.fail(fmt::format("expected {}", wanted));
}

template <Form form>
void read_shape(JsonReader& json, Shape& shape) {
  if (!shape.numbers.empty()) json.fail("it has a shape already; give only one");
  shape.form = form;
  shape.numbers.reserve(5);
  switch (form) {
    case Form::Box: add_numbers(json, shape, 4, "[x, y, width, height]"); break;
    case Form::Circle: add_numbers(json, shape, 3, "[x, y, radius]"); break;
    case Form::Capsule: add_numbers(json, shape, 5, "[x1, y1, x2, y2, radius]"); break;
    case Form::Polygon: read_items(json, most_polygon_corners, [&] { add_numbers(json, shape, 2, "[x, y]"); }); break;
  }
  if (!is_finite(shape)) return;
  if (const std::optional<std::string> problem = shape_problem(shape)) json.fail(*problem);
}

void read_shaped_object(JsonReader& json, BodyId& id, Shape& shape, JsonField flag) {
  read_object(json, Author::Program,
              {required(field("id", id)), field<read_shape<Form::Box>>("box", shape),
               field<read_shape<Form::Circle>>("circle", shape), field<read_shape<Form::Capsule>>("capsule", shape),
               field<read_shape<Form::Polygon>>("polygon", shape), flag});
  if (shape.numbers.empty()) json.fail("it needs a shape: one of `box`, `circle`, `capsule` and `polygon`");
}

template <typename Item>
void sort_by_id(const JsonReader& json, std::vector<Item>& items) {
  std::ranges::sort(items, {}, &Item::id);
  const auto twice = std::ranges::adjacent_find(items, {}, &Item::id);
  if (twice != items.end()) json.fail(fmt::format("the id {} is given twice", twice->id));
}

void read_solids(JsonReader& json, std::vector<Solid>& solids) {
  read_items(json, most_solids, [&] {
    Solid& solid = solids.emplace_back();
    read_shaped_object(json, solid.id, solid.shape, field("one_way", solid.one_way));
    if (!is_finite(solid.shape)) json.fail(*shape_problem(solid.shape));
  });
  sort_by_id(json, solids);
}

void read_first_solids(JsonReader& json, std::optional<std::vector<Solid>>& solids) {
  read_solids(json, solids.emplace());
}

void read_bodies(JsonReader& json, std::vector<BodyAt>& bodies) {
  read_items(json, most_bodies, [&] {
    BodyAt& body = bodies.emplace_back();
    read_shaped_object(json, body.id, body.shape, field("placed", body.placed));
  });
  sort_by_id(json, bodies);
}

void read_removed(JsonReader& json, std::vector<BodyId>& ids) {
  read_items(json, most_solids, [&] { read_json(json, ids.emplace_back()); });
  std::ranges::sort(ids);
}

std::string text_of_string(std::string_view text) {
  std::string quoted = JsonWriter(JsonLayout::Inline).string(text).finish();
  quoted.pop_back();
  return quoted;
}

// One text for one value, whatever the order of its keys.
class StateReader {
 public:
  explicit StateReader(JsonReader& json) : json_(json) {}

  std::map<std::string, std::string> members() {
    std::map<std::string, std::string> all;
    json_.begin_object();
    while (const std::optional<std::string_view> key = json_.next_key()) {
      std::string name(*key);
      spend(name.size());
      all.insert_or_assign(std::move(name), value());
    }
    return all;
  }

  std::string value() {
    spend(2);
    std::vector<std::string> parts;
    switch (json_.peek()) {
      case '{':
        for (const auto& [name, text] : members()) parts.push_back(text_of_string(name) + ":" + text);
        return fmt::format("{{{}}}", fmt::join(parts, ","));
      case '[':
        for (json_.begin_array(); json_.next_item();) parts.push_back(value());
        return fmt::format("[{}]", fmt::join(parts, ","));
      case '"': {
        const std::string_view text = json_.string();
        spend(text.size());
        return text_of_string(text);
      }
      case 't':
      case 'f': return json_.boolean() ? "true" : "false";
      default: break;
    }
    if (json_.take_null()) return "null";
    const double number = json_.number();
    return std::isfinite(number) ? fmt::format("{}", number) : "null";
  }

 private:
  void spend(std::size_t bytes) {
    bytes_ += bytes;
    if (bytes_ > most_state_bytes) json_.fail("the state is too large; keep to what counts as progress");
  }

  JsonReader& json_;
  std::size_t bytes_ = 0;
};

void read_state(JsonReader& json, std::map<std::string, std::string>& state) {
  StateReader reader(json);
  if (json.peek() == '{') {
    state = reader.members();
  } else if (std::string text = reader.value(); text != "[]") {
    state[""] = std::move(text);
  }
}

// An adapter that always sets the key says "none" with false or an empty text.
void read_optional_text(JsonReader& json, std::optional<std::string>& text) {
  if (json.peek() == 'f' && !json.boolean()) return;
  constexpr std::size_t longest = 4000;
  const std::string_view given = json.string();
  if (!given.empty()) text = given.substr(0, longest);
}

void read_ticks(JsonReader& json, std::optional<std::vector<Tick>>& ticks) {
  ticks.emplace();
  read_items(json, most_play_ticks, [&] {
    Tick& tick = ticks->emplace_back();
    read_object(json, Author::Program,
                {required(field<read_bodies>("bodies", tick.bodies)), field<read_state>("state", tick.state),
                 field<read_removed>("removed", tick.removed), field<read_solids>("added", tick.added),
                 field<read_optional_text>("reached", tick.reached), field<read_optional_text>("broken", tick.broken),
                 field("busy", tick.busy), field("over", tick.over)});
  });
}

void read_bounds(JsonReader& json, std::optional<Rect>& bounds) {
  Shape box;
  read_shape<Form::Box>(json, box);
  if (!is_finite(box)) json.fail(*shape_problem(box));
  bounds = bounds_of(box);
}

void write_shape(JsonWriter& json, const Shape& shape) {
  const std::string_view key = keys_of_forms[static_cast<std::size_t>(shape.form)];
  if (shape.form != Form::Polygon) {
    json.list(key, shape.numbers);
    return;
  }
  json.key(key).begin_array();
  for (std::size_t i = 0; i < shape.numbers.size() / 2; ++i) json.value(shape.point(i));
  json.end();
}

void write_tick(JsonWriter& json, const Tick& tick) {
  json.begin_object().key("bodies").begin_array();
  for (const BodyAt& body : tick.bodies) {
    write_shape(json.begin_object().member("id", body.id), body.shape);
    if (body.placed) json.member("placed", true);
    json.end();
  }
  json.end();
  if (!tick.state.empty()) {
    json.key("state").begin_object();
    for (const auto& [name, text] : tick.state) json.key(name).raw(text);
    json.end();
  }
  if (!tick.removed.empty()) json.list("removed", tick.removed);
  if (!tick.added.empty()) json.list("added", tick.added);
  json.member("reached", tick.reached).member("broken", tick.broken);
  if (tick.busy) json.member("busy", true);
  if (tick.over) json.member("over", true);
  json.end();
}

}  // namespace

Answer read_answer(JsonReader& json) {
  Answer answer;
  std::optional<std::vector<Solid>> solids;
  std::optional<Rect> bounds;
  std::optional<std::vector<Tick>> ticks;
  read_object(json, Author::Program,
              {field<read_first_solids>("solids", solids), field<read_bounds>("bounds", bounds),
               field<read_ticks>("ticks", ticks), field("error", answer.error)});
  if (answer.error) return answer;
  if (!ticks) json.fail("an answer needs `ticks`, or an `error`");
  answer.trace.ticks = std::move(*ticks);
  if (solids && bounds) answer.trace.layout = std::make_shared<Layout>(std::move(*solids), *bounds);
  return answer;
}

void write_json(JsonWriter& json, const Solid& solid) {
  write_shape(json.begin_object().member("id", solid.id), solid.shape);
  if (solid.one_way) json.member("one_way", true);
  json.end();
}

void write_json(JsonWriter& json, const PlayTrace& trace) {
  json.begin_object(JsonLayout::Lines);
  // A game that crashed in its first tick never sent any.
  if (trace.layout && trace.layout->bounds.size() != Vec2{}) {
    const Rect& bounds = trace.layout->bounds;
    json.list("solids", trace.layout->solids, JsonLayout::Lines);
    json.key("bounds").numbers({bounds.low.x, bounds.low.y, bounds.size().x, bounds.size().y});
  }
  json.key("ticks").begin_array(JsonLayout::Lines);
  for (const Tick& tick : trace.ticks) write_tick(json, tick);
  json.end().end();
}

}  // namespace tickcheck::play
