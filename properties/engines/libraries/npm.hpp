// The engines that come from npm. Each is a script in this folder, run by Node through the engine protocol.
#pragma once

#include <filesystem>
#include <vector>

#include "engines/host/entry.hpp"

namespace tickcheck {

// Where the build puts the scripts, relative to the running program.
std::filesystem::path npm_scripts_folder();

// One is set up if its script is in `folder`, and its package in a node_modules there or above.
std::vector<EngineEntry> npm_entries(const std::filesystem::path& folder = npm_scripts_folder());

}  // namespace tickcheck
