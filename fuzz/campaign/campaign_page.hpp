// A campaign's result, as a page.
#pragma once

#include <string>

#include "campaign/result.hpp"

namespace tickcheck {

// Its links lead from `page_path` to the findings, and to those of their pages that are on disk.
std::string campaign_page(const CampaignResult& result, const std::string& page_path);

}  // namespace tickcheck
