#include "campaign/sighting.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "support/enum_names.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {

template <>
std::span<const std::string_view> names_of<Blame>() {
  static constexpr std::array<std::string_view, 3> names = {"engine", "unrepeated", "standing"};
  return names;
}

void add_sighting(std::vector<Sighting>& sightings, Sighting more) {
  const auto same = std::ranges::find_if(sightings, [&](const Sighting& each) {
    return each.property == more.property && each.kind == more.kind && each.blame == more.blame;
  });
  if (same == sightings.end()) return sightings.push_back(std::move(more));
  same->cases += more.cases;
  if (more.doubt.empty()) same->doubt.clear();
}

void write_json(JsonWriter& json, const Sighting& sighting) {
  json.begin_object().member("property", sighting.property).member("kind", sighting.kind);
  json.member("blame", name_of(sighting.blame)).member("cases", sighting.cases);
  if (!sighting.doubt.empty()) json.member("doubt", sighting.doubt);
  json.end();
}

void read_json(JsonReader& json, Sighting& sighting) {
  read_object(json, Author::Program,
              {required(field("property", sighting.property)), field("kind", sighting.kind),
               field("blame", sighting.blame), field("cases", sighting.cases), field("doubt", sighting.doubt)});
}

}  // namespace tickcheck
