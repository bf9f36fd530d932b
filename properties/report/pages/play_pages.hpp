// The pages of `play`: one that plays a finding in its level, and one that maps the whole search.
#pragma once

#include <string>

#include "runner/play/search.hpp"

namespace tickcheck {

std::string play_finding_page(const play::PlayFinding& finding, const std::string& source);

// Each writes a page and gives its path, or throws InputError. The first goes beside the saved finding.
std::string save_play_finding_page(const play::PlayFinding& finding, const std::string& finding_path);
// It links to the pages of the findings and the goals that were saved.
std::string save_play_map_page(const play::SearchResult& result, const std::string& folder);

}  // namespace tickcheck
