#include "app/play/play_folder.hpp"

#include <fmt/core.h>

#include "formats/finding_store.hpp"
#include "formats/play/stored_json.hpp"
#include "report/pages/finding_page.hpp"
#include "report/pages/page_files.hpp"
#include "support/files.hpp"

namespace tickcheck {

std::vector<play::Found> PlayFolder::load_findings(const Context& context) const {
  std::vector<play::Found> found;
  std::vector<std::string> problems;
  for (const std::string& file : json_files_in(folder_, problems)) {
    try {
      found.push_back({.finding = play::parse_play_finding(read_text(file), file), .path = file});
      // It is run again, so its traces would only take memory.
      for (play::PlayRun& run : found.back().finding.runs) run.trace = {};
    } catch (const InputError& error) {
      problems.emplace_back(error.what());
    }
  }
  for (const std::string& problem : problems) context.warn("passing over " + problem);
  return found;
}

play::SavedSearch PlayFolder::load_search(const Context& context) const {
  const std::string file = search_path();
  std::error_code failure;
  if (!std::filesystem::exists(file, failure)) return {};
  try {
    return play::parse_saved_search(read_text(file), file);
  } catch (const InputError& error) {
    std::filesystem::rename(file, file + ".unread", failure);
    if (failure) throw;
    context.warn(fmt::format("the search starts afresh, and the old one is kept as {}.unread: {}", file, error.what()));
    return {};
  }
}

std::string PlayFolder::save(const play::PlayFinding& finding, const std::string& replaces) {
  const std::filesystem::path file = folder_ / play::play_finding_file_name(finding);
  try {
    write_file(file, play::format_play_finding(finding));
  } catch (const InputError& error) {
    finding_problem_ = error.what();
    return replaces;
  }
  if (!replaces.empty() && file != replaces) {
    std::error_code ignored;  // a finding that stays is still a true one
    std::filesystem::remove(replaces, ignored);
    remove_page(page_path_of(replaces));
  }
  return file;
}

void PlayFolder::save(const play::SavedSearch& search) {
  // A game that gave out at once must not cost the user an earlier search.
  if (search.plays.empty()) return;
  try {
    write_file(search_path(), play::format_saved_search(search));
    search_problem_.clear();
  } catch (const InputError& error) {
    search_problem_ = error.what();
  }
}

void PlayFolder::print_warnings(const Context& context) const {
  if (!finding_problem_.empty()) context.warn("a finding is not saved: " + finding_problem_);
  if (!search_problem_.empty()) context.warn("the search is not saved: " + search_problem_);
}

}  // namespace tickcheck
