#include "report/pages/page_files.hpp"

#include <filesystem>

#include "support/files.hpp"
#include "support/own_files.hpp"

namespace tickcheck {
namespace {

// The pages of version 0.1.0 name no generator, and are known by the first words of their style.
bool is_our_page(std::string_view start) {
  const auto has = [&](std::string_view mark) { return start.find(mark) != std::string_view::npos; };
  return start.starts_with("<!doctype html>\n<html lang=\"en\"><head>") &&
         (has(R"(<meta name="generator" content="tickcheck">)") || has("</title><style>/* What every page shares."));
}

}  // namespace

void save_page(const std::string& path, std::string_view page) {
  require_replaceable(path, is_our_page);
  write_file(path, page);
}

void remove_page(const std::string& path) {
  std::error_code ignored;  // a page that stays does no harm
  if (may_replace(path, is_our_page)) std::filesystem::remove(path, ignored);
}

std::string index_page_path(const std::string& folder) {
  const std::filesystem::path usual = std::filesystem::path(folder) / "index.html";
  return may_replace(usual, is_our_page) ? usual : usual.parent_path() / "tickcheck-index.html";
}

}  // namespace tickcheck
