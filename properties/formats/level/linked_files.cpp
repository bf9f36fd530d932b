#include "formats/level/linked_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <memory>

#include "support/files.hpp"
#include "support/unicode.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck {

LinkReader disk_link_reader() {
  return [bytes_left = std::make_shared<std::size_t>(max_file_bytes)](const std::string& path) {
    std::error_code error;
    // It fails for a pipe or a device, which a level must not make us wait on.
    const std::size_t size = std::filesystem::file_size(path, error);
    if (error) throw InputError(fmt::format("{}: cannot be read: {}", printable(path), error.message()));
    if (size > *bytes_left) {
      throw InputError(fmt::format("{}: too large: the limit is {} MiB for all the files that a level points to",
                                   printable(path), max_file_bytes >> 20));
    }
    *bytes_left -= size;
    return read_text(path == "-" ? "./-" : path, {.max_bytes = size});
  };
}

std::string follow_link(const std::string& holder, std::string_view link) {
  std::string relative(link);
  std::ranges::replace(relative, '\\', '/');
  return (std::filesystem::path(holder).parent_path() / relative).lexically_normal();
}

}  // namespace tickcheck
