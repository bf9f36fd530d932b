// Writes a page. Text and the values of attributes are always escaped.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace tickcheck {

class Html {
 public:
  struct Attribute {
    std::string_view name;
    std::string_view value;
  };
  using Attributes = std::initializer_list<Attribute>;

  // Writes the head, with the style that all pages share and the one named, and opens the body.
  Html(std::string_view title, std::string_view style_file);

  Html& open(std::string_view tag, Attributes attributes = {});
  Html& close();
  Html& text(std::string_view content);
  Html& element(std::string_view tag, std::string_view content, Attributes attributes = {});
  // The same, but what stands between two backticks is set as code.
  Html& prose(std::string_view content);
  // Only for markup of our own.
  Html& markup(std::string_view own);
  // For a script to read from the element with this id.
  Html& data(std::string_view id, std::string_view json);

  // Closes whatever is open.
  std::string finish();

 private:
  std::vector<std::string> open_tags_;
  std::string page_;
};

// For a heading: a page is passed around, and an absolute path means nothing to the next reader. The source may be
// "A under B".
std::string without_folders(std::string_view source);

// The address of a file as seen from a page, so that the two can be moved together.
std::string link_between(const std::string& page_path, const std::string& file_path);

}  // namespace tickcheck
