#include "campaign/fuzz_process.hpp"

#include <cstdio>

#include "campaign/inputs.hpp"
#include "report/report.hpp"

namespace tickcheck {
namespace {

constexpr std::string_view finding_mark = "tickcheck-finding ";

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
      findings.push_back(parse_fuzz_finding(from_percent_text(line->substr(finding_mark.size())), "a finding"));
    } catch (const InputError& error) {
      findings.push_back(finding_of_input("finding-reader", *line, {.kind = "unreadable", .message = error.what()}));
    }
  }
  return findings;
}

// The first line break ends any line that the engine has left unfinished.
void send_finding(const FuzzFinding& found) {
  write_all(STDERR_FILENO, "\n" + std::string(finding_mark) + to_percent_text(format_fuzz_finding(found)) + "\n");
}

}  // namespace tickcheck
