#include "app/finding_output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "formats/finding_store.hpp"
#include "report/pages/finding_page.hpp"

namespace tickcheck {
namespace {

enum class WithPage { No, Yes };

// Tiles keep their ids and places, so the level is the one that has most of the finding's walls.
PageExtras extras_of(const Finding& finding, GrownFrom levels) {
  PageExtras extras;
  std::map<BodyId, Box> walls;
  for (const Body& body : finding.scenarios.front().bodies) {
    if (body.kind == Kind::Static) walls[body.id] = body.box;
  }
  std::ptrdiff_t most_shared = 0;
  for (std::size_t i = 0; i < levels.scenarios.size(); ++i) {
    const std::ptrdiff_t shared = std::ranges::count_if(levels.scenarios[i].bodies, [&](const Body& body) {
      const auto wall = walls.find(body.id);
      return wall != walls.end() && wall->second == body.box;
    });
    if (shared <= most_shared) continue;
    most_shared = shared;
    extras = {.level_name = levels.names[i], .level = &levels.scenarios[i]};
  }
  return extras;
}

SavedFinding save_or_warn(Finding& finding, WithPage page, const EngineChoice& engine, const std::string& folder,
                          const Context& context, GrownFrom levels = {}) {
  finding.external = engine.is_command();
  SavedFinding saved;
  try {
    saved.path = save_finding(finding, folder);
    saved.replay_command = engine.replay_command(saved.path, finding, context);
    if (page == WithPage::No) return saved;
    PageExtras extras = extras_of(finding, levels);
    extras.replay_command = saved.replay_command;
    saved.page_path = save_finding_page(finding, saved.path, extras);
  } catch (const InputError& error) {
    context.warn(
        fmt::format("the {} is not saved: {}", saved.path.empty() ? "finding" : "finding's page", error.what()));
  }
  return saved;
}

void remove_draft(const std::string& path) {
  std::error_code ignored;  // a draft that stays is still a true finding
  std::filesystem::remove(path, ignored);
}

}  // namespace

void save_findings(PropertyReport& property, const EngineChoice& engine, const std::string& folder,
                   const Context& context, GrownFrom levels) {
  CheckResult& result = property.result;
  for (FailedKind& each : result.kinds) {
    property.saved.push_back(save_or_warn(each.finding, WithPage::Yes, engine, folder, context, levels));
  }
  for (Doubt& doubt : result.doubts) {
    if (!doubt.world) continue;
    const SavedFinding saved = save_or_warn(*doubt.world, WithPage::No, engine, folder, context);
    if (saved.path.empty()) continue;
    doubt.message += "\nThe world is saved. Replay it: " + saved.replay_command;
    if (result.kinds.empty()) result.message = doubt.message;
  }
}

void DraftFindings::save(Finding finding) {
  finding.external = external_;
  std::error_code missing;
  if (std::filesystem::exists(std::filesystem::path(folder_) / finding_file_name(finding), missing)) return;
  try {
    const std::string path = save_finding(finding, folder_);
    remove_draft(std::exchange(paths_[finding.violation.kind], path));
  } catch (const InputError&) {
    return;  // saving the finished finding gives the warning
  }
}

void DraftFindings::retire(const PropertyReport& property) {
  const auto is_saved_as = [&](const std::string& path) {
    return std::ranges::count(property.saved, path, &SavedFinding::path) > 0;
  };
  if (property.saved.empty() || is_saved_as("")) return;
  for (const auto& [kind, path] : std::exchange(paths_, {})) {
    if (!is_saved_as(path)) remove_draft(path);
  }
}

}  // namespace tickcheck
