// The inputs that a target has kept: a folder with a file for each.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace tickcheck {

struct CorpusLimits {
  std::size_t files = 6000;
  std::uintmax_t bytes = 32 << 20;
};

// Other workers use the folder meanwhile, and the disk may be full: a file that cannot be had is passed over.
class Corpus {
 public:
  explicit Corpus(std::filesystem::path folder);

  const std::filesystem::path& folder() const { return folder_; }
  std::size_t size() const;
  // The shortest first.
  std::vector<std::string> inputs() const;

  void add(std::string_view input) const;
  void add_all(const Corpus& other) const;
  // An input that crashes would end every worker that loads it.
  void remove(std::string_view input) const;
  // Drops the longest inputs, which are the slowest.
  void trim(CorpusLimits limits = {}) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace tickcheck
