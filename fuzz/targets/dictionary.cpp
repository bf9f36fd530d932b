#include "targets/dictionary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace tickcheck::fuzz {
namespace {

constexpr std::size_t longest_name = 32;

constexpr std::string_view awkward_words[] = {"-1",
                                              "-0",
                                              "0.5",
                                              "1e308",
                                              "1e-320",
                                              "1e999",
                                              "65536",
                                              "2147483647",
                                              "2147483648",
                                              "4294967295",
                                              "9007199254740993",
                                              "18446744073709551616",
                                              "NaN",
                                              "-Infinity",
                                              "null",
                                              "true",
                                              "false",
                                              "[]",
                                              "{}",
                                              "\"\"",
                                              "\\u0000",
                                              "\\ud800",
                                              "\r\n",
                                              "\xEF\xBB\xBF",
                                              "\xFF\xFE",
                                              "\x1B[",
                                              "&amp;",
                                              "&#0;",
                                              "<![CDATA[",
                                              "../"};

void add_names(std::set<std::string>& names, std::string_view text) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-0123456789";
  for (std::size_t end = 0, start = 0; (start = text.find_first_of(letters, end)) != std::string_view::npos;) {
    end = text.find_first_not_of(letters, start);
    const std::string_view name = text.substr(start, end - start);
    if (name.size() > 1 && name.size() <= longest_name && name.front() > '9') names.emplace(name);
  }
}

}  // namespace

std::vector<std::string> dictionary_of(const std::vector<std::string>& examples, std::string_view more_words) {
  std::set<std::string> names;
  add_names(names, more_words);
  for (const std::string& example : examples) add_names(names, example);
  const auto any_begins_with = [&](char mark) {
    return std::ranges::any_of(examples, [&](const std::string& example) { return example.starts_with(mark); });
  };
  std::vector<std::string> words(std::begin(awkward_words), std::end(awkward_words));
  for (const std::string& name : names) {
    words.push_back(name);
    if (any_begins_with('{')) words.push_back(fmt::format("\"{}\":1,", name));
    if (any_begins_with('<')) words.insert(words.end(), {fmt::format(" {}=\"1\"", name), fmt::format("<{}/>", name)});
  }
  return words;
}

std::string format_dictionary(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) {
    text += '"';
    for (const char byte : word) text += fmt::format("\\x{:02X}", static_cast<unsigned char>(byte));
    text += "\"\n";
  }
  return text;
}

}  // namespace tickcheck::fuzz
