#include "formats/finding_store.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "formats/finding_json.hpp"
#include "formats/scenario_json.hpp"
#include "support/files.hpp"
#include "support/hash.hpp"
#include "support/json_writer.hpp"
#include "support/unicode.hpp"

namespace tickcheck {
std::vector<std::string> json_files_in(const std::string& folder, std::vector<std::string>& problems) {
  namespace fs = std::filesystem;
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    std::error_code gone;
    if (entry->path().extension() == ".json" && entry->is_regular_file(gone)) paths.push_back(entry->path());
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    problems.push_back(fmt::format("{}: cannot be read: {}", printable(folder), error.message()));
  }
  std::ranges::sort(paths);
  return paths;
}

std::string finding_file_name(const Finding& finding) {
  constexpr std::size_t longest_stem = 100;
  std::string stem = finding.property.substr(0, longest_stem);
  std::ranges::replace_if(stem, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
  JsonWriter identity(JsonLayout::Inline);
  identity.begin_object().member("property", finding.property).member("kind", finding.violation.kind);
  identity.member("engine", finding.engine.name).member("options", finding.options);
  identity.list("scenarios", finding.scenarios).end();
  return fmt::format("{}-{:08x}.json", stem, fnv1a<std::uint32_t>(identity.finish()));
}

std::string save_finding(const Finding& finding, const std::string& folder) {
  std::string text = format_finding(finding);
  if (text.size() > max_file_bytes) {
    Finding without_traces = finding;
    without_traces.traces.clear();
    text = format_finding(without_traces);
  }
  std::string path = std::filesystem::path(folder) / finding_file_name(finding);
  write_file(path, text);
  return path;
}

Finding load_finding(const std::string& path) { return parse_finding(read_text(path), path); }

StoredFindings load_findings(const std::string& folder) {
  StoredFindings stored;
  for (const std::string& path : json_files_in(folder, stored.problems)) {
    try {
      Finding finding = load_finding(path);
      stored.findings.push_back({path, std::move(finding)});
    } catch (const InputError& error) {
      stored.problems.emplace_back(error.what());
    }
  }
  return stored;
}

}  // namespace tickcheck
