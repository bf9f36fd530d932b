#include "campaign/crash_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace tickcheck {
namespace {

constexpr auto nowhere = std::string_view::npos;
constexpr std::size_t most_report_bytes = 8000;

std::string_view line_around(std::string_view text, std::size_t at) {
  const std::size_t start = text.rfind('\n', at) + 1;
  return text.substr(start, text.find('\n', at) - start);
}

bool holds_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return text.find(part) != nowhere; });
}

// From "SUMMARY: AddressSanitizer: heap-buffer-overflow grid.cpp:7 in ...".
std::string crash_type(std::string_view summary) {
  if (holds_any(summary, {" leaked in "})) return "memory-leak";
  if (holds_any(summary, {"libFuzzer: timeout"})) return "hang";
  if (holds_any(summary, {"out-of-memory", "allocation-size-too-big"})) return "out-of-memory";
  if (holds_any(summary, {"fuzz target exited"})) return "exit";
  summary.remove_prefix(summary.find(": ", summary.find(' ')) + 2);
  return std::string(summary.substr(0, summary.find(' ')));
}

// From "#1 0x55 in void game::Grid::insert<int>(int) grid.cpp:7:3", the class and the function.
std::string function_of(std::string_view frame) {
  frame.remove_prefix(frame.find(" in ") + 4);
  std::string name;
  int depth = 0;
  for (std::size_t at = 0; at < frame.size(); ++at) {
    constexpr std::string_view unnamed = "(anonymous namespace)::";
    if (frame.substr(at).starts_with(unnamed)) at += unnamed.size();
    if (at >= frame.size() || (depth == 0 && (frame[at] == '(' || at == frame.rfind(' ')))) break;
    depth += frame[at] == '<' ? 1 : 0;
    if (depth == 0) name += frame[at];
    depth -= frame[at] == '>' && depth > 0 ? 1 : 0;
  }
  name.erase(0, name.rfind(' ') + 1);
  const std::size_t last = name.rfind("::");
  const std::size_t before = last == nowhere || last == 0 ? nowhere : name.rfind("::", last - 1);
  return before == nowhere ? name : name.substr(before + 2);
}

// The innermost function with source that is not the system's. With no symbols, the innermost address in the program.
std::string crash_place(std::string_view report) {
  std::string_view address;
  for (std::size_t at = report.find("    #"); at != nowhere; at = report.find("    #", at + 1)) {
    const std::string_view frame = line_around(report, at);
    const std::size_t offset = frame.find("+0x");
    if (holds_any(frame, {"/include/c++/", "compiler-rt", ".so", " in __", "sysdeps/", "stdlib/", "nptl/", "assert/"}))
      continue;
    if (offset == nowhere && holds_any(frame, {" in "})) return function_of(frame);
    if (offset != nowhere && address.empty()) address = frame.substr(offset + 1, frame.find(')', offset) - offset - 1);
  }
  return std::string(address);
}

std::string crash_message(const std::string& type, const std::string& kind, std::string_view first_line) {
  if (type == "hang") return "a case ran past the time limit";
  if (type == "out-of-memory") return "a case ran out of memory";
  constexpr std::string_view undefined = "runtime error: ";
  const std::size_t detail = first_line.find(undefined);
  if (detail == nowhere) return kind;
  return fmt::format("{}: {}", kind, first_line.substr(detail + undefined.size()));
}

}  // namespace

std::optional<FuzzFinding> crash_in_log(std::string_view log, std::string_view target, std::string input) {
  std::size_t summary = log.rfind("Sanitizer: ");
  if (summary == nowhere || !line_around(log, summary).starts_with("SUMMARY: ")) summary = nowhere;
  for (const std::string_view mark : {"SUMMARY: AddressSanitizer: ", "SUMMARY: libFuzzer: "}) {
    if (summary == nowhere) summary = log.find(mark);
  }
  if (summary == nowhere) return std::nullopt;
  const std::string type = crash_type(line_around(log, summary));
  std::size_t start = summary;
  for (const std::string_view mark : {"runtime error: ", "ERROR: "}) {
    if (start == summary) start = std::min(start, log.rfind(mark, summary));
  }
  start = log.rfind('\n', start) + 1;
  const std::string_view report = log.substr(start, log.find('\n', summary) - start);
  // Where a hang or a want of memory is noticed is a matter of chance.
  const std::string place = type == "hang" || type == "out-of-memory" ? "" : crash_place(report);
  const std::string kind = place.empty() ? type : fmt::format("{} in {}", type, place);
  FuzzFinding found = finding_of_input(target, std::move(input),
                                       {.kind = kind, .message = crash_message(type, kind, line_around(log, start))});
  found.report = report.substr(0, most_report_bytes);
  return found;
}

FuzzFinding silent_crash(std::string_view how, std::string_view target, std::string input) {
  const std::string message = fmt::format("a case ended the process, with {}", how);
  FuzzFinding found = finding_of_input(target, std::move(input), {.kind = "exit", .message = message});
  found.report = message;
  return found;
}

}  // namespace tickcheck
