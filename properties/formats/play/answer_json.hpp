// A game's answer as JSON: its level's solids, and its ticks.
#pragma once

#include <optional>
#include <string>

#include "model/play/trace.hpp"

namespace tickcheck {
class JsonReader;
class JsonWriter;
}  // namespace tickcheck

namespace tickcheck::play {

struct Answer {
  PlayTrace trace;  // with a layout if it has both solids and bounds
  std::optional<std::string> error;
};

// Every shape is valid, except that a body's may hold a number that is not finite. Throws InputError.
Answer read_answer(JsonReader& json);

void write_json(JsonWriter& json, const Solid& solid);
void write_json(JsonWriter& json, const PlayTrace& trace);

}  // namespace tickcheck::play
