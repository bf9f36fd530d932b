// Reading files in bounded time and memory, and writing them whole or not at all. All throw InputError.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tickcheck {

inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20;

struct ReadLimits {
  std::size_t max_bytes = max_file_bytes;
  int max_silence_ms = 10'000;  // of a pipe or a terminal
};

// The path "-" is standard input.
std::string read_bytes(const std::string& path, ReadLimits limits = {});

// The file as decode_text gives it.
std::string read_text(const std::string& path, ReadLimits limits = {});

// Makes the folders above it. A reader, or a crash, sees either the old file or all of the new one.
void write_file(const std::string& path, std::string_view content);

}  // namespace tickcheck
