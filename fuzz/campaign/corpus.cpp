#include "campaign/corpus.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <iterator>
#include <system_error>
#include <utility>

#include "support/hash.hpp"

namespace tickcheck {
namespace {

constexpr std::string_view unsanitized_mark = "new-";
constexpr std::string_view slow_mark = "-slow";

struct CorpusFile {
  std::uintmax_t bytes = 0;
  std::filesystem::path path;

  std::string read() const {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
  }

  void remove() const {
    std::error_code gone;
    std::filesystem::remove(path, gone);
  }
};

std::vector<CorpusFile> corpus_files(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  std::vector<CorpusFile> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    std::error_code gone;
    const std::uintmax_t bytes = entry->file_size(gone);
    const bool is_hidden = entry->path().filename().native().starts_with('.');
    if (!gone && !is_hidden && !entry->is_symlink(gone)) files.push_back({bytes, entry->path()});
  }
  std::ranges::sort(files, {}, [](const CorpusFile& file) { return std::tie(file.bytes, file.path.native()); });
  return files;
}

}  // namespace

bool is_unsanitized(std::string_view name) { return name.starts_with(unsanitized_mark); }
bool is_slow_entry(std::string_view name) { return name.ends_with(slow_mark); }

Corpus::Corpus(std::filesystem::path folder) : folder_(std::move(folder)) {
  std::error_code full;
  std::filesystem::create_directories(folder_, full);
}

std::size_t Corpus::size() const { return corpus_files(folder_).size(); }

std::vector<std::string> Corpus::inputs() const {
  std::vector<std::string> all;
  for (const CorpusFile& file : corpus_files(folder_)) all.push_back(file.read());
  return all;
}

std::vector<std::string> Corpus::names() const {
  std::vector<std::string> all;
  for (const CorpusFile& file : corpus_files(folder_)) all.push_back(file.path.filename());
  return all;
}

std::size_t Corpus::unsanitized() const { return std::ranges::count_if(names(), is_unsanitized); }

std::string Corpus::read(const std::string& name) const { return CorpusFile{.path = folder_ / name}.read(); }

std::string Corpus::add(std::string_view input, EntryMarks marks) const {
  std::string name = fmt::format("{}{:016x}{}", marks.is_sanitized ? "" : unsanitized_mark, fnv1a<std::uint64_t>(input),
                                 marks.is_slow ? slow_mark : "");
  const CorpusFile draft{.path = folder_ / fmt::format(".draft-{}", ::getpid())};
  std::ofstream file(draft.path, std::ios::binary);
  file << input;
  file.close();
  if (file && ::rename(draft.path.c_str(), (folder_ / name).c_str()) == 0) return name;
  const int error = errno;
  draft.remove();
  throw std::system_error(error, std::generic_category());
}

// A file's name follows from what it holds. An entry that either side has sanitized has been so.
std::error_code Corpus::add_all(const Corpus& other) const {
  for (const std::string& name : other.names()) {
    std::error_code full;
    if (is_unsanitized(name) && std::filesystem::exists(folder_ / name.substr(unsanitized_mark.size()), full)) continue;
    std::filesystem::copy_file(other.folder_ / name, folder_ / name, std::filesystem::copy_options::skip_existing,
                               full);
    if (full) {
      remove(name);  // it may be there in part
      return full;
    }
    remove(std::string(unsanitized_mark) + name);
  }
  return {};
}

std::string Corpus::mark_sanitized(const std::string& name) const {
  std::string plain = name.substr(unsanitized_mark.size());
  std::error_code gone;
  std::filesystem::rename(folder_ / name, folder_ / plain, gone);
  return plain;
}

// The name may come from a worker that has crashed.
void Corpus::remove(std::string_view name) const {
  if (!name.empty() && name.find('/') == std::string_view::npos) CorpusFile{.path = folder_ / name}.remove();
}

void Corpus::trim(CorpusLimits limits) const {
  std::size_t files = 0;
  std::uintmax_t bytes = 0;
  for (const CorpusFile& file : corpus_files(folder_)) {
    bytes += file.bytes;
    if (file.bytes == 0 || ++files > limits.files || bytes > limits.bytes) file.remove();
  }
}

}  // namespace tickcheck
