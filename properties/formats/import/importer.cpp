#include "formats/import/importer.hpp"

#include <fmt/core.h>

#include "formats/finding_json.hpp"
#include "formats/import/file_kind.hpp"
#include "formats/ldtk/ldtk.hpp"
#include "formats/level/walls.hpp"
#include "formats/scenario_json.hpp"
#include "formats/tiled/tiled.hpp"
#include "formats/worked_cases.hpp"
#include "model/validate.hpp"
#include "support/phrases.hpp"
#include "support/unicode.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck {
namespace {

constexpr int ticks_of_a_level = 60;

void require_valid(const LoadedScenario& loaded) {
  if (const auto problem = first_problem(loaded.scenario)) {
    throw InputError(fmt::format("{}: makes no valid scenario: {}: {}", loaded.source, problem->place, problem->cause));
  }
}

LoadedScenario under_capture(LoadedScenario world, const LoadedScenario& capture) {
  world.source += " under " + capture.source;
  world.finding.reset();
  world.scenario.ticks = 0;
  world.scenario.frames_ms = capture.scenario.frames_ms;
  require_valid(world);
  return world;
}

}  // namespace

void Importer::add(std::string_view text, const std::string& path, const LinkReader& read_link) {
  if (trimmed(text).empty()) throw InputError(fmt::format("{}: the text is empty", printable(path)));
  switch (kind_of_file(text)) {
    case FileKind::Scenario: return worlds_.push_back({printable(path), parse_scenario(text, path)});
    case FileKind::WorkedCases: return add_worked_cases(text, path);
    case FileKind::Finding: return add_finding(parse_finding(text, path), path);
    case FileKind::Tiled: return add_level(read_tiled_map(text, path, read_link));
    case FileKind::Ldtk: has_ldtk_ = true; return add_level(read_ldtk_level(text, path, choices_.level, read_link));
    case FileKind::CaptureTable: return add_capture(read_capture_table(text, path, choices_.process), path);
    case FileKind::CapFrameX: return add_capture(read_capframex_json(text, path, choices_.process), path);
  }
}

std::vector<LoadedScenario> Importer::finish() && {
  refuse_idle_choices();
  if (captures_.empty()) return std::move(worlds_);
  if (worlds_.empty()) {
    for (const LoadedScenario& capture : captures_) require_valid(capture);
    return std::move(captures_);
  }
  std::vector<LoadedScenario> pairs;
  for (LoadedScenario& world : worlds_) {
    if (!world.scenario.expect.empty()) {
      listener_.warn(world.source + ": its `expect` list is not judged under a capture's frame times");
      world.scenario.expect.clear();
    }
    for (std::size_t i = 0; i + 1 < captures_.size(); ++i) pairs.push_back(under_capture(world, captures_[i]));
    pairs.push_back(under_capture(std::move(world), captures_.back()));
  }
  return pairs;
}

void Importer::add_finding(Finding finding, const std::string& path) {
  Scenario shrunk = finding.scenarios.front();
  worlds_.push_back({printable(path), std::move(shrunk), std::move(finding)});
}

void Importer::add_worked_cases(std::string_view text, const std::string& path) {
  for (WorkedCase& each : parse_worked_cases(text, path)) {
    worlds_.push_back({std::move(each.source), std::move(each.scenario)});
  }
}

void Importer::add_level(const Level& level) {
  has_level_ = true;
  Walls walls = build_walls(level, choices_.layers);
  tell(walls.notes, walls.warnings);
  worlds_.push_back(
      {level.source, {.bodies = std::move(walls.bodies), .ticks = ticks_of_a_level}, std::nullopt, level.name});
}

void Importer::add_capture(Capture capture, const std::string& path) {
  tell(capture.notes, capture.warnings);
  captures_.push_back({printable(path), {.frames_ms = std::move(capture.frames_ms)}});
}

void Importer::tell(const std::vector<std::string>& notes, const std::vector<std::string>& warnings) const {
  for (const std::string& note : notes) listener_.note(note);
  for (const std::string& warning : warnings) listener_.warn(warning);
}

// A flag that does nothing most likely means that a file was forgotten.
void Importer::refuse_idle_choices() const {
  const auto refuse_if = [](bool is_idle, std::string_view flag, std::string_view file) {
    if (is_idle) throw InputError(fmt::format("{} is for {}, but none of the files is one", flag, file));
  };
  refuse_if(!has_level_ && !choices_.layers.solid.empty(), "--solid", "a level");
  refuse_if(!has_level_ && !choices_.layers.one_way.empty(), "--one-way", "a level");
  refuse_if(!has_ldtk_ && !choices_.level.empty(), "--level", "an LDtk project");
  refuse_if(captures_.empty() && !choices_.process.empty(), "--process", "a frame-time capture");
}

}  // namespace tickcheck
