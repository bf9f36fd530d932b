#include "formats/capture/rows.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

#include "support/phrases.hpp"

namespace tickcheck::capture {
namespace {

std::optional<double> parse_plain(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

char find_decimal_mark(std::string_view text) {
  const std::size_t last = text.find_last_of(".,");
  return last != std::string_view::npos && text.find(text[last]) == last ? text[last] : '\0';
}

// Drops the marks between thousands. None unless each group after the first has three digits. The last two marks are
// the apostrophe and the no-break space of Windows-1252.
std::optional<std::string> without_grouping(std::string_view whole) {
  constexpr std::string_view marks[] = {",", ".", " ", "'", "\u2019", "\u00A0", "\u202F", "\x92", "\xA0"};
  const auto* mark = std::ranges::find_if(marks, [&](std::string_view each) { return whole.find(each) != whole.npos; });
  std::string digits(whole);
  if (mark == std::end(marks)) return digits;
  for (std::size_t after = 3, at = 0; (at = digits.rfind(*mark)) != std::string::npos; after += 3) {
    digits.erase(at, mark->size());
    if (at == 0 || digits.size() - at != after) return std::nullopt;
  }
  return digits;
}

}  // namespace

bool RowReader::next() {
  while (!rest_.empty()) {
    read_row();
    while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
    if (cells_.empty()) continue;
    const std::string_view first = cells_.front();
    const bool is_remark = first == "#" || first.starts_with("# ") || first.starts_with("//");
    if (!is_remark) return true;
  }
  return false;
}

void RowReader::read_row() {
  cells_.clear();
  line_ = next_line_++;
  while (true) {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    const std::optional<std::string_view> quoted = take_quoted();
    const std::string_view plain = take_plain();
    if (cells_.size() < max_columns) cells_.push_back(trimmed(quoted.value_or(plain)));
    unfinished_ = rest_.empty();
    if (unfinished_) return;
    const char stop = rest_.front();
    rest_.remove_prefix(1);
    if (stop == '\n') return;
  }
}

// None if it is no proper quoted cell, so that a stray quote swallows no rows.
std::optional<std::string_view> RowReader::take_quoted() {
  if (!rest_.starts_with('"')) return std::nullopt;
  std::size_t close = rest_.find('"', 1);
  while (close != std::string_view::npos && rest_.substr(close).starts_with("\"\"")) close = rest_.find('"', close + 2);
  if (close == std::string_view::npos) return std::nullopt;
  const std::size_t after = delimiter_ == ' ' ? close + 1 : rest_.find_first_not_of(' ', close + 1);
  if (after < rest_.size() && rest_[after] != delimiter_ && rest_[after] != '\n') return std::nullopt;
  const std::string_view inside = rest_.substr(1, close - 1);
  next_line_ += std::ranges::count(inside, '\n');
  rest_.remove_prefix(close + 1);
  return inside;
}

std::string_view RowReader::take_plain() {
  std::size_t size = 0;
  while (size < rest_.size() && rest_[size] != delimiter_ && rest_[size] != '\n') ++size;
  const std::string_view cell = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return cell;
}

std::optional<Number> parse_number(std::string_view text) {
  constexpr std::size_t longest = 64;
  if (text.size() > longest) return std::nullopt;
  if (text.starts_with('+')) text.remove_prefix(1);
  const char mark = find_decimal_mark(text);
  if (const auto value = parse_plain(text)) return Number{*value, mark};
  const std::size_t at = mark == 0 ? text.size() : text.rfind(mark);
  std::optional<std::string> digits = without_grouping(text.substr(0, at));
  if (!digits) return std::nullopt;
  if (mark != 0) digits->append(".").append(text.substr(at + 1));
  const auto value = parse_plain(*digits);
  return value ? std::optional(Number{*value, mark}) : std::nullopt;
}

bool has_number(const std::vector<std::string_view>& cells) {
  return std::ranges::any_of(cells, [](std::string_view cell) { return parse_number(cell).has_value(); });
}

bool is_missing_value(std::string_view text) {
  constexpr std::string_view words[] = {"", "na", "n/a", "#n/a", "null", "-"};
  return std::ranges::any_of(words, [&](std::string_view word) { return same_but_for_case(text, word); });
}

}  // namespace tickcheck::capture
