#include "report/pages/finding_page.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "formats/finding_json.hpp"
#include "formats/greeting_json.hpp"
#include "formats/trace_json.hpp"
#include "model/edit.hpp"
#include "report/pages/html.hpp"
#include "report/pages/page_files.hpp"
#include "report/pages/web_files.hpp"
#include "support/files.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {
namespace {

// PageData in web/types.js.
std::string player_data(const Finding& finding, const std::string& source, const std::optional<RunBeside>& beside) {
  JsonWriter json(JsonLayout::Inline);
  json.begin_object().member("source", source).member("finding", finding).member("shown", shown_run(finding));
  json.member("seed", std::to_string(finding.seed));  // more digits than a script's number holds
  if (const Property* property = find_property(finding.property)) json.member("rule", property->summary());
  if (beside) json.key("beside").begin_object().member("engine", beside->engine).member("trace", beside->trace).end();
  return json.end().finish();
}

// A browser cannot hold a text of twice this length.
std::string bounded_player_data(const Finding& finding, const std::string& source,
                                const std::optional<RunBeside>& beside) {
  std::string data = player_data(finding, source, beside);
  if (data.size() <= max_file_bytes) return data;
  Finding without_traces = finding;
  without_traces.traces.clear();
  return player_data(without_traces, source, std::nullopt);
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

std::string finding_page(const Finding& finding, const std::string& source, const std::optional<RunBeside>& beside) {
  const std::string title = finding.property.empty()
                                ? fmt::format("{} on {}", source, finding.engine.name)
                                : fmt::format("{} fails on {}", finding.property, finding.engine.name);
  Html html(title, "player.css");
  html.open("noscript").element("h1", title).element("p", finding.violation.message).close();
  html.markup(web_file("player.html")).data("data", bounded_player_data(finding, source, beside));
  return html.open("script", {{"type", "module"}}).markup(bundled_script("main.js")).finish();
}

std::string page_path_of(const std::string& finding_path) {
  return std::filesystem::path(finding_path).replace_extension(".html");
}

std::string save_finding_page(const Finding& finding, const std::string& finding_path) {
  std::string path = page_path_of(finding_path);
  save_page(path, finding_page(finding, std::filesystem::path(finding_path).filename()));
  return path;
}

}  // namespace tickcheck
