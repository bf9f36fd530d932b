#include "campaign/search_history.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <memory>
#include <span>

#include "campaign/inputs.hpp"
#include "formats/finding_json.hpp"
#include "support/files.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck {
namespace {

// A corpus passes over names that begin with a dot.
constexpr const char* history_file = ".history.json";

std::string marks_as_text(std::span<const std::atomic<std::uint8_t>> marks) {
  return to_percent_text(std::string(marks.begin(), marks.end()));
}

void add_marks(std::span<std::atomic<std::uint8_t>> marks, std::string_view text) {
  const std::string bytes = from_percent_text(text);
  for (std::size_t i = 0; i < std::min(bytes.size(), marks.size()); ++i)
    marks[i] |= static_cast<std::uint8_t>(bytes[i]);
}

}  // namespace

std::int64_t SearchHistory::edges_reached() const {
  return std::ranges::count_if(edges, [](const auto& marks) { return marks.load(std::memory_order_relaxed) != 0; });
}

// The longer the last gain took to come, the longer the next may take.
bool SearchHistory::has_stalled() const { return quiet_s > std::clamp((searched_s - quiet_s) / 2, 10.0, 120.0); }

std::string SearchHistory::load(const std::filesystem::path& corpus, const std::string& build) {
  int version = 0;
  double searched = 0;
  double quiet = 0;
  std::string its_build;
  std::string edge_text;
  std::string trait_text;
  try {
    read_document(read_text(corpus / history_file), history_file, [&](JsonReader& json) {
      read_object(
          json, Author::Program,
          {required(field<read_version>("format", version)), field("seconds", searched), field("quiet_seconds", quiet),
           field("build", its_build), field("edges", edge_text), field("traits", trait_text)});
    });
    add_marks(traits, trait_text);
    if (its_build == build) add_marks(edges, edge_text);
  } catch (const InputError&) {
    return "";
  }
  if (searched > searched_s && searched < 1e12 && quiet >= 0 && quiet <= searched) {
    searched_s = searched;
    quiet_s = quiet;
  }
  return its_build;
}

void SearchHistory::save(const std::filesystem::path& corpus, const std::string& build) const {
  JsonWriter json;
  json.begin_object(JsonLayout::Lines).member("format", format_version).member("seconds", searched_s.load());
  json.member("quiet_seconds", std::min(quiet_s.load(), searched_s.load())).member("build", build);
  json.member("edges", marks_as_text(edges)).member("traits", marks_as_text(traits));
  write_file(corpus / history_file, json.end().finish());
}

void merge_history(const std::filesystem::path& corpus, const std::filesystem::path& shard) {
  const auto history = std::make_unique<SearchHistory>();
  const std::string build = history->load(shard, "");
  if (build.empty()) return;
  history->load(shard, build);
  history->load(corpus, build);
  history->save(corpus, build);
}

std::string build_stamp(const std::string& program) {
  struct stat facts{};
  ::stat(program.c_str(), &facts);
  return fmt::format("{}-{}", facts.st_size, facts.st_mtime);
}

}  // namespace tickcheck
