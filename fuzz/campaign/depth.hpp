// How far the search of a target has got: what a user needs to tell whether another night is worth it.
#pragma once

#include <cstdint>
#include <string>

#include "campaign/extent.hpp"

namespace tickcheck {

class JsonReader;
class JsonWriter;

struct SearchDepth {
  Extent extent;                 // the most of each, in this run
  double searched_s = 0;         // in this run and those before it
  double quiet_s = 0;            // of that, since it last reached anything new
  std::int64_t sanitized = 0;    // cases that ran under the sanitizers
  std::int64_t unsanitized = 0;  // entries of the corpus that still wait for them

  // For a shard's, which began from the same history.
  void add(const SearchDepth& more);
};

// Such as "45 s", "12 min" or "3.5 h".
std::string rough_time(double seconds);
// Whole sentences about the search of worlds.
std::string describe_reach(const SearchDepth& worlds);
// Likewise, about the sum of all targets.
std::string describe_sanitizing(const SearchDepth& all);

void write_json(JsonWriter& json, const SearchDepth& depth);
void read_json(JsonReader& json, SearchDepth& depth);

}  // namespace tickcheck
