#include "campaign/inputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <memory>
#include <utility>

#include "formats/scenario_json.hpp"
#include "support/json_writer.hpp"
#include "support/unicode.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck {
namespace {

constexpr std::string_view seeds_heading = "tickcheck seeds 1";

std::string_view take_seed_line(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

unsigned char take_escaped_byte(std::string_view& text, std::size_t mark_length) {
  const std::string_view digits = text.substr(mark_length, 2);
  const char* end = std::to_address(digits.end());
  unsigned char byte = 0;
  if (digits.size() < 2 || std::from_chars(std::to_address(digits.begin()), end, byte, 16).ptr != end) {
    throw InputError("a percent sign must be followed by two hexadecimal digits");
  }
  text.remove_prefix(mark_length + 2);
  return byte;
}

}  // namespace

std::string to_percent_text(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const std::size_t zeros =
        std::min(bytes.substr(0, 255).find_first_not_of('\0'), std::min<std::size_t>(bytes.size(), 255));
    const auto byte = static_cast<unsigned char>(bytes.front());
    if (zeros > 1) {
      text += fmt::format("%-{:02X}", zeros);
    } else if (byte > ' ' && byte <= '~' && byte != '%') {
      text += bytes.front();
    } else {
      text += fmt::format("%{:02X}", byte);
    }
    bytes.remove_prefix(std::max<std::size_t>(zeros, 1));
  }
  return text;
}

std::string from_percent_text(std::string_view text) {
  std::string bytes;
  while (!text.empty()) {
    if (text.starts_with("%-")) {
      bytes.append(take_escaped_byte(text, 2), '\0');
    } else if (text.starts_with('%')) {
      bytes += static_cast<char>(take_escaped_byte(text, 1));
    } else {
      bytes += std::exchange(text, text.substr(1)).front();
    }
  }
  return bytes;
}

std::string format_seeds(const std::vector<std::string>& inputs) {
  std::string text = std::string(seeds_heading) + '\n';
  for (const std::string& input : inputs) text += to_percent_text(input) + '\n';
  return text;
}

std::vector<std::string> parse_seeds(std::string_view text, std::string_view source) {
  std::vector<std::string> inputs;
  if (take_seed_line(text) != seeds_heading) {
    throw InputError(fmt::format("{}:1: expected \"{}\"", printable(source), seeds_heading));
  }
  for (std::size_t number = 2; !text.empty(); ++number) {
    try {
      const std::string_view line = take_seed_line(text);
      if (!line.empty()) inputs.push_back(from_percent_text(line));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: {}", printable(source), number, error.what()));
    }
  }
  return inputs;
}

std::string format_world_input(const WorldInput& input) {
  return input.label + '\n' + JsonWriter(JsonLayout::Inline).value(input.scenario).finish();
}

std::optional<WorldInput> parse_world_input(std::string_view bytes) {
  const std::size_t end = bytes.find('\n');
  if (end == std::string_view::npos) return std::nullopt;
  try {
    return WorldInput{std::string(bytes.substr(0, end)), parse_scenario(bytes.substr(end + 1), "input")};
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace tickcheck
