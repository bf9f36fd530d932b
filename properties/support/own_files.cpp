#include "support/own_files.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>

#include "support/unicode.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck {

bool may_replace(const std::string& path, IsOurs is_ours) {
  namespace fs = std::filesystem;
  std::error_code missing;
  if (!fs::exists(fs::symlink_status(path, missing))) return true;
  if (!fs::is_regular_file(path, missing)) return false;
  std::string start(std::size_t{64} << 10, '\0');
  start.resize(std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)).gcount());
  return is_ours(start);
}

void require_replaceable(const std::string& path, IsOurs is_ours) {
  if (may_replace(path, is_ours)) return;
  throw InputError(fmt::format("{} exists, and tickcheck did not write it, so it is not replaced", printable(path)));
}

}  // namespace tickcheck
