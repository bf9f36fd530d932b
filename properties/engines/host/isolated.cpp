#include "engines/host/isolated.hpp"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>

#include "engines/host/forked_check.hpp"
#include "engines/host/message.hpp"
#include "engines/host/process_engine.hpp"
#include "formats/scenario_json.hpp"
#include "runner/results.hpp"
#include "support/conversation.hpp"
#include "support/json_reader.hpp"

namespace tickcheck {
namespace {

void answer_scenarios(Engine& engine, const WorkerOutbox& outbox) {
  // Not `stdin`, whose buffer is a copy of our parent's.
  std::FILE* input = ::fdopen(STDIN_FILENO, "r");
  char* line = nullptr;
  std::size_t capacity = 0;
  while (::getline(&line, &capacity, input) > 0) {
    outbox.send_outcome([&] {
      Scenario scenario;
      JsonReader json(line, "scenario");
      read_json(json, scenario);
      return WorkerMessage{.trace = engine.run(scenario)};
    });
  }
  std::free(line);
}

// It greets, unless the engine is a process of its own.
int serve_as_worker(const EngineMaker& make) {
  const rlimit no_core_files{0, 0};  // shrinking a crash would leave hundreds
  ::setrlimit(RLIMIT_CORE, &no_core_files);
  const WorkerOutbox outbox;
  std::unique_ptr<Engine> engine;
  outbox.send_outcome([&] {
    engine = make();
    if (dynamic_cast<ProcessEngine*>(engine.get()) != nullptr) return WorkerMessage{};
    return WorkerMessage{.greeting = engine->greeting(), .options = engine->options()};
  });
  if (engine) answer_scenarios(*engine, outbox);
  return 0;
}

// Enough to learn whether any case fails.
CheckSettings without_earlier_build(CheckSettings settings) {
  settings.against = nullptr;
  settings.every_kind = settings.keep_going = false;
  settings.shrink_seconds = 0;
  settings.on_finding = nullptr;
  return settings;
}

bool saw_engine_die(const CheckResult& result) {
  if (result.coverage.held_back > 0) return true;  // a large case has timed out, or was about to
  std::vector<std::string> kinds = result.standing_kinds;
  for (const FailedKind& each : result.kinds) kinds.push_back(each.finding.violation.kind);
  for (const Doubt& doubt : result.doubts) kinds.push_back(doubt.kind);
  return std::ranges::any_of(kinds, [](const std::string& kind) { return kind == crash_kind || kind == hang_kind; });
}

class IsolatedEngine final : public Engine {
 public:
  IsolatedEngine(EngineMaker make, double timeout_s, double start_timeout_s)
      : make_(std::move(make)), timeout_s_(timeout_s), start_timeout_s_(start_timeout_s) {
    start();
  }

  bool is_process() const { return !first_message_.greeting; }
  Greeting greeting() const override { return *first_message_.greeting; }
  Options options() const override { return first_message_.options; }

  Trace run(const Scenario& scenario) override {
    if (!worker_) start();
    worker_->say(format_scenario_line(scenario, *first_message_.greeting));
    return std::move(*hear(timeout_s_, worker_->log().total_bytes()).trace);
  }

  CheckResult check(const Property& property, const CheckSettings& settings) {
    const bool alone = settings.against == nullptr;
    ForkedCheck forked = try_check_in_fork(property, make_, alone ? settings : without_earlier_build(settings),
                                           timeout_s_, start_timeout_s_);
    if (forked.result && (alone || (forked.result->kinds.empty() && forked.result->doubts.empty()))) {
      return std::move(*forked.result);
    }
    worker_.reset();
    CheckResult result = tickcheck::check(property, *this, settings);
    if (!forked.result && !saw_engine_die(result)) {
      add_doubt(result,
                {.message = fmt::format("the engine {}, but not when the same cases were run again", forked.failure)});
    }
    return result;
  }

 private:
  void start() {
    worker_.emplace([this] { return serve_as_worker(make_); });
    try {
      first_message_ = hear(start_timeout_s_, 0);
    } catch (const EngineFault& fault) {
      throw EngineUnusable(fmt::format("the engine could not be made: {}", fault.what()));
    }
  }

  WorkerMessage hear(double timeout_s, std::size_t log_since) {
    const Heard heard = worker_->listen(timeout_s, SIZE_MAX);
    if (heard.what == Heard::What::Line) return parse_worker_message(heard.line);
    const Ending ending = worker_->end();
    const std::string log = worker_->log().last_lines(log_since);
    worker_.reset();
    if (heard.what == Heard::What::Ended) {
      throw EngineFault(EngineFault::Cause::Crash, with_log("it ended with " + ending.describe(), log));
    }
    const std::string how =
        heard.what == Heard::What::Silence ? fmt::format("no answer within {} s", timeout_s) : "it prints without end";
    throw EngineFault(EngineFault::Cause::Hang, with_log(how, log));
  }

  EngineMaker make_;
  double timeout_s_;
  double start_timeout_s_;
  std::optional<Conversation> worker_;
  WorkerMessage first_message_;
};

}  // namespace

std::unique_ptr<Engine> make_isolated(const EngineMaker& make, double timeout_s, double start_timeout_s) {
  auto isolated = std::make_unique<IsolatedEngine>(make, timeout_s, start_timeout_s);
  if (!isolated->is_process()) return isolated;
  std::unique_ptr<Engine> engine = make();
  auto& process = dynamic_cast<ProcessEngine&>(*engine);
  process.set_timeout(timeout_s);
  process.set_start_timeout(start_timeout_s);
  return engine;
}

CheckResult check_isolated(const Property& property, Engine& engine, const CheckSettings& settings) {
  auto* isolated = dynamic_cast<IsolatedEngine*>(&engine);
  return isolated != nullptr ? isolated->check(property, settings) : check(property, engine, settings);
}

}  // namespace tickcheck
