// Properties by engines, as a page.
#pragma once

#include <string>

#include "app/compare/survey.hpp"

namespace tickcheck {

// Its links lead from `page_path` to the pages of the findings.
std::string survey_page(const Survey& survey, const std::string& page_path);

}  // namespace tickcheck
