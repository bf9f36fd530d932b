#include "report/pages/html.hpp"

#include <fmt/core.h>

#include <cctype>
#include <filesystem>

#include "report/pages/web_files.hpp"
#include "support/escape.hpp"

namespace tickcheck {

Html::Html(std::string_view title, std::string_view style_file) : page_("<!doctype html>\n") {
  open("html", {{"lang", "en"}}).open("head").markup(web_file("head.html")).element("title", title);
  open("style").markup(web_file("page.css")).markup(web_file(style_file)).close();
  close().open("body");
}

Html& Html::open(std::string_view tag, Attributes attributes) {
  page_.append("<").append(tag);
  for (const auto& [name, value] : attributes) page_ += fmt::format(R"( {}="{}")", name, escape_xml(value));
  page_ += '>';
  open_tags_.emplace_back(tag);
  return *this;
}

Html& Html::close() {
  page_ += fmt::format("</{}>", open_tags_.back());
  open_tags_.pop_back();
  return *this;
}

Html& Html::text(std::string_view content) { return markup(escape_xml(content)); }

Html& Html::element(std::string_view tag, std::string_view content, Attributes attributes) {
  return open(tag, attributes).text(content).close();
}

Html& Html::prose(std::string_view content) {
  for (;;) {
    const std::size_t begin = content.find('`');
    const std::size_t end = begin == std::string_view::npos ? begin : content.find('`', begin + 1);
    if (end == std::string_view::npos) return text(content);
    text(content.substr(0, begin)).element("code", content.substr(begin + 1, end - begin - 1));
    content.remove_prefix(end + 1);
  }
}

Html& Html::markup(std::string_view own) {
  page_ += own;
  return *this;
}

// JSON holds a "<" only in a string, and without one nothing can end the element or begin a comment.
Html& Html::data(std::string_view id, std::string_view json) {
  open("script", {{"type", "application/json"}, {"id", id}});
  for (std::size_t at = json.find('<'); at != std::string_view::npos; at = json.find('<')) {
    page_.append(json.substr(0, at)).append("\\u003c");
    json.remove_prefix(at + 1);
  }
  return markup(json).close();
}

std::string Html::finish() {
  while (!open_tags_.empty()) close();
  return std::move(page_) + '\n';
}

std::string without_folders(std::string_view source) {
  constexpr std::string_view joint = " under ";
  const std::size_t cut = source.find(joint);
  const std::string_view first = source.substr(0, cut);
  const std::string name(first.starts_with('/') ? first.substr(first.rfind('/') + 1) : first);
  return cut == std::string_view::npos ? name
                                       : name + std::string(joint) + without_folders(source.substr(cut + joint.size()));
}

std::string link_between(const std::string& page_path, const std::string& file_path) {
  namespace fs = std::filesystem;
  const fs::path folder = fs::absolute(page_path).lexically_normal().parent_path();
  std::string link;
  for (const unsigned char byte : fs::absolute(file_path).lexically_normal().lexically_relative(folder).string()) {
    const bool plain = (byte < 0x80 && std::isalnum(byte) != 0) || byte == '/' || byte == '.' || byte == '-';
    link += plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return link;
}

}  // namespace tickcheck
