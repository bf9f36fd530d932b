#include "snapshot/words.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace tickcheck::reference::core {
namespace {

using WordBytes = std::array<std::byte, word_size>;

WordBytes lowest_first(WordBytes bytes) {
  if constexpr (std::endian::native == std::endian::big) std::ranges::reverse(bytes);
  return bytes;
}

std::uint64_t first_word(std::span<const std::byte> bytes) {
  WordBytes word{};
  if (bytes.size() >= word_size) {
    std::copy_n(bytes.begin(), word_size, word.begin());
  } else {
    std::ranges::copy(bytes, word.begin());
  }
  return std::bit_cast<std::uint64_t>(lowest_first(word));
}

std::size_t padded_size(std::size_t size) { return (size + word_size - 1) / word_size * word_size; }

}  // namespace

void Hasher::add(std::span<const std::byte> bytes) {
  add(bytes.size());
  for (std::size_t at = 0; at < bytes.size(); at += word_size) add(first_word(bytes.subspan(at)));
}

void WordWriter::word(std::uint64_t value) {
  const WordBytes bytes = lowest_first(std::bit_cast<WordBytes>(value));
  bytes_.resize(bytes_.size() + word_size);
  std::ranges::copy(bytes, bytes_.end() - word_size);
}

void WordWriter::blob(std::span<const std::byte> bytes) {
  whole(bytes.size());
  bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
  bytes_.resize(padded_size(bytes_.size()));
}

Bytes WordWriter::finish() {
  Hasher checksum;
  checksum.add(bytes_);
  word(checksum.value());
  return std::move(bytes_);
}

void refuse_snapshot(std::string_view why) { throw BadSnapshot("cannot restore the snapshot: " + std::string(why)); }

std::uint64_t WordReader::word() {
  if (rest_.size() < word_size) refuse_snapshot("it is cut short");
  return first_word(std::exchange(rest_, rest_.subspan(word_size)));
}

std::int64_t WordReader::whole(std::string_view field, std::int64_t least, std::int64_t most) {
  const auto value = static_cast<std::int64_t>(word());
  if (value < least || value > most) refuse_snapshot(std::string(field) + " is out of range");
  return value;
}

std::span<const std::byte> WordReader::blob(std::string_view field) {
  const std::size_t size = up_to(field, rest_.size());
  if (padded_size(size) > rest_.size()) refuse_snapshot("it is cut short");
  return std::exchange(rest_, rest_.subspan(padded_size(size))).first(size);
}

}  // namespace tickcheck::reference::core
