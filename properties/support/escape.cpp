#include "support/escape.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "support/unicode.hpp"

namespace tickcheck {
namespace {

bool is_plain_in_shell(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9') ||
         std::string_view("_-./,:+@").find(letter) != std::string_view::npos;
}

// The $'...' of bash, zsh and POSIX 2024: the only quoting in which controls need not stand raw.
std::string escaped_shell_word(std::string_view word) {
  std::string text = "$'";
  for (const char letter : word) {
    const bool plain = is_plain_in_shell(letter) || letter == ' ';
    text += plain ? std::string(1, letter) : fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
  }
  return text + "'";
}

std::string xml_entity(char letter) {
  switch (letter) {
    case '&': return "&amp;";
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '"': return "&quot;";
    case '\'': return "&#39;";
    case '\n': return "&#10;";
    default: return {letter};
  }
}

}  // namespace

std::string printable_lines(std::string_view text, std::string_view indent) {
  while (text.ends_with('\n')) text.remove_suffix(1);
  std::string shown;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    shown.append(printable(text.substr(0, end))).append("\n").append(indent);
    text.remove_prefix(end + 1);
  }
  return shown + printable(text);
}

std::string fit_for_xml(std::string_view text) {
  std::string fit;
  for (std::string_view rest = text; !rest.empty(); text = rest) {
    const std::uint32_t character = take_character(rest).value_or(0);
    if (character == 0xFFFE || character == 0xFFFF) {
      fit += fmt::format("\\u{:04x}", character);
    } else {
      fit += character == '\n' ? "\n" : printable(text.substr(0, text.size() - rest.size()));
    }
  }
  return fit;
}

std::string escape_xml(std::string_view text) {
  std::string xml;
  for (const char letter : fit_for_xml(text)) xml += xml_entity(letter);
  return xml;
}

std::string escape_markdown(std::string_view text) {
  const std::string plain = printable(text);
  std::string markdown;
  for (std::size_t i = 0; i < plain.size(); ++i) {
    const bool starts_link_or_emoji = plain[i] == ':' && plain[i + 1] != ' ';
    if (starts_link_or_emoji || std::string_view("\\`*_[]<>|&~#!$@").find(plain[i]) != std::string_view::npos) {
      markdown += '\\';
    }
    markdown += plain[i];
  }
  return markdown;
}

std::string shell_word(std::string_view word) {
  if (!word.empty() && std::ranges::all_of(word, is_plain_in_shell)) return std::string(word);
  if (printable(word) != word) return escaped_shell_word(word);
  std::string text = "'";
  for (const char letter : word) text += letter == '\'' ? "'\\''" : std::string(1, letter);
  return text + "'";
}

std::string shell_command(const std::vector<std::string>& words) {
  std::string command;
  for (const std::string& word : words) command.append(command.empty() ? "" : " ").append(shell_word(word));
  return command;
}

}  // namespace tickcheck
