#include "formats/play/stored_json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/finding_json.hpp"
#include "formats/greeting_json.hpp"
#include "formats/play/protocol_json.hpp"
#include "formats/trace_json.hpp"
#include "support/hash.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"

namespace tickcheck::play {
namespace {

constexpr std::string_view finding_type = "play";
constexpr std::string_view search_type = "search";
constexpr std::size_t most_stored_plays = 1'000'000;
constexpr int most_tries = 1000;

template <const std::string_view& wanted>
void read_type(JsonReader& json, std::string& type) {
  type = json.string();
  if (type != wanted) json.fail(fmt::format("expected {}, but found {}", in_quotes(wanted), in_quotes(type)));
}

// The buttons are numbered in the order in which they come up.
void read_plays(JsonReader& json, SavedSearch& list) {
  for (json.begin_array(); json.next_item();) {
    if (list.plays.size() == most_stored_plays) refuse_long_list(json, most_stored_plays);
    read_play(json, list.plays.emplace_back(), list.buttons);
  }
}

void read_traces(JsonReader& json, std::vector<PlayTrace>& traces) {
  for (json.begin_array(); json.next_item();) {
    traces.push_back(read_answer(json).trace);
    const auto is_sound = [](const Tick& tick) { return std::ranges::all_of(tick.bodies, is_finite, &BodyAt::shape); };
    if (!std::ranges::all_of(traces.back().ticks, is_sound)) json.fail("a body has a number that is not finite");
  }
}

void read_game(JsonReader& json, GameGreeting& game) { read_game_greeting(json, game); }

void read_place_of_fault(JsonReader& json, Fault& fault) {
  read_object(json, Author::Program,
              {field("tick", fault.violation.tick), list_field<2>("ids", fault.violation.ids),
               field("position", fault.where), field("proven_at", fault.proven_at)});
}

void read_margin(JsonReader& json, std::optional<double>& px) { read_non_negative(json, px.emplace()); }

void read_tries(JsonReader& json, int& tries) { tries = static_cast<int>(json.integer(1, most_tries)); }

void add_runs(const JsonReader& json, PlayFinding& finding, SavedSearch list, std::vector<PlayTrace> traces) {
  if (list.plays.empty()) json.fail("a finding needs a play");
  if (traces.size() > list.plays.size()) json.fail("there are more traces than plays");
  for (const std::string& button : list.buttons) {
    if (std::ranges::count(finding.game.buttons, button) == 0) {
      json.fail(fmt::format("a play holds {}, which is not one of the game's buttons", in_quotes(button)));
    }
  }
  traces.resize(list.plays.size());
  for (std::size_t i = 0; i < traces.size(); ++i) {
    list.plays[i].hold = with_buttons_of(list.plays[i].hold, list.buttons, finding.game.buttons);
    if (!traces[i].layout) traces[i].layout = i > 0 ? finding.runs[0].trace.layout : std::make_shared<Layout>();
    finding.runs.push_back({std::move(list.plays[i]), std::move(traces[i])});
  }
}

}  // namespace

bool looks_like_play_finding(std::string_view text) {
  try {
    JsonReader json(text, "");
    json.begin_object();
    while (const std::optional<std::string_view> key = json.next_key()) {
      if (key == "type") return json.string() == finding_type;
      json.skip_value();
    }
    return false;
  } catch (const InputError&) {
    return false;
  }
}

PlayFinding parse_play_finding(std::string_view text, std::string_view source) {
  PlayFinding finding;
  read_document(text, source, [&](JsonReader& json) {
    int version = 0;
    std::string type;
    SavedSearch list;
    std::vector<PlayTrace> traces;
    Violation& violation = finding.fault.violation;
    read_object(
        json, Author::Program,
        {required(field<read_version>("format", version)), required(field<read_type<finding_type>>("type", type)),
         required(field("property", finding.property)), field("kind", violation.kind),
         field("message", violation.message), field("subject", finding.fault.subject),
         field<read_place_of_fault>("at", finding.fault), field<read_any_number>("size", violation.size),
         field("unit", violation.unit), required(field<read_game>("game", finding.game)),
         field("options", finding.options), field<read_margin>("epsilon", finding.epsilon),
         field<read_margin>("tolerance", finding.tolerance), field("seed", finding.seed),
         field("shrunk", finding.shrunk), field<read_tries>("tries", finding.tries),
         required(field<read_plays>("plays", list)), field<read_traces>("traces", traces)});
    add_runs(json, finding, std::move(list), std::move(traces));
  });
  return finding;
}

std::string format_play_finding(const PlayFinding& finding) {
  const Fault& fault = finding.fault;
  const Violation& violation = fault.violation;
  JsonWriter json;
  json.begin_object(JsonLayout::Lines).member("format", format_version).member("type", finding_type);
  json.member("property", finding.property).member("kind", violation.kind).member("message", violation.message);
  json.member("subject", fault.subject).key("at").begin_object().member("tick", violation.tick);
  json.list("ids", violation.ids).member("position", fault.where).member("proven_at", fault.proven_at).end();
  json.member("size", violation.size).member("unit", violation.unit);
  json.member("recipe", recipe_of(finding.play().hold, finding.game.buttons, finding.play().hold.size()));
  json.member("game", finding.game).member("options", finding.options).member("seed", finding.seed);
  json.member("epsilon", finding.epsilon).member("tolerance", finding.tolerance);
  json.member("shrunk", finding.shrunk).member("tries", finding.tries);
  json.key("plays").begin_array(JsonLayout::Lines);
  for (const PlayRun& run : finding.runs) write_play(json, run.play, finding.game.buttons);
  json.end().key("traces").begin_array(JsonLayout::Lines);
  for (const PlayRun& run : finding.runs) {
    const bool has_own_layout = &run == finding.runs.data() || run.play.from == 1;
    json.value(PlayTrace{has_own_layout ? run.trace.layout : nullptr, run.trace.ticks});
  }
  return json.end().end().finish();
}

std::string play_finding_file_name(const PlayFinding& finding) {
  const std::string identity = fmt::format("{}\n{}\n{}", finding.fault.violation.kind, finding.fault.subject,
                                           format_request_line(finding.play(), finding.game.buttons));
  return fmt::format("{}-{:08x}.json", finding.property, fnv1a<std::uint32_t>(identity));
}

SavedSearch parse_saved_search(std::string_view text, std::string_view source) {
  SavedSearch search;
  read_document(text, source, [&](JsonReader& json) {
    int version = 0;
    std::string type;
    read_object(json, Author::Program,
                {required(field<read_version>("format", version)),
                 required(field<read_type<search_type>>("type", type)), required(field<read_plays>("plays", search))});
  });
  return search;
}

std::string format_saved_search(const SavedSearch& search) {
  JsonWriter json(JsonLayout::Inline);
  json.begin_object().member("format", format_version).member("type", search_type).key("plays").begin_array();
  for (const Play& play : search.plays) write_play(json, play, search.buttons);
  return json.end().end().finish();
}

}  // namespace tickcheck::play
