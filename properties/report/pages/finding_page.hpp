// The page that plays a finding or a scenario.
#pragma once

#include <optional>
#include <string>

#include "tickcheck/check.hpp"

namespace tickcheck {

// Which of a finding's scenarios the message speaks of.
std::size_t shown_run(const Finding& finding);

// Another engine's run of that scenario.
struct RunBeside {
  Greeting engine;
  Trace trace;
};

// What a page shows that is not in the finding.
struct PageExtras {
  std::optional<RunBeside> beside{};
  std::string replay_command{};
  std::string level_name{};
  const Scenario* level = nullptr;  // that the case was cut from
};

// A finding with no property is a plain run, and the name of its file is then the heading.
std::string finding_page(const Finding& finding, const std::string& path, const PageExtras& extras = {});

// The same name, ending in .html.
std::string page_path_of(const std::string& finding_path);

// Writes the page beside a saved finding, and gives its path. Throws InputError.
std::string save_finding_page(const Finding& finding, const std::string& finding_path, const PageExtras& extras = {});

}  // namespace tickcheck
