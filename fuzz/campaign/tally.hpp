// Memory that a fuzzer shares with its supervisor. It outlasts any crash, and needs no room on a disk.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

#include "support/child.hpp"

namespace tickcheck {

struct Tally {
  static constexpr std::size_t most_parts = 256;
  static constexpr std::size_t most_input_bytes = 1 << 20;

  struct Counts {
    std::atomic<std::int64_t> cases;
    std::atomic<std::int64_t> exercised;
    std::atomic<std::int64_t> failed;
    std::atomic<double> seconds;  // the making of the cases included
  };

  Counts all;
  std::array<Counts, most_parts> parts;  // by property, for the target that runs them
  std::atomic<bool> in_case;
  std::atomic<bool> asked_to_stop;

  // The one that is running, or ran last.
  void set_input(std::string_view bytes);
  std::string input() const;

 private:
  std::size_t input_size_;
  std::array<char, most_input_bytes> input_;
};

class SharedTally {
 public:
  // A new one of zeros, or that behind an inherited descriptor. Both throw std::system_error.
  SharedTally();
  explicit SharedTally(int descriptor);
  SharedTally(const SharedTally&) = delete;
  SharedTally& operator=(const SharedTally&) = delete;
  ~SharedTally();

  Tally* operator->() const { return tally_; }
  Tally& operator*() const { return *tally_; }
  int descriptor() const { return file_.number(); }

 private:
  Descriptor file_;
  Tally* tally_ = nullptr;
};

}  // namespace tickcheck
