#include "formats/capture/streams.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "support/phrases.hpp"
#include "support/suggest.hpp"
#include "support/unicode.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck::capture {
namespace {

// A process's swap chains, the one with most frames first.
using Process = std::vector<Stream*>;

std::string process_title(const Stream& stream) {
  if (stream.process_id.empty()) return in_quotes(stream.application);
  return fmt::format("{} (id {})", in_quotes(stream.application), printable(stream.process_id.substr(0, 20)));
}

// Groups the streams by process, the one with most frames first.
std::vector<Process> group_by_process(std::vector<Stream>& streams) {
  std::ranges::stable_sort(streams, std::greater(), [](const Stream& stream) { return stream.times.size(); });
  std::map<std::pair<std::string, std::string>, std::size_t> indices;
  std::vector<Process> processes;
  for (Stream& stream : streams) {
    if (stream.times.empty()) break;
    const auto [entry, is_new] =
        indices.try_emplace({lower_case(stream.application), stream.process_id}, indices.size());
    if (is_new) processes.emplace_back();
    processes[entry->second].push_back(&stream);
  }
  return processes;
}

bool is_called(const Stream& stream, std::string_view wanted) {
  return wanted == stream.process_id || same_but_for_case(stream.application, wanted) ||
         same_but_for_case(stream.application, std::string(wanted) + ".exe") ||
         same_but_for_case(stream.application + ".exe", wanted);
}

[[noreturn]] void refuse_with_processes(const std::string& source, std::string_view cause,
                                        const std::vector<Process>& processes) {
  std::vector<std::string> lines;
  lines.reserve(processes.size());
  for (const Process& process : processes) {
    lines.push_back(fmt::format("{}: {}", process_title(*process[0]), counted(process[0]->times.size(), "frame")));
  }
  throw InputError(fmt::format("{}: {}:{}", source, cause, listed_below(lines)));
}

Process choose_process(const std::vector<Process>& all, std::string_view wanted, const std::string& source) {
  const Stream& first = *all.front().front();
  const bool is_nameless = all.size() == 1 && first.application.empty() && first.process_id.empty();
  std::vector<Process> found = all;
  if (!wanted.empty() && !is_nameless) {
    std::erase_if(found, [&](const Process& process) { return !is_called(*process.front(), wanted); });
  }
  if (found.size() == 1) return found.front();
  if (found.empty()) refuse_with_processes(source, fmt::format("no process is {}; there are", in_quotes(wanted)), all);
  const std::string count = counted(found.size(), "process");
  refuse_with_processes(source,
                        wanted.empty()
                            ? fmt::format("it holds {}; pick one by name or id with --process", count)
                            : fmt::format("{} are called {}; pick one by id with --process", count, in_quotes(wanted)),
                        found);
}

// Whatever the header says, no game runs at 10,000 frames a second, or takes seconds over most of its frames. One or
// two frames may be a single stall that was cut out.
void refuse_impossible_pace(std::vector<double> frames_ms, const std::string& source, std::string_view what) {
  if (frames_ms.size() < 3) return;
  const auto middle = frames_ms.begin() + (std::ssize(frames_ms) - 1) / 2;
  std::ranges::nth_element(frames_ms, middle);
  if (*middle >= 0.1 && *middle <= 2000) return;
  throw InputError(fmt::format(
      "{}: by {}, the usual frame takes {:.4g} ms, as no game's does. The unit may be another, or a comma may stand "
      "between thousands: head the column frame_s, frame_ms, frame_us or frame_ns, and write no marks for thousands",
      source, what, *middle));
}

}  // namespace

Stream choose_stream(std::vector<Stream> streams, std::string_view process, const std::string& source,
                     Capture& capture) {
  const std::vector<Process> processes = group_by_process(streams);
  if (processes.empty()) throw InputError(fmt::format("{}: it holds no frames", source));
  const Process chains = choose_process(processes, process, source);
  if (chains.size() > 1) {
    capture.notes.push_back(fmt::format("{}: of the process's {} swap chains, took {}, which has the most frames",
                                        source, chains.size(), in_quotes(chains.front()->swap_chain)));
  }
  return std::move(*chains.front());
}

void summarise(Capture& capture, const std::string& source, std::string_view what, const Stream& stream) {
  const std::vector<double>& frames = capture.frames_ms;
  refuse_impossible_pace(frames, source, what);
  const std::string owner = stream.application.empty() ? "" : " of " + process_title(stream);
  capture.notes.insert(
      capture.notes.begin(),
      fmt::format("{}: {} from {}{}, {:.3f} s in all, the longest {:.6g} ms", source, counted(frames.size(), "frame"),
                  what, owner, std::accumulate(frames.begin(), frames.end(), 0.0) / 1000, std::ranges::max(frames)));
  if (stream.without_value > 0) {
    capture.warnings.push_back(
        fmt::format("{}: left out {} with no frame time", source, counted(stream.without_value, "row")));
  }
}

}  // namespace tickcheck::capture
