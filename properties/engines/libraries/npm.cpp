#include "engines/libraries/npm.hpp"

#include "engines/host/process_engine.hpp"
#include "engines/libraries/settings.hpp"
#include "support/escape.hpp"

namespace tickcheck {
namespace {

namespace fs = std::filesystem;

struct NpmEngine {
  std::string name;
  std::string title;
  std::string package;
  std::string continuous;  // what that mode does; empty if there is none
};

bool file_exists(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_regular_file(path, unreadable);
}

// Searches as Node does.
bool has_package(fs::path folder, const std::string& package) {
  for (; folder.has_relative_path(); folder = folder.parent_path()) {
    if (file_exists(folder / "node_modules" / package / "package.json")) return true;
  }
  return false;
}

EngineEntry entry_of(const NpmEngine& engine, const fs::path& folder) {
  EngineEntry entry{engine.name, engine.title + " (npm: " + engine.package + ")"};
  if (!engine.continuous.empty()) entry.options.push_back(rigid_body::continuous_option(engine.continuous));
  const fs::path script = folder / (engine.name + ".mjs");
  if (!file_exists(script) || !has_package(folder, engine.package)) return entry;
  entry.make = [command = "exec " + shell_command({"node", script.string()})](const Options& options) {
    return make_process_engine({.command = command, .options = options});
  };
  return entry;
}

}  // namespace

fs::path npm_scripts_folder() {
  std::error_code unknown;
  return fs::read_symlink("/proc/self/exe", unknown).parent_path().parent_path() / "share/tickcheck/engines";
}

std::vector<EngineEntry> npm_entries(const fs::path& folder) {
  const std::string bullets = "sweep a fast body against slow ones, as well as against walls";
  const NpmEngine engines[] = {
      {"havok", "Havok, held to a plane", "@babylonjs/havok"},
      {"physx", "PhysX 5, held to a plane", "physx-js-webidl", "sweep every dynamic body"},
      {"box2d3", "Box2D 3", "box2d3-wasm", bullets},
      {"rapier", "Rapier 2D", "@dimforge/rapier2d-compat", bullets},
      {"phaser", "Phaser's Arcade physics, with its own loop", "phaser"},
      {"matter", "Matter.js, with its own loop", "matter-js"},
  };
  std::vector<EngineEntry> entries;
  for (const NpmEngine& engine : engines) entries.push_back(entry_of(engine, folder));
  return entries;
}

}  // namespace tickcheck
