#include "driver/fuzzer.hpp"

#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "app/engine_choice.hpp"
#include "app/property_choice.hpp"
#include "campaign/fuzz_process.hpp"
#include "campaign/inputs.hpp"
#include "driver/tasks.hpp"
#include "engines/host/process_engine.hpp"
#include "formats/scenario_json.hpp"
#include "search/counters.hpp"
#include "support/files.hpp"
#include "support/shared_memory.hpp"
#include "support/suggest.hpp"

// A small quarantine keeps a worker's memory low in a long campaign.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" const char* __asan_default_options() {
  return "handle_abort=1:handle_sigill=1:handle_sigtrap=1:quarantine_size_mb=16:malloc_context_size=8:"
         "detect_stack_use_after_return=0:max_allocation_size_mb=2048";
}
extern "C" const char* __ubsan_default_options() { return "print_stacktrace=1:report_error_type=1"; }
// NOLINTEND(bugprone-reserved-identifier)

namespace tickcheck::fuzz {
namespace {

// An adapter of a library that is not instrumented still shares a few inline functions with code that is.
bool reports_coverage(Engine& engine) {
  constexpr std::ptrdiff_t fewest_edges = 8;
  if (dynamic_cast<ProcessEngine*>(&engine) != nullptr) return false;
  const Greeting greeting = engine.greeting();
  const double side = std::max({std::min(8.0, greeting.limits.max_size.value_or(8)),
                                greeting.limits.min_size.value_or(0), greeting.limits.grid.value_or(0)});
  const Scenario scenario{.tick_hz = greeting.fixed.tick_hz.value_or(60),
                          .max_frame_ms = greeting.fixed.max_frame_ms.value_or(250),
                          .gravity = greeting.fixed.gravity.value_or(Vec2{}),
                          .bodies = {{.id = 1, .box = {{}, {side, side}}}},
                          .ticks = 1};
  CounterGuide().forget_coverage();
  try {
    engine.run(scenario);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the search will report it
  }
  return std::ranges::count_if(edge_counters(), [](std::uint8_t count) { return count != 0; }) >= fewest_edges;
}

class WorkerCommand {
 public:
  void declare(Flags& flags) {
    flags.file("TASK", "list, search, try, shrink, or seeds (prints a small corpus)", task_);
    flags.text({"--target", "NAME", "The fuzz target"}, target_);
    flags.text({"--corpus", "DIR", "The target's corpus"}, corpus_);
    flags.once({"--grow-from", "SCENARIO", "What every case keeps to"},
               [this](const std::string& path) { grow_from_ = parse_scenario(read_text(path), path); });
    flags.once({"--seed", "N", "For the search"},
               [this](const std::string& text) { seed_ = parse_whole_number(text, 0, UINT64_MAX); });
    flags.once({"--status", "DESCRIPTOR", "Memory shared with the campaign"}, [this](const std::string& text) {
      status_.emplace(static_cast<int>(parse_whole_number(text, 0, INT32_MAX)));
    });
    flags.once({"--history", "DESCRIPTOR", "Memory shared with the target's other workers"},
               [this](const std::string& text) {
                 history_.emplace(static_cast<int>(parse_whole_number(text, 0, INT32_MAX)));
               });
    flags.toggle("--guest", "Add nothing to the corpus", is_guest_);
    flags.toggle("--first", "Stop at the first finding", stop_at_first_);
    engine_choice_.declare_for_judging(flags);
    engine_choice_.declare_earlier_build(flags);
    property_choice_.declare(flags);
  }

  int run(const Context& context) {
    const std::unique_ptr<Engine> engine = engine_choice_.make(context);
    if (task_ == "list") return list(*engine);
    if (is_searching_worlds()) earlier_build_ = engine_choice_.make_earlier_build(context);
    const std::unique_ptr<Target> target = make_target(test_subject_of(*engine, context));
    if (!status_) status_.emplace();
    const bool keeps_time = target_ == worlds_target && dynamic_cast<ProcessEngine*>(engine.get()) != nullptr;
    if (!history_) history_.emplace();
    (*status_)->process_id = ::getpid();
    const Assignment assignment{.name = target_,
                                .target = *target,
                                .status = **status_,
                                .history = **history_,
                                .corpus = corpus_,
                                .seed = seed_,
                                .timeout_s = keeps_time ? 0 : engine_choice_.timeout_s(),
                                .stop_at_first = stop_at_first_,
                                .takes_seeds = !grow_from_,
                                .case_timeout_s = engine_choice_.timeout_s(),
                                .adds_to_corpus = !is_guest_};
    if (task_ == "search") return search(assignment);
    if (task_ == "try") return try_input(assignment);
    if (task_ == "shrink") return shrink_input(assignment);
    if (task_ != "seeds") throw InputError("unknown task " + in_quotes(task_));
    std::cout << pack_seeds(assignment);
    return 0;
  }

 private:
  // The targets come first: an engine that crashes at once is a finding for the search to make.
  static int list(Engine& engine) {
    for (const TargetEntry& entry : all_targets())
      std::cout << "tickcheck-target " << entry.name << ' ' << entry.share << '\n';
    if (is_sanitized()) std::cout << "tickcheck-sanitized\n";
    if (dynamic_cast<ProcessEngine*>(&engine) != nullptr) std::cout << "tickcheck-process\n";
    std::cout << std::flush;
    if (reports_coverage(engine)) std::cout << "\ntickcheck-coverage\n" << std::flush;
    return 0;
  }

  bool is_searching_worlds() const { return task_ == "search" && target_ == worlds_target; }

  TestSubject test_subject_of(Engine& engine, const Context& context) const {
    TestSubject subject{engine, engine.greeting(), {}, grow_from_ ? &*grow_from_ : nullptr};
    subject.greeting.epsilon = engine_choice_.epsilon().value_or(subject.greeting.epsilon);
    subject.greeting.tolerance = engine_choice_.tolerance().value_or(subject.greeting.tolerance);
    subject.blame.check = {
        .epsilon = engine_choice_.epsilon(), .tolerance = engine_choice_.tolerance(), .against = earlier_build_.get()};
    if (is_searching_worlds()) subject.blame.tell = send_sighting;
    for (const ChosenProperty& each : property_choice_.choose(context)) {
      if (!each.property->why_skipped(subject.greeting)) subject.properties.push_back(each.property);
    }
    if (subject.properties.empty() && target_ == worlds_target)
      throw EngineUnusable("the engine skips every chosen property");
    return subject;
  }

  std::unique_ptr<Target> make_target(const TestSubject& subject) const {
    if (std::unique_ptr<Target> canary = make_canary(target_)) return canary;
    const std::vector<TargetEntry> targets = all_targets();
    std::vector<std::string_view> names;
    for (const TargetEntry& entry : targets) {
      if (entry.name == target_) return entry.make(subject);
      names.push_back(entry.name);
    }
    throw InputError(unknown_name("target", target_, names));
  }

  std::string task_;
  std::string target_{worlds_target};
  std::string corpus_;
  std::optional<Scenario> grow_from_;
  std::uint64_t seed_ = 1;
  std::optional<SharedMemory<WorkerStatus>> status_;
  std::optional<SharedMemory<SearchHistory>> history_;
  bool is_guest_ = false;
  bool stop_at_first_ = false;
  EngineChoice engine_choice_;
  std::unique_ptr<Engine> earlier_build_;
  PropertyChoice property_choice_;
};

}  // namespace

}  // namespace tickcheck::fuzz

namespace tickcheck {

int run_fuzzer(int argc, char** argv, const Catalog& catalog, std::span<const Property* const> properties) {
  if (argc < 2 || std::string_view(argv[1]) != "worker") return run_main(argc, argv, catalog, properties);
  try {
    fuzz::WorkerCommand command;
    Flags flags(std::string(argv[0]) + " worker", "One job of a campaign");
    command.declare(flags);
    if (flags.parse({argv + 2, argv + argc})) return command.run({catalog, properties, argv[0], std::cout, std::cerr});
    std::cout << flags.help();
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return static_cast<int>(ExitStatus::NoConclusion);
  }
}

}  // namespace tickcheck
