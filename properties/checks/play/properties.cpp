#include "checks/play/properties.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

namespace tickcheck::play {

std::span<const PlayProperty* const> play_properties() {
  static constexpr std::array all{&no_tunneling, &in_bounds, &never_stuck, &rules, &determinism, &frame_independence};
  return all;
}

const PlayProperty* find_play_property(std::string_view name) {
  if (name == goal.name) return &goal;
  const auto found = std::ranges::find(play_properties(), name, &PlayProperty::name);
  return found != play_properties().end() ? *found : nullptr;
}

std::string_view why_skipped(const PlayProperty& property, const GameGreeting& game) {
  return &property == &frame_independence && !game.engine.has(Feature::Loop) ? "the game lacks the feature loop" : "";
}

std::vector<Play> the_play_alone(const PlayCase& each, const GameGreeting& /*game*/, Effort /*effort*/) {
  return {each.play};
}

Fault fault_at(const PlayRun& run, std::size_t index, std::string kind, std::string message) {
  const int tick = run.tick_number(index);
  return {.violation = {.kind = std::move(kind), .message = std::move(message), .tick = tick, .ids = {player_id}},
          .where = run.player_near(index),
          .proven_at = tick};
}

std::string without_numbers(std::string_view text) {
  constexpr std::size_t longest = 400;
  std::string rest;
  bool is_in_number = false;  // which may go on in letters, as an address does
  for (const unsigned char letter : text) {
    is_in_number = std::isdigit(letter) != 0 || (is_in_number && std::isalpha(letter) != 0);
    if (!is_in_number && letter != '.' && letter != '-' && rest.size() < longest) rest += static_cast<char>(letter);
  }
  return rest;
}

bool has_player_moved(const PlayRun& run) {
  const BodyAt* first = nullptr;
  return std::ranges::any_of(run.trace.ticks, [&](const Tick& tick) {
    const BodyAt* player = tick.player();
    if (first == nullptr) first = player;
    return player != nullptr && player->shape != first->shape;
  });
}

}  // namespace tickcheck::play
