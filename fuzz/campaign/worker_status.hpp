// What a worker shares with its campaign, in SharedMemory: its counts, and the input that it is running.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

#include "campaign/extent.hpp"
#include "campaign/packed_world.hpp"

namespace tickcheck {

// Its size is not trusted, since a worker may overwrite memory as it crashes.
template <std::size_t room>
class SharedBytes {
 public:
  void set(std::string_view bytes) { size_ = bytes.copy(bytes_.data(), room); }
  std::string_view get() const { return {bytes_.data(), std::min(size_, room)}; }

 private:
  std::size_t size_;
  std::array<char, room> bytes_;
};

struct WorkerStatus {
  static constexpr std::size_t most_parts = 256;
  // Only the part that is used takes memory.
  static constexpr std::size_t most_input_bytes = std::size_t{128} << 20;

  struct Counts {
    std::atomic<std::int64_t> cases;
    std::atomic<std::int64_t> exercised;
    std::atomic<std::int64_t> failed;
    std::atomic<std::int64_t> replayed;  // cases that came from the corpus as they were
    std::atomic<double> seconds;         // includes the time to make the cases
  };

  Counts all;
  std::array<Counts, most_parts> parts;   // by property, for the target that runs them
  Extent extent;                          // the most of each, over the cases that were exercised
  std::atomic<std::int64_t> unsanitized;  // entries of the corpus that it knows to wait for the sanitizers
  std::atomic<int> corpus_error;          // the errno with which an entry could not be saved
  std::atomic<int> process_id;
  std::atomic<bool> in_case;
  std::atomic<bool> asked_to_stop;
  // We chose the size of a stretched case, so to run out of time or of memory on it need be no fault.
  std::atomic<bool> may_time_out;
  std::atomic<bool> may_fill_memory;
  SharedBytes<256> entry;  // the name of the corpus's file that is running, if one is

  // The input that is running, or ran last. A packed world is given back as it is stored.
  void set_input(std::string_view bytes, bool is_packed = false) {
    input_.set(bytes);
    is_packed_ = is_packed;
  }
  std::string input() const {
    if (!is_packed_) return std::string(input_.get());
    const std::optional<WorldInput> world = unpack_world(input_.get());
    return world ? format_world_input(*world) : "";
  }

 private:
  std::atomic<bool> is_packed_;
  SharedBytes<most_input_bytes> input_;
};

}  // namespace tickcheck
