#include "support/phrases.hpp"
#include "support/unicode.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <locale>

namespace tickcheck {
namespace {

char lower_letter(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter | 0x20) : letter; }

// A byte that is not UTF-8 equals only itself.
std::int64_t take_lower_case(std::string_view& text) {
  static const std::locale unicode("C.UTF-8");
  const char first = text.front();
  if (static_cast<unsigned char>(first) < 0x80) {
    text.remove_prefix(1);
    return lower_letter(first);
  }
  const std::optional<char32_t> character = take_character(text);
  return character ? std::tolower(static_cast<wchar_t>(*character), unicode)
                   : -std::int64_t{static_cast<unsigned char>(first)};
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), lower_letter);
  return lower;
}

bool same_but_for_case(std::string_view a, std::string_view b) {
  while (!a.empty() && !b.empty()) {
    if (take_lower_case(a) != take_lower_case(b)) return false;
  }
  return a.empty() && b.empty();
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view spaces[] = {" ", "\t", "\n", "\u00A0", "\u202F", "\u200B", "\uFEFF"};
  const auto is_visible = [](char letter) { return letter > ' ' && letter <= '~'; };
  for (std::size_t before = 0; !text.empty() && before != text.size();) {
    if (is_visible(text.front()) && is_visible(text.back())) break;
    before = text.size();
    for (const std::string_view space : spaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
    // The no-break space of Windows-1252. After a byte that is not ASCII, it may be the end of a UTF-8 character.
    if (text.starts_with('\xA0')) text.remove_prefix(1);
    if (text.size() > 1 && text.back() == '\xA0' && (text[text.size() - 2] & 0x80) == 0) text.remove_suffix(1);
  }
  return text;
}

std::string counted(std::size_t count, std::string_view noun) {
  if (count == 1) return fmt::format("1 {}", noun);
  if (noun.ends_with('y') && !noun.ends_with("ay"))
    return fmt::format("{} {}ies", count, noun.substr(0, noun.size() - 1));
  return fmt::format("{} {}{}", count, noun, noun.ends_with('x') || noun.ends_with('s') ? "es" : "s");
}

std::string listed(const std::vector<std::string>& items, std::string_view separator) {
  constexpr std::size_t most_items = 60;
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += separator;
    if (i == most_items) return text + fmt::format("and {} more", items.size() - i);
    text += items[i];
  }
  return text;
}

}  // namespace tickcheck
