// The folder in which `play` keeps its findings and its search. What cannot be read or written gets a warning, since a
// full disk must not hide a failure.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "app/program.hpp"
#include "runner/play/search.hpp"

namespace tickcheck {

class PlayFolder {
 public:
  // It is a folder of its own within `out`, so that `check` and `play` can share that.
  explicit PlayFolder(const std::string& out) : folder_(std::filesystem::path(out) / "play") {}

  std::string path() const { return folder_; }

  std::vector<play::Found> load_findings(const Context& context) const;
  // A file that cannot be read is set aside, so that saving does not replace it. Throws InputError if that fails.
  play::SavedSearch load_search(const Context& context) const;

  // Gives the path, and removes the file that the finding replaces. If it cannot be saved, that one stays, and is
  // given.
  std::string save(const play::PlayFinding& finding, const std::string& replaces);
  void save(const play::SavedSearch& search);
  // Those of the calls of `save` so far, which come from the threads of the search.
  void print_warnings(const Context& context) const;

 private:
  std::string search_path() const { return folder_ / "search.archive"; }

  std::filesystem::path folder_;
  std::string finding_problem_;
  std::string search_problem_;
};

}  // namespace tickcheck
