#include "formats/coverage_json.hpp"

#include <cstdint>

#include "support/json_fields.hpp"

namespace tickcheck {

void write_json(JsonWriter& json, const Coverage& coverage) {
  json.begin_object().member("most_bodies", coverage.most_bodies).member("most_ticks", coverage.most_ticks);
  json.member("most_frames", coverage.most_frames).list("unreached", coverage.unreached);
  json.member("held_back", coverage.held_back).end();
}

void read_json(JsonReader& json, Coverage& coverage) {
  read_object(json, Author::Program,
              {field("most_bodies", coverage.most_bodies), field("most_ticks", coverage.most_ticks),
               field("most_frames", coverage.most_frames), list_field<SIZE_MAX>("unreached", coverage.unreached),
               field("held_back", coverage.held_back)});
}

}  // namespace tickcheck
