#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "campaign/score.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"
#include "support/table.hpp"

namespace tickcheck {
namespace {

struct HuntMethod {
  const char* name;
  std::optional<HuntScore> MutantScore::* score;
};

constexpr HuntMethod hunt_methods[] = {{"RapidCheck", &MutantScore::rapidcheck},
                                       {"libFuzzer", &MutantScore::libfuzzer}};

std::string describe_method(const std::vector<MutantScore>& scores, const HuntMethod& method) {
  Table table({{"mutant"},
               {"caught by"},
               {"seeds", Align::Right},
               {"cases", Align::Right},
               {"seconds", Align::Right},
               {"bodies", Align::Right}});
  std::vector<std::string> missed;
  std::vector<double> cases;
  for (const MutantScore& each : scores) {
    const HuntScore& hunt = *(each.*method.score);
    table.add_row({each.mutant.name, hunt.property.empty() ? "SURVIVED" : hunt.property,
                   fmt::format("{}/{}", hunt.kills, hunt.seeds), fmt::format("{:.0f}", hunt.median_cases),
                   fmt::format("{:.3f}", hunt.median_seconds),
                   hunt.property.empty() ? "" : std::to_string(hunt.most_bodies)});
    if (hunt.kills < hunt.seeds) missed.push_back(each.mutant.name);
    cases.push_back(hunt.median_cases);
  }
  std::ranges::sort(cases);
  return fmt::format(
      "{}\n{}: {} of {} killed by their own property with every seed; the median took {:.0f} cases, the slowest "
      "{:.0f}{}{}\n",
      table.text(), method.name, scores.size() - missed.size(), scores.size(), cases[cases.size() / 2], cases.back(),
      missed.empty() ? "" : "\nNot so: ", fmt::join(missed, ", "));
}

}  // namespace

static void write_json(JsonWriter& json, const HuntScore& hunt) {
  json.begin_object().member("caught_by", hunt.property).member("kills", hunt.kills).member("seeds", hunt.seeds);
  json.member("median_cases", hunt.median_cases).member("median_seconds", std::round(hunt.median_seconds * 1e6) / 1e6);
  json.member("bodies", hunt.most_bodies).end();
}

static void write_json(JsonWriter& json, const MutantScore& score) {
  json.begin_object().member("name", score.mutant.name).member("property", score.mutant.property);
  json.member("killed", score.is_killed())
      .member("rapidcheck", score.rapidcheck)
      .member("libfuzzer", score.libfuzzer)
      .end();
}

std::string describe_scores(const std::vector<MutantScore>& scores) {
  std::vector<std::string> parts;
  for (const HuntMethod& method : hunt_methods) {
    std::vector<MutantScore> hunted = scores;
    std::erase_if(hunted, [&](const MutantScore& each) { return !(each.*method.score); });
    if (!hunted.empty()) parts.push_back(describe_method(hunted, method));
  }
  return fmt::format("{}", fmt::join(parts, "\n"));
}

std::string format_scores_json(const std::vector<MutantScore>& scores) {
  JsonWriter json;
  json.begin_object(JsonLayout::Lines).member("format", format_version);
  return json.list("mutants", scores, JsonLayout::Lines).end().finish();
}

}  // namespace tickcheck
