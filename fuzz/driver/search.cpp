#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <set>
#include <utility>

#include "campaign/corpus.hpp"
#include "campaign/fuzz_process.hpp"
#include "driver/counters.hpp"
#include "driver/tasks.hpp"
#include "report/report.hpp"

extern "C" int LLVMFuzzerRunDriver(int* argc, char*** argv, int (*run)(const std::uint8_t* data, std::size_t size));
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace tickcheck::fuzz {
namespace {

constexpr int keep_out_of_corpus = -1;

std::string_view as_view(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

class Search {
 public:
  explicit Search(const Assignment& assignment) : assignment_(assignment), status_(assignment.status) {}

  const Target& target() const { return assignment_.target; }
  void note_new_input() { is_new_input_ = true; }

  int run(std::string_view input) {
    if (status_.asked_to_stop) ::_exit(0);
    const Outcome outcome = attempt(input);
    count(outcome);
    const std::optional<FuzzFinding> found = assignment_.finding_of(input, outcome);
    if (found && sent_causes_.insert(cause_of(*found)).second) send_finding(*found);
    if (found && assignment_.stop_at_first) ::_exit(0);
    return found || outcome.status == CaseStatus::Unusable ? keep_out_of_corpus : 0;
  }

 private:
  Outcome attempt(std::string_view input) {
    status_.set_input(input);
    status_.in_case = true;
    try {
      Outcome outcome = assignment_.target.attempt(input, guide_);
      status_.in_case = false;
      return outcome;
    } catch (const EngineUnusable& error) {
      status_.in_case = false;
      std::fprintf(stderr, "%s\n", error.what());
      ::_exit(static_cast<int>(ExitStatus::NoConclusion));
    }
  }

  void count(const Outcome& outcome) {
    const bool is_replay = !std::exchange(is_new_input_, false);
    if (outcome.status == CaseStatus::Unusable) return;
    const double seconds = std::exchange(since_last_case_, {}).seconds();
    for (WorkerStatus::Counts* counts : {&status_.all, &status_.parts[outcome.part % WorkerStatus::most_parts]}) {
      ++counts->cases;
      counts->exercised += outcome.status == CaseStatus::Exercised ? 1 : 0;
      counts->failed += outcome.finding ? 1 : 0;
      counts->replayed += is_replay ? 1 : 0;
      counts->seconds += seconds;
    }
  }

  const Assignment& assignment_;
  WorkerStatus& status_;
  CounterGuide guide_;
  std::set<std::string> sent_causes_;
  Stopwatch since_last_case_;
  bool is_new_input_ = false;
};

// libFuzzer's callbacks carry no context.
Search* running_search = nullptr;

// The status keeps the input of a crash, and ASan reports signals, as it does when a finding is replayed.
Arguments libfuzzer_flags(const Assignment& assignment) {
  return {"tickcheck_fuzz",
          fmt::format("-seed={}", assignment.seed % 0x7FFFFFFF + 1),
          fmt::format("-max_len={}", assignment.target.most_bytes()),
          fmt::format("-timeout={:.0f}", std::ceil(assignment.timeout_s)),
          fmt::format("-rss_limit_mb={}", most_memory_mb),
          "-len_control=0",
          "-mutate_depth=3",
          "-reload=30",
          "-print_funcs=0",
          "-exact_artifact_path=/dev/null",
          "-handle_abrt=0",
          "-handle_bus=0",
          "-handle_fpe=0",
          "-handle_ill=0",
          "-handle_segv=0",
          "-handle_xfsz=0"};
}

}  // namespace

int search(const Assignment& assignment) {
  Arguments words = libfuzzer_flags(assignment);
  if (!assignment.corpus.empty()) {
    const Corpus corpus(assignment.corpus);
    if (corpus.size() == 0) {
      for (const std::string& input : assignment.starting_inputs()) corpus.add(input);
    }
    if (std::filesystem::is_directory(assignment.corpus)) words.push_back(assignment.corpus);
  }
  std::vector<char*> pointers = pointers_to(words);
  int count = static_cast<int>(words.size());
  char** arguments = pointers.data();
  Search search(assignment);
  running_search = &search;
  return LLVMFuzzerRunDriver(&count, &arguments, [](const std::uint8_t* data, std::size_t size) {
    return running_search->run(as_view(data, size));
  });
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
  Dice dice(seed);
  running_search->note_new_input();
  const std::optional<std::string> child = running_search->target().mutate(as_view(data, size), dice);
  if (!child) return LLVMFuzzerMutate(data, size, most);
  return child->size() <= most ? child->copy(reinterpret_cast<char*>(data), most) : 0;
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* first, std::size_t first_size,
                                                 const std::uint8_t* second, std::size_t second_size, std::uint8_t* out,
                                                 std::size_t most, unsigned seed) {
  Dice dice(seed);
  // libFuzzer asks for this as often as for a mutation, and asks again when it gets nothing.
  if (dice.chance(0.85)) return 0;
  running_search->note_new_input();
  const std::string child =
      running_search->target().cross(as_view(first, first_size), as_view(second, second_size), dice);
  return child.size() <= most ? child.copy(reinterpret_cast<char*>(out), most) : 0;
}

}  // namespace tickcheck::fuzz
