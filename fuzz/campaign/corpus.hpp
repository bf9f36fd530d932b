// The inputs that a target has kept: a folder with a file for each.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace tickcheck {

struct CorpusLimits {
  std::size_t files = 6000;
  std::uintmax_t bytes = 32 << 20;
};

// What an entry's name says of it.
struct EntryMarks {
  bool is_sanitized = true;  // it has run under the sanitizers, or need not
  bool is_slow = false;
};

bool is_unsanitized(std::string_view name);
bool is_slow_entry(std::string_view name);

// Other workers use the folder meanwhile, and the disk may be full: a file that cannot be had is passed over.
class Corpus {
 public:
  explicit Corpus(std::filesystem::path folder);

  const std::filesystem::path& folder() const { return folder_; }
  std::size_t size() const;
  // The shortest first.
  std::vector<std::string> inputs() const;

  std::vector<std::string> names() const;
  std::size_t unsanitized() const;
  // Empty if it has gone.
  std::string read(const std::string& name) const;

  // Gives the entry's name. It is there whole or not at all. Throws std::system_error.
  std::string add(std::string_view input, EntryMarks marks = {}) const;
  // Stops at the first that cannot be saved, and gives the cause.
  std::error_code add_all(const Corpus& other) const;
  // Gives its new name.
  std::string mark_sanitized(const std::string& name) const;
  // An input that crashes would end every worker that runs it.
  void remove(std::string_view name) const;
  // Drops the longest inputs, which are the slowest.
  void trim(CorpusLimits limits = {}) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace tickcheck
