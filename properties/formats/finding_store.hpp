// Findings in a folder.
#pragma once

#include <string>
#include <vector>

#include "tickcheck/check.hpp"

namespace tickcheck {

// Such as "no-tunneling-5f3a09c1.json". It depends on the engine, the fault and its scenarios, and not on the seed,
// so that finding the same thing again replaces the file.
std::string finding_file_name(const Finding& finding);

// Gives the path. Traces that would make the file too large to read are left out. Throws InputError.
std::string save_finding(const Finding& finding, const std::string& folder);

// Throws InputError.
Finding load_finding(const std::string& path);

struct StoredFinding {
  std::string path;
  Finding finding;
};

struct StoredFindings {
  std::vector<StoredFinding> findings;  // in the order of their names
  std::vector<std::string> problems;    // one for each .json file that could not be read
};

// Their paths, in order. If the folder exists but cannot be read, `problems` gets a message.
std::vector<std::string> json_files_in(const std::string& folder, std::vector<std::string>& problems);

// A folder that does not exist has none.
StoredFindings load_findings(const std::string& folder);

}  // namespace tickcheck
