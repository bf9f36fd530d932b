#include "campaign/fuzz_process.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdio>

#include "campaign/crash_report.hpp"
#include "campaign/inputs.hpp"
#include "report/report.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"
#include "support/unicode.hpp"

namespace tickcheck {
namespace {

constexpr std::string_view finding_mark = "tickcheck-finding ";
constexpr std::string_view sighting_mark = "tickcheck-finding seen ";

int work_or_complain(const Work& work) {
  try {
    return work();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return static_cast<int>(ExitStatus::NoConclusion);
  }
}

}  // namespace

// One pipe for both streams keeps what is printed in order.
FuzzProcess::FuzzProcess(const Work& work)
    : Conversation([&] { return work_or_complain(work); }, ErrorStream::OutputPipe, finding_mark) {
  say_no_more();
}

std::vector<FuzzFinding> FuzzProcess::take_findings() {
  std::vector<FuzzFinding> findings;
  while (std::optional<std::string> line = take_answer()) {
    line->pop_back();
    try {
      if (line->starts_with(sighting_mark)) {
        const std::string text = from_percent_text(line->substr(sighting_mark.size()));
        Sighting sighting;
        read_document(text, "a sighting", [&](JsonReader& json) { read_json(json, sighting); });
        add_sighting(sightings_, std::move(sighting));
        continue;
      }
      findings.push_back(parse_fuzz_finding(from_percent_text(line->substr(finding_mark.size())), "a finding"));
    } catch (const InputError& error) {
      findings.push_back(finding_of_input("finding-reader", *line, {.kind = "unreadable", .message = error.what()}));
    }
  }
  return findings;
}

// An assertion prints its place before it aborts, which tells one from another.
FuzzFinding unreported_crash(FuzzProcess& process, std::string_view target, std::string input) {
  const Ending ending = process.end();
  FuzzFinding found = silent_crash(ending.describe(), target, std::move(input));
  if (!WIFSIGNALED(ending.wait_status)) return found;
  Violation& violation = found.finding.violation;
  violation.kind = fmt::format("signal {}", WTERMSIG(ending.wait_status));
  std::string_view log = process.log().text();
  if (log.ends_with('\n')) log.remove_suffix(1);
  const std::string_view last_line = log.substr(log.rfind('\n') + 1);
  const std::size_t place_end = last_line.find(": ", last_line.find("pp:"));
  if (WTERMSIG(ending.wait_status) != SIGABRT || place_end == std::string_view::npos) return found;
  const std::string_view place = last_line.substr(0, place_end);
  violation.kind = "assertion at " + printable(place.substr(place.find_last_of("/ ") + 1));
  found.report = violation.message = printable(last_line);
  return found;
}

// The first line break ends any line that the engine has left unfinished.
void send_finding(const FuzzFinding& found) {
  write_all(STDERR_FILENO, "\n" + std::string(finding_mark) + to_percent_text(format_fuzz_finding(found)) + "\n");
}

void send_sighting(const Sighting& sighting) {
  const std::string text = to_percent_text(JsonWriter().value(sighting).finish());
  write_all(STDERR_FILENO, "\n" + std::string(sighting_mark) + text + "\n");
}

}  // namespace tickcheck
