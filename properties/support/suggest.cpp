#include "support/suggest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

#include "support/unicode.hpp"

namespace tickcheck {
namespace {

constexpr std::size_t longest_quoted_name = 60;

// Without case and separators, so that "tickHz" and "Tick-Hz" both match "tick_hz".
std::string letters_of(std::string_view name) {
  std::string letters;
  for (const unsigned char letter : name) {
    if (letter != '_' && letter != '-' && letter != ' ') letters += static_cast<char>(std::tolower(letter));
  }
  return letters;
}

// Optimal string alignment: the Levenshtein distance, where swapping two neighbours also counts as one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> two_back(b.size() + 1), one_back(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_back.swap(one_back);
    one_back.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({one_back[j] + 1, row[j - 1] + 1, one_back[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], two_back[j - 2] + 1);
    }
  }
  return row.back();
}

// How many edits a misspelling of `known` would take. None if the two are too different for that.
std::optional<std::size_t> slip_size(const std::string& given, const std::string& known) {
  const std::size_t distance = edit_distance(given, known);
  const bool is_part = given.size() >= 3 && known.find(given) != std::string::npos;
  if (is_part || distance <= std::max(given.size(), known.size()) / 3) return distance;
  return std::nullopt;
}

}  // namespace

std::string in_quotes(std::string_view text) {
  std::string_view rest = text;
  for (std::size_t i = 0; i < longest_quoted_name && !rest.empty(); ++i) take_character(rest);
  text.remove_suffix(rest.size());
  return fmt::format("\"{}{}\"", printable(text), rest.empty() ? "" : "...");
}

std::optional<std::string_view> closest_name(std::string_view given, std::span<const std::string_view> known) {
  if (given.size() > longest_quoted_name) return std::nullopt;
  std::optional<std::string_view> closest;
  std::size_t least = std::string::npos;
  for (const std::string_view name : known) {
    const std::size_t size = slip_size(letters_of(given), letters_of(name)).value_or(std::string::npos);
    if (size >= least) continue;
    least = size;
    closest = name;
  }
  return closest;
}

std::string unknown_name(std::string_view what, std::string_view given, std::span<const std::string_view> known) {
  std::string message = fmt::format("unknown {} {}", what, in_quotes(given));
  if (const auto closest = closest_name(given, known)) return message + "; did you mean " + in_quotes(*closest) + "?";
  if (known.empty()) return message + "; there are none";
  for (std::size_t i = 0; i < known.size(); ++i) message += (i == 0 ? "; choose from " : ", ") + printable(known[i]);
  return message;
}

}  // namespace tickcheck
