// How the cases of a campaign have failed. A finding shows one cause once; these say under which properties each kind
// was met, how often, and whether the engine is to blame.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tickcheck {

class JsonReader;
class JsonWriter;

enum class Blame {
  Engine,
  Unrepeated,  // it did not fail in the same way when it was run again
  Standing,    // the earlier build does not pass the case either
};

struct Sighting {
  std::string property;
  std::string kind;
  Blame blame = Blame::Engine;
  std::int64_t cases = 0;
  // Why an unrepeated failure is in doubt. For a standing one, what ails an earlier build that has given no trace yet.
  std::string doubt{};
};

// Adds it to the one of the same property, kind and blame, if there is one.
void add_sighting(std::vector<Sighting>& sightings, Sighting more);

void write_json(JsonWriter& json, const Sighting& sighting);
void read_json(JsonReader& json, Sighting& sighting);

}  // namespace tickcheck
