// Holds docs/time.md's table of policies and properties to what the checks say.
#include <gmock/gmock.h>

#include <iterator>
#include <map>
#include <sstream>

#include "helpers/reference_with.hpp"
#include "model/names.hpp"
#include "support/files.hpp"
#include "tickcheck/check.hpp"
#include "tickcheck/reference/loop_policy.hpp"

namespace tickcheck {
namespace {

std::vector<std::string> cells_of(std::string line) {
  std::erase_if(line, [](char letter) { return letter == '`' || letter == '|'; });
  std::istringstream words(line);
  return {std::istream_iterator<std::string>(words), {}};
}

// By property.
std::map<std::string, std::string> documented_verdicts(const std::string& policy) {
  const std::string page = read_text(PROJECT_FOLDER "/docs/time.md");
  const auto line_at = [&](std::size_t at) { return cells_of(page.substr(at, page.find('\n', at) - at)); };
  const std::size_t table = page.find("| policy |");
  const std::vector<std::string> headings = line_at(table);
  const std::vector<std::string> row = line_at(page.find("| `" + policy + "` |", table));
  std::map<std::string, std::string> verdicts;
  for (std::size_t column = 1; column < headings.size(); ++column) verdicts[headings[column]] = row.at(column);
  return verdicts;
}

TEST(PolicyTable, SaysWhatTheChecksFind) {
  for (const auto& policy : reference::loop_policies()) {
    const std::string name(policy->name());
    const auto engine = reference_with({{"loop", name}});
    std::map<std::string, std::string> documented = documented_verdicts(name);
    for (const Property* property : builtin_properties()) {
      const CheckResult result = check(*property, *engine, {.cases = 100});
      EXPECT_EQ(name_of(result.verdict), documented.try_emplace(result.property, "pass").first->second)
          << name << ", " << result.property << ": " << result.message;
    }
    EXPECT_EQ(documented.size(), builtin_properties().size());
  }
}

}  // namespace
}  // namespace tickcheck
