// What a worker shares with its campaign, in SharedMemory: its counts, and the input that it is running.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

namespace tickcheck {

struct WorkerStatus {
  static constexpr std::size_t most_parts = 256;
  static constexpr std::size_t most_input_bytes = 1 << 20;

  struct Counts {
    std::atomic<std::int64_t> cases;
    std::atomic<std::int64_t> exercised;
    std::atomic<std::int64_t> failed;
    std::atomic<std::int64_t> replayed;  // of the cases, those that came from the corpus as they were
    std::atomic<double> seconds;         // includes the time to make the cases
  };

  Counts all;
  std::array<Counts, most_parts> parts;  // by property, for the target that runs them
  std::atomic<bool> in_case;
  std::atomic<bool> asked_to_stop;

  // The input that is running, or ran last. Its size is not trusted, since a worker may overwrite memory as it crashes.
  void set_input(std::string_view bytes) { input_size_ = bytes.copy(input_.data(), input_.size()); }
  std::string input() const { return {input_.data(), std::min(input_size_, input_.size())}; }

 private:
  std::size_t input_size_;
  std::array<char, most_input_bytes> input_;
};

}  // namespace tickcheck
