#include "campaign/corpus.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <utility>

#include "campaign/fuzz_finding.hpp"

namespace tickcheck {
namespace {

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
    if (!gone && !entry->is_symlink(gone)) files.push_back({bytes, entry->path()});
  }
  std::ranges::sort(files, {}, [](const CorpusFile& file) { return std::tie(file.bytes, file.path.native()); });
  return files;
}

}  // namespace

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

void Corpus::add(std::string_view input) const {
  std::ofstream(folder_ / ("seed-" + fingerprint(input)), std::ios::binary) << input;
}

// A file's name follows from what it holds.
void Corpus::add_all(const Corpus& other) const {
  for (const CorpusFile& file : corpus_files(other.folder_)) {
    std::error_code full;
    std::filesystem::copy_file(file.path, folder_ / file.path.filename(), std::filesystem::copy_options::skip_existing,
                               full);
  }
}

void Corpus::remove(std::string_view input) const {
  for (const CorpusFile& file : corpus_files(folder_)) {
    if (file.bytes == input.size() && file.read() == input) file.remove();
  }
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
