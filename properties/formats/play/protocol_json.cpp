#include "formats/play/protocol_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/greeting_json.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"
#include "support/phrases.hpp"

namespace tickcheck::play {
namespace {

constexpr std::size_t most_levels = 10'000;
constexpr std::size_t most_frames = 10'000'000;

template <std::size_t most>
void read_distinct_names(JsonReader& json, std::vector<std::string>& names) {
  read_list<most>(json, names);
  if (names.empty()) json.fail("there must be at least one");
  std::vector<std::string> sorted = names;
  std::ranges::sort(sorted);
  if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
    json.fail(in_quotes(*twice) + " is listed twice");
  }
}

struct HoldAndButtons {
  Hold& hold;
  std::vector<std::string>& buttons;
};

void read_hold(JsonReader& json, HoldAndButtons& target) {
  int ticks_left = most_play_ticks;
  for (json.begin_array(); json.next_item();) {
    json.begin_array();
    if (!json.next_item()) json.fail("expected [ticks, button...], but found an empty list");
    Held held{static_cast<int>(json.integer(1, most_play_ticks))};
    ticks_left -= held.ticks;
    if (ticks_left < 0) json.fail(fmt::format("a play may have at most {} ticks", most_play_ticks));
    while (json.next_item()) {
      const std::string_view name = json.string();
      const auto index = static_cast<std::size_t>(std::ranges::find(target.buttons, name) - target.buttons.begin());
      if (index == most_buttons) json.fail(fmt::format("a game may have at most {} buttons", most_buttons));
      if (index == target.buttons.size()) target.buttons.emplace_back(name);
      held.buttons |= Buttons{1} << index;
    }
    append(target.hold, held);
  }
  if (target.hold.empty()) json.fail("a play needs at least one tick");
}

void check_number_of_ticks(const JsonReader& json, const Play& play, const std::vector<Tick>& ticks) {
  const std::ptrdiff_t wanted = ticks_of(play.hold) - play.from + 1;
  // With no tick at all, the play may have been over before `from`.
  const bool may_be_short = !play.frames_ms.empty() || (ticks.empty() ? play.from > 1 : ticks.back().over);
  if (std::ssize(ticks) == wanted || (std::ssize(ticks) < wanted && may_be_short)) return;
  json.fail(fmt::format("it has {}, but ticks {} to {} were asked for{}", counted(ticks.size(), "tick"), play.from,
                        ticks_of(play.hold),
                        std::ssize(ticks) < wanted ? "; if the play has ended, its last tick must say \"over\": true"
                        : play.from > 1            ? "; leave out those before `from`"
                                                   : ""));
}

// A body whose numbers run away in the course of a play is the game's fault, and no break of the protocol.
void end_at_lost_body(const JsonReader& json, const Play& play, std::vector<Tick>& ticks) {
  for (auto tick = ticks.begin(); tick != ticks.end(); ++tick) {
    const auto lost = std::ranges::find_if_not(tick->bodies, is_finite, &BodyAt::shape);
    if (lost == tick->bodies.end()) continue;
    const std::string cause = fmt::format("body {} has a number that is not finite", lost->id);
    if (tick == ticks.begin() && play.from == 1) json.fail("in the first tick, " + cause);
    std::erase_if(tick->bodies, [](const BodyAt& body) { return !is_finite(body.shape); });
    tick->broken = cause;
    tick->over = true;
    ticks.erase(tick + 1, ticks.end());
    return;
  }
}

}  // namespace

GameGreeting parse_game_greeting(std::string_view text, std::string_view source, std::vector<std::string>* slips) {
  GameGreeting greeting;
  read_document(text, source, [&](JsonReader& json) { read_game_greeting(json, greeting, slips); }, "protocol");
  return greeting;
}

// The keys of an engine's greeting and those of a game's stand in one object, so it is read twice.
void read_game_greeting(JsonReader& json, GameGreeting& greeting, std::vector<std::string>* slips) {
  JsonReader again = json;
  again.slips = slips;
  read_json(again, greeting.engine);
  read_object(json, Author::Program,
              {required(field<read_distinct_names<most_buttons>>("buttons", greeting.buttons)),
               required(field<read_distinct_names<most_levels>>("levels", greeting.levels))});
}

void write_json(JsonWriter& json, const GameGreeting& greeting) {
  write_greeting_members(json.begin_object(JsonLayout::Lines), greeting.engine);
  json.list("buttons", greeting.buttons).list("levels", greeting.levels).end();
}

Answer parse_answer(std::string_view text, std::string_view source, const Play& play, std::vector<std::string>* slips) {
  JsonReader json(text, source);
  json.slips = slips;
  Answer answer = read_answer(json);
  if (!answer.error) {
    check_number_of_ticks(json, play, answer.trace.ticks);
    if (play.from == 1 && !answer.trace.layout) json.fail("an answer from tick 1 needs both `solids` and `bounds`");
    if (play.from > 1) answer.trace.layout.reset();
    end_at_lost_body(json, play, answer.trace.ticks);
  }
  json.finish();
  return answer;
}

void read_play(JsonReader& json, Play& play, std::vector<std::string>& buttons) {
  HoldAndButtons hold{play.hold, buttons};
  read_object(json, Author::Program,
              {required(field("level", play.level)), field("seed", play.seed), required(field<read_hold>("hold", hold)),
               field("from", play.from), list_field<most_frames>("frames_ms", play.frames_ms)});
  if (play.from < 1 || play.from > ticks_of(play.hold)) json.fail("`from` must be one of the play's ticks");
  if (!std::ranges::all_of(play.frames_ms, [](double ms) { return std::isfinite(ms); }))
    json.fail("a frame time is not finite");
}

void write_play(JsonWriter& json, const Play& play, const std::vector<std::string>& buttons) {
  json.begin_object().member("level", play.level).member("seed", play.seed).key("hold").begin_array();
  for (const Held& held : play.hold) {
    json.begin_array().value(held.ticks);
    for (std::size_t i = 0; i < buttons.size(); ++i) {
      if ((held.buttons >> i & 1) != 0) json.value(buttons[i]);
    }
    json.end();
  }
  json.end().member("from", play.from);
  if (!play.frames_ms.empty()) json.list("frames_ms", play.frames_ms);
  json.end();
}

std::string format_request_line(const Play& play, const std::vector<std::string>& buttons) {
  JsonWriter json(JsonLayout::Inline);
  write_play(json, play, buttons);
  return json.finish();
}

}  // namespace tickcheck::play
