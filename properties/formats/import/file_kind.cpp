#include "formats/import/file_kind.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <optional>

#include "formats/capture/capture.hpp"
#include "formats/finding_json.hpp"
#include "support/files.hpp"
#include "support/json_reader.hpp"
#include "support/phrases.hpp"
#include "support/text.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck {
namespace {

constexpr std::size_t head_bytes = 1 << 16;

std::optional<FileKind> kind_with_key(std::string_view key) {
  constexpr std::pair<std::string_view, FileKind> keys[] = {
      {"bodies", FileKind::Scenario},     {"frames_ms", FileKind::Scenario},  {"format", FileKind::Scenario},
      {"layers", FileKind::Tiled},        {"tilesets", FileKind::Tiled},      {"tilewidth", FileKind::Tiled},
      {"jsonVersion", FileKind::Ldtk},    {"defs", FileKind::Ldtk},           {"levels", FileKind::Ldtk},
      {"worlds", FileKind::Ldtk},         {"layerInstances", FileKind::Ldtk}, {"Runs", FileKind::CapFrameX},
      {"scenario", FileKind::WorkedCases}};
  for (const auto& [known, kind] : keys) {
    if (key == known) return kind;
  }
  return std::nullopt;
}

FileKind kind_of_object(std::string_view text) {
  try {
    JsonReader json(text, "");
    json.begin_object();
    for (auto key = json.next_key(); key; json.skip_value(), key = json.next_key()) {
      if (const auto kind = kind_with_key(*key)) return *kind;
    }
    return FileKind::Scenario;
  } catch (const InputError&) {
    // The damage comes before any key that tells. LDtk's reader passes over unknown keys, and so gets as far as that.
    const bool is_from_editor =
        text.find("\"__header__\"") != text.npos || text.find("\"compressionlevel\"") != text.npos;
    return is_from_editor ? FileKind::Ldtk : FileKind::Scenario;
  }
}

bool is_huge_capture(const std::string& path) {
  std::error_code error;
  const std::size_t size = std::filesystem::file_size(path, error);
  if (error || size <= max_file_bytes) return false;
  std::string head(head_bytes, '\0');
  std::ifstream(path, std::ios::binary).read(head.data(), head_bytes);
  try {
    const std::string text = decode_text(std::move(head), "");
    return kind_of_file(text) == FileKind::CaptureTable && has_capture_header(text);
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

FileKind kind_of_file(std::string_view text) {
  const std::string_view start = trimmed(text).substr(0, head_bytes);
  if (start.starts_with('{')) {
    const FileKind kind = kind_of_object(text);
    return kind == FileKind::Scenario && looks_like_finding(text) ? FileKind::Finding : kind;
  }
  if (start.starts_with('<')) return FileKind::Tiled;
  // JSON under a comment, say, or a list; the JSON reader says what is wrong with those.
  if (start.find("\n{") != start.npos && start.find("\":") != start.npos) return FileKind::Scenario;
  return start.starts_with('[') && !has_capture_header(text) ? FileKind::Scenario : FileKind::CaptureTable;
}

std::string read_input_text(const std::string& path) {
  return read_text(path, {.max_bytes = is_huge_capture(path) ? max_capture_bytes : max_file_bytes});
}

}  // namespace tickcheck
