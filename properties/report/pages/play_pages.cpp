#include "report/pages/play_pages.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <vector>

#include "formats/play/protocol_json.hpp"
#include "formats/play/stored_json.hpp"
#include "report/pages/finding_page.hpp"
#include "report/pages/page_files.hpp"
#include "report/pages/sheet.hpp"
#include "report/pages/web_files.hpp"
#include "runner/advice/advice.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {
namespace {

// A finding or a goal on a level's map.
struct Marker {
  const play::Found* found;
  std::string label;

  const play::PlayFinding& finding() const { return found->finding; }
  bool is_goal() const { return finding().property == play::goal_property; }
  const char* classes() const { return is_goal() ? "marker pass" : "marker fail"; }
  std::string name() const { return is_goal() ? "goal " + finding().fault.subject : finding().property; }
  std::string page() const { return found->path.empty() ? "" : page_path_of(found->path); }
};

std::vector<Marker> markers_in(const play::SearchResult& result, const std::string& level) {
  std::vector<Marker> markers;
  for (const play::Found& found : result.findings) {
    if (found.finding.play().level == level) markers.push_back({&found, std::to_string(markers.size() + 1)});
  }
  int goals = 0;
  for (const play::Found& found : result.goals) {
    if (found.finding.play().level == level) markers.push_back({&found, fmt::format("G{}", ++goals)});
  }
  return markers;
}

// LevelMap in web/play_types.js.
std::string level_map_data(const play::LevelMap& map) {
  const Rect& bounds = map.layout->bounds;
  JsonWriter json(JsonLayout::Inline);
  json.begin_object().list("solids", map.layout->solids).member("cell_px", map.cell_px);
  json.key("bounds").numbers({bounds.low.x, bounds.low.y, bounds.size().x, bounds.size().y}).key("cells").begin_array();
  for (const play::VisitedCell& cell : map.cells) {
    json.begin_array().value(cell.column).value(cell.row).value(cell.visits).end();
  }
  return json.end().end().finish();
}

void write_level_map(Html& html, const play::LevelMap& map, const std::vector<Marker>& markers, const std::string& id,
                     const std::string& page_path) {
  html.open("div", {{"class", "panel map"}, {"id", id}}).open("div", {{"class", "surface"}});
  html.element("canvas", "", {{"role", "img"}, {"aria-label", "Where plays went in " + map.level}});
  for (const Marker& marker : markers) {
    const play::Fault& fault = marker.finding().fault;
    html.element("a", marker.label,
                 {{"class", marker.classes()},
                  {"href", marker.page().empty() ? "#" + id : link_between(page_path, marker.page())},
                  {"title", fmt::format("{}: {}", marker.name(), fault.violation.message)},
                  {"data-x", fmt::format("{}", fault.where.x)},
                  {"data-y", fmt::format("{}", fault.where.y)}});
  }
  html.close().close().data(id + "-data", level_map_data(map));
}

void write_marker_table(Html& html, const std::vector<Marker>& markers, const std::string& page_path) {
  begin_table(html, {{""}, {"found"}, {"what happens"}, {"at", Align::Right}, {"plays", Align::Right}});
  for (const Marker& marker : markers) {
    const play::PlayFinding& finding = marker.finding();
    html.open("tr").open("td").element("span", marker.label, {{"class", marker.classes()}}).close().open("th");
    link_or_text(html, marker.name(), page_path, marker.page());
    html.close().open("td", {{"class", "message"}}).prose(finding.fault.violation.message);
    html.element("small", play::recipe_of(finding.play().hold, finding.game.buttons)).close();
    number_cell(html, fmt::format("{:.0f}, {:.0f}", finding.fault.where.x, finding.fault.where.y));
    number_cell(html, std::to_string(marker.found->plays));
    html.close();
  }
  end_table(html);
}

void write_search_totals(Html& html, const play::SearchResult& result) {
  const auto total = [&](auto count, std::string_view what) {
    html.open("div", {{"class", "panel total"}}).element("b", std::to_string(count));
    html.text(what).close();
  };
  html.open("div", {{"class", "row"}});
  total(result.findings.size(), "findings");
  total(result.goals.size(), "goals reached");
  total(result.totals.plays, "plays");
  total(result.totals.ticks, "ticks");
  html.close();
  if (!result.gave_out.empty()) html.element("p", result.gave_out, {{"class", "panel notice"}});
}

}  // namespace

std::string play_finding_page(const play::PlayFinding& finding, const std::string& source) {
  const std::string where = fmt::format("on {}, in level {}", finding.game.engine.name, finding.play().level);
  const std::string title = finding.property == play::goal_property
                                ? fmt::format("{} is reached {}", finding.fault.subject, where)
                                : fmt::format("{} fails {}", finding.property, where);
  // PlayPageData in web/play_types.js. The seed has more digits than a script's number holds.
  JsonWriter json(JsonLayout::Inline);
  json.begin_object().member("source", without_folders(source)).member("seed", std::to_string(finding.seed));
  json.member("advice", advice_for_play(finding.fault.violation.kind));
  json.key("finding").raw(play::format_play_finding(finding)).end();
  Html html(title, "player.css");
  html.open("noscript").element("h1", title).element("p", finding.fault.violation.message).close();
  html.markup(web_file("player.html")).data("data", json.finish());
  return html.open("script", {{"type", "module"}}).markup(bundled_script("play_main.js")).finish();
}

std::string save_play_finding_page(const play::PlayFinding& finding, const std::string& finding_path) {
  std::string path = page_path_of(finding_path);
  save_page(path, play_finding_page(finding, std::filesystem::path(finding_path).filename()));
  return path;
}

std::string save_play_map_page(const play::SearchResult& result, const std::string& folder) {
  std::string path = index_page_path(folder);
  Html html = begin_sheet("Plays of " + result.game.engine.name,
                          fmt::format("A search of {:.0f} s. A marker leads to its play.", result.totals.seconds));
  write_search_totals(html, result);
  int number = 0;
  for (const play::LevelMap& map : result.maps) {
    const std::vector<Marker> markers = markers_in(result, map.level);
    html.open("section", {{"class", "level"}}).open("h3").text(fmt::format("Level {} ", map.level));
    html.element("small", fmt::format("{} cells of {} px visited", map.cells.size(), map.cell_px),
                 {{"class", "faint"}});
    html.close();
    if (map.layout) {
      write_level_map(html, map, markers, fmt::format("map-{}", ++number), path);
    } else {
      html.element("p", "The game gave no trace of this level.", {{"class", "panel notice"}});
    }
    if (!markers.empty()) write_marker_table(html, markers, path);
    html.close();
  }
  save_page(path, html.open("script", {{"type", "module"}}).markup(bundled_script("map_main.js")).finish());
  return path;
}

}  // namespace tickcheck
