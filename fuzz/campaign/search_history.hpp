// What the searches of one target have reached, over all workers and all runs. The workers share it in memory, and it
// is kept in the corpus's folder. So no worker has to rerun the corpus to know what is new.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <filesystem>
#include <string>

namespace tickcheck {

struct SearchHistory {
  static constexpr std::size_t edge_count = 1 << 18;
  static constexpr std::size_t trait_count = 1 << 14;

  std::atomic<double> searched_s;
  std::atomic<double> quiet_s;  // of searching, since anything was new
  // What stretched cases may still spend. It is not kept.
  std::atomic<double> stretch_credit_s;
  // For each, a bit for every rough count with which a case has reached it.
  std::array<std::atomic<std::uint8_t>, edge_count> edges;
  std::array<std::atomic<std::uint8_t>, trait_count> traits;

  std::int64_t edges_reached() const;
  // Whether it has been quiet for so long that the time is better spent elsewhere.
  bool has_stalled() const;

  // Adds what a corpus's folder holds. A file that cannot be read is passed over, since the corpus shows it all again.
  // So are the edges of another build, which numbers them in another way.
  // Gives the build that the file is of.
  std::string load(const std::filesystem::path& corpus, const std::string& build);
  // Throws InputError.
  void save(const std::filesystem::path& corpus, const std::string& build) const;
};

// Adds the history of a shard's corpus to that of ours. Throws InputError.
void merge_history(const std::filesystem::path& corpus, const std::filesystem::path& shard);

// Tells one build of a program from another, also on a host that it was sent to.
std::string build_stamp(const std::string& program);

}  // namespace tickcheck
