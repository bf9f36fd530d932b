#include "snapshot/words.hpp"

#include <algorithm>
#include <array>
#include <cstring>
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
    std::memcpy(word.data(), bytes.data(), word_size);
  } else {
    std::ranges::copy(bytes, word.begin());
  }
  return std::bit_cast<std::uint64_t>(lowest_first(word));
}

std::byte* put_word(std::uint64_t word, std::byte* at) {
  const WordBytes bytes = lowest_first(std::bit_cast<WordBytes>(word));
  std::memcpy(at, bytes.data(), word_size);
  return at + word_size;
}

std::size_t padded_size(std::size_t size) { return (size + word_size - 1) / word_size * word_size; }

}  // namespace

void Hasher::add(std::span<const std::byte> bytes) {
  add(bytes.size());
  for (std::size_t at = 0; at < bytes.size(); at += word_size) add(first_word(bytes.subspan(at)));
}

void WordWriter::blob(std::span<const std::byte> bytes) {
  whole(bytes.size());
  for (std::size_t at = 0; at < bytes.size(); at += word_size) whole(first_word(bytes.subspan(at)));
}

Bytes seal(std::initializer_list<std::span<const std::uint64_t>> parts) {
  std::size_t size = 0;
  for (const auto part : parts) size += part.size_bytes();
  Bytes bytes(size + word_size);
  std::byte* next = bytes.data();
  Hasher checksum;
  checksum.add(size);
  for (const auto part : parts) {
    for (const std::uint64_t word : part) {
      checksum.add(word);
      next = put_word(word, next);
    }
  }
  put_word(checksum.value(), next);
  return bytes;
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
