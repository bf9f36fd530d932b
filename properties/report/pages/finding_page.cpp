#include "report/pages/finding_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "formats/finding_json.hpp"
#include "formats/greeting_json.hpp"
#include "formats/trace_json.hpp"
#include "model/edit.hpp"
#include "model/rect.hpp"
#include "report/pages/html.hpp"
#include "report/pages/page_files.hpp"
#include "report/pages/web_files.hpp"
#include "runner/advice/advice.hpp"
#include "support/files.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {
namespace {

// Of a large level only the walls nearest to the finding, or each page would take megabytes.
void write_level(JsonWriter& json, const Finding& finding, const PageExtras& extras) {
  constexpr std::size_t most_walls = 20'000;
  const std::vector<Body>& own = finding.scenarios.front().bodies;
  const Vec2 spot = own.empty() ? Vec2{} : own.front().box.position;
  std::vector<const Body*> walls;
  for (const Body& body : extras.level->bodies) {
    if (body.kind == Kind::Static && !body.sensor) walls.push_back(&body);
  }
  if (walls.size() > most_walls) {
    std::ranges::nth_element(walls, walls.begin() + most_walls, {},
                             [&](const Body* wall) { return largest_part(wall->box.position - spot); });
    walls.resize(most_walls);
  }
  json.key("level").begin_object().member("name", without_folders(extras.level_name)).key("walls").begin_array();
  for (const Body* wall : walls)
    json.numbers({wall->box.position.x, wall->box.position.y, wall->box.size.x, wall->box.size.y});
  json.end().end();
}

// PageData in web/types.js.
std::string player_data(const Finding& finding, const std::string& source, const PageExtras& extras) {
  JsonWriter json(JsonLayout::Inline);
  json.begin_object().member("source", source).member("finding", finding).member("shown", shown_run(finding));
  json.member("seed", std::to_string(finding.seed));  // more digits than a script's number holds
  json.member("advice", advice_in(finding)).member("replay", extras.replay_command);
  if (const Property* property = find_property(finding.property)) json.member("rule", property->summary());
  if (const auto& beside = extras.beside)
    json.key("beside").begin_object().member("engine", beside->engine).member("trace", beside->trace).end();
  if (extras.level != nullptr) write_level(json, finding, extras);
  return json.end().finish();
}

// A browser cannot hold a text of twice this length.
std::string bounded_player_data(const Finding& finding, const std::string& source, PageExtras extras) {
  std::string data = player_data(finding, source, extras);
  if (data.size() <= max_file_bytes) return data;
  Finding without_traces = finding;
  without_traces.traces.clear();
  extras.beside.reset();
  return player_data(without_traces, source, extras);
}

}  // namespace

std::size_t shown_run(const Finding& finding) {
  const std::size_t runs = finding.scenarios.size();
  if (finding.traces.size() < runs) return finding.traces.size();  // the engine gave out in this one
  if (finding.violation.kind != "seam-snag" || runs < 2) return 0;
  // The slab comes last, and its tiles are the nearest run before it that has more than a lone body.
  std::size_t tiles = runs - 2;
  while (tiles > 0 && count_bodies(finding.scenarios[tiles]) < 2) --tiles;
  return tiles;
}

std::string finding_page(const Finding& finding, const std::string& path, const PageExtras& extras) {
  const std::string source = without_folders(path);
  const std::string title = finding.property.empty()
                                ? fmt::format("{} on {}", source, finding.engine.name)
                                : fmt::format("{} fails on {}", finding.property, finding.engine.name);
  Html html(title, "player.css");
  html.open("noscript").element("h1", title).element("p", finding.violation.message).close();
  html.markup(web_file("player.html")).data("data", bounded_player_data(finding, source, extras));
  return html.open("script", {{"type", "module"}}).markup(bundled_script("main.js")).finish();
}

std::string page_path_of(const std::string& finding_path) {
  return std::filesystem::path(finding_path).replace_extension(".html");
}

std::string save_finding_page(const Finding& finding, const std::string& finding_path, const PageExtras& extras) {
  std::string path = page_path_of(finding_path);
  save_page(path, finding_page(finding, std::filesystem::path(finding_path).filename(), extras));
  return path;
}

}  // namespace tickcheck
