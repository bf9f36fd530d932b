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

// A finding with no property is a plain run, and `source` is then its heading.
std::string finding_page(const Finding& finding, const std::string& source,
                         const std::optional<RunBeside>& beside = std::nullopt);

// The same name, ending in .html.
std::string page_path_of(const std::string& finding_path);

// Writes the page beside a saved finding, and gives its path. Throws InputError.
std::string save_finding_page(const Finding& finding, const std::string& finding_path);

}  // namespace tickcheck
