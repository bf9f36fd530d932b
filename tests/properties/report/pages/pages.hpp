// Reading back what a page holds.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace tickcheck {

inline const std::string markup_as_text = R"(</script><!--<script><b id="x">&amp;'`${1}</title></noscript>)";

inline std::vector<std::string> all_between(const std::string& page, const std::string& begin, const std::string& end) {
  std::vector<std::string> found;
  for (std::size_t at = page.find(begin); at != std::string::npos; at = page.find(begin, at)) {
    at += begin.size();
    found.push_back(page.substr(at, page.find(end, at) - at));
  }
  return found;
}

inline nlohmann::json data_of(const std::string& page) {
  return nlohmann::json::parse(all_between(page, R"(id="data">)", "</script>").at(0));
}

inline std::vector<std::string> links_of(const std::string& page) { return all_between(page, R"( href=")", "\""); }

}  // namespace tickcheck
