// A snapshot is a row of 64-bit words, lowest byte first.
#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/mix.hpp"
#include "tickcheck/reference/snapshot.hpp"

namespace tickcheck::reference::core {

inline constexpr std::size_t word_size = 8;

class Hasher {
 public:
  void add(std::uint64_t word) { value_ = mix_in(value_, word); }
  void add(std::span<const std::byte> bytes);
  std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = hash_of_nothing;
};

using Words = std::vector<std::uint64_t>;

class WordWriter {
 public:
  explicit WordWriter(std::size_t expected_words) { words_.reserve(expected_words); }

  template <class Integer>
  void whole(Integer value) {
    words_.push_back(static_cast<std::uint64_t>(value));
  }
  void real(double value) { whole(std::bit_cast<std::uint64_t>(value)); }
  void blob(std::span<const std::byte> bytes);
  Words finish() { return std::move(words_); }

 private:
  Words words_;
};

// The bytes of the parts, and then their checksum.
Bytes seal(std::initializer_list<std::span<const std::uint64_t>> parts);

[[noreturn]] void refuse_snapshot(std::string_view why);

// Throws BadSnapshot rather than read past the end, or give a value out of bounds.
class WordReader {
 public:
  explicit WordReader(std::span<const std::byte> bytes) : rest_(bytes) {}

  std::uint64_t word();
  std::int64_t whole(std::string_view field, std::int64_t least, std::int64_t most);
  template <class Integer>
  Integer up_to(std::string_view field, Integer most) {
    return static_cast<Integer>(whole(field, 0, static_cast<std::int64_t>(most)));
  }
  double real() { return std::bit_cast<double>(word()); }
  // Reads a count of items that take at least so many words each, so that a false count cannot claim much memory.
  std::size_t count(std::string_view field, std::size_t words_each) {
    return up_to(field, rest_.size() / word_size / words_each);
  }
  std::span<const std::byte> blob(std::string_view field);
  bool at_end() const { return rest_.empty(); }

 private:
  std::span<const std::byte> rest_;
};

}  // namespace tickcheck::reference::core
