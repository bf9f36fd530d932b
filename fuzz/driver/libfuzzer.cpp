// Runs a search under libFuzzer.
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>

#include "driver/tasks.hpp"
#include "report/report.hpp"
#include "search/search.hpp"
#include "support/child.hpp"
#include "support/descriptor.hpp"
#include "targets/dictionary.hpp"

extern "C" int LLVMFuzzerRunDriver(int* argc, char*** argv, int (*run)(const std::uint8_t* data, std::size_t size));
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace tickcheck::fuzz {
namespace {

constexpr int keep_out_of_corpus = -1;

std::string_view as_view(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

// libFuzzer's callbacks carry no context.
const Assignment* running_assignment = nullptr;
Search* running_search = nullptr;

int run_case(const std::uint8_t* data, std::size_t size) {
  if (running_assignment->status.asked_to_stop) ::_exit(0);
  try {
    const bool may_be_parent = running_search->run(as_view(data, size));
    if (running_assignment->stop_at_first && running_search->has_found_anything()) ::_exit(0);
    return may_be_parent ? 0 : keep_out_of_corpus;
  } catch (const EngineUnusable& error) {
    std::fprintf(stderr, "%s\n", error.what());
    ::_exit(static_cast<int>(ExitStatus::NoConclusion));
  }
}

void change_bytes(void* bytes, std::size_t size) { LLVMFuzzerMutate(static_cast<std::uint8_t*>(bytes), size, size); }

// It is given no folder, since it would run all of one before it began. The status keeps the input of a crash, and ASan
// reports signals, as it does when a finding is replayed.
Arguments libfuzzer_flags(const Assignment& assignment) {
  return {"tickcheck_fuzz",
          fmt::format("-seed={}", assignment.seed % 0x7FFFFFFF + 1),
          fmt::format("-max_len={}", assignment.target.most_bytes()),
          fmt::format("-timeout={:.0f}", std::ceil(assignment.timeout_s)),
          fmt::format("-rss_limit_mb={}", most_memory_mb),
          "-len_control=0",
          "-mutate_depth=3",
          "-entropic=0",  // its bookkeeping took half of the time
          "-verbosity=0",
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
  const Descriptor dictionary(::memfd_create("dictionary", MFD_CLOEXEC));
  if (const std::string text = format_dictionary(assignment.target.dictionary()); !text.empty()) {
    write_all(dictionary.number(), text);
    words.push_back(fmt::format("-dict=/proc/self/fd/{}", dictionary.number()));
  }
  std::vector<char*> pointers = pointers_to(words);
  int count = static_cast<int>(words.size());
  char** arguments = pointers.data();
  Search search(assignment);
  running_assignment = &assignment;
  running_search = &search;
  return LLVMFuzzerRunDriver(&count, &arguments, run_case);
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
  Dice dice(seed);
  const std::optional<std::string> child = running_search->next_case(as_view(data, size), dice, change_bytes);
  if (!child) return LLVMFuzzerMutate(data, size, most);
  return child->size() <= most ? child->copy(reinterpret_cast<char*>(data), most) : 0;
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* first, std::size_t first_size,
                                                 const std::uint8_t* second, std::size_t second_size, std::uint8_t* out,
                                                 std::size_t most, unsigned seed) {
  Dice dice(seed);
  // libFuzzer asks for this as often as for a mutation, and asks again when it gets nothing.
  if (dice.chance(0.85) || running_search->has_urgent_entries()) return 0;
  const std::string child =
      running_assignment->target.cross(as_view(first, first_size), as_view(second, second_size), dice);
  return child.size() <= most && running_search->is_worth_its_cost(child, dice)
             ? child.copy(reinterpret_cast<char*>(out), most)
             : 0;
}

}  // namespace tickcheck::fuzz
