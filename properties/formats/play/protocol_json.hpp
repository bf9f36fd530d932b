// The lines of the game protocol. Reading throws an InputError that names `source`, the place and the cause.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/play/answer_json.hpp"
#include "model/play/game.hpp"

namespace tickcheck::play {

// `slips`, if given, gets a message for each key that is passed over and looks misspelt.
GameGreeting parse_game_greeting(std::string_view text, std::string_view source,
                                 std::vector<std::string>* slips = nullptr);
// It also checks that the answer fits the play.
Answer parse_answer(std::string_view text, std::string_view source, const Play& play,
                    std::vector<std::string>* slips = nullptr);
// With its line break.
std::string format_request_line(const Play& play, const std::vector<std::string>& buttons);

// As parts of other documents, in the forms of the protocol.
void read_game_greeting(JsonReader& json, GameGreeting& greeting, std::vector<std::string>* slips = nullptr);
// A button that is not in `buttons` is added to them.
void read_play(JsonReader& json, Play& play, std::vector<std::string>& buttons);
void write_json(JsonWriter& json, const GameGreeting& greeting);
void write_play(JsonWriter& json, const Play& play, const std::vector<std::string>& buttons);

}  // namespace tickcheck::play
