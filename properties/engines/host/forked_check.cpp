#include "engines/host/forked_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "engines/host/message.hpp"
#include "model/names.hpp"
#include "support/conversation.hpp"
#include "support/shared_memory.hpp"

namespace tickcheck {
namespace {

constexpr double progress_every_s = 0.05;

// It rises as the engine is entered and as it is left, so it is odd while the engine runs. The parent watches it.
using Heartbeat = std::atomic<std::uint64_t>;

template <typename Call>
auto with_beats(Heartbeat& heartbeat, const Call& call) {
  const auto beat = [](Heartbeat* count) { count->fetch_add(1, std::memory_order_relaxed); };
  beat(&heartbeat);
  const std::unique_ptr<Heartbeat, decltype(beat)> beats_on_leaving(&heartbeat, beat);
  return call();
}

class WatchedEngine final : public Engine {
 public:
  WatchedEngine(const EngineMaker& make, Heartbeat& heartbeat)
      : engine_(with_beats(heartbeat, make)), heartbeat_(heartbeat) {}

  Greeting greeting() const override { return engine_->greeting(); }
  Options options() const override { return engine_->options(); }
  Trace run(const Scenario& scenario) override {
    return with_beats(heartbeat_, [&] { return engine_->run(scenario); });
  }

 private:
  std::unique_ptr<Engine> engine_;
  Heartbeat& heartbeat_;
};

int check_as_worker(const Property& property, const EngineMaker& make, CheckSettings settings, Heartbeat& heartbeat) {
  const WorkerOutbox outbox;
  std::optional<WatchedEngine> engine;
  double next_progress_s = 0;
  settings.on_progress = [&](const CheckResult& so_far) {
    if (so_far.seconds < next_progress_s) return;
    next_progress_s = so_far.seconds + progress_every_s;
    outbox.send({.result = so_far, .is_progress = true});
  };
  if (settings.on_finding) settings.on_finding = [&](const Finding& so_far) { outbox.send({.draft = so_far}); };
  outbox.send_outcome(
      [&] { return WorkerMessage{.result = check(property, engine.emplace(make, heartbeat), settings)}; });
  return 0;
}

// The next thing that the worker says or does. Silence means that one run has taken too long.
Heard watch(Conversation& worker, const Heartbeat& heartbeat, double timeout_s, double start_timeout_s) {
  const double interval_s = std::min(timeout_s / 4, 0.25);
  constexpr std::uint64_t making_the_engine = 1;
  for (double stuck_s = 0; stuck_s < (heartbeat.load() == making_the_engine ? start_timeout_s : timeout_s);) {
    const std::uint64_t before = heartbeat.load();
    Heard heard = worker.listen(interval_s, SIZE_MAX);
    if (heard.what != Heard::What::Silence) return heard;
    stuck_s = before % 2 == 1 && heartbeat.load() == before ? stuck_s + interval_s : 0;
  }
  return {Heard::What::Silence};
}

}  // namespace

ForkedCheck try_check_in_fork(const Property& property, const EngineMaker& make, const CheckSettings& settings,
                              double timeout_s, double start_timeout_s) {
  const SharedMemory<Heartbeat> heartbeat;
  Conversation worker([&] { return check_as_worker(property, make, settings, *heartbeat); }, ErrorStream::Inherited);
  while (true) {
    const Heard heard = watch(worker, *heartbeat, timeout_s, start_timeout_s);
    if (heard.what == Heard::What::Silence) return {.failure = fmt::format("hung for {} s", timeout_s)};
    if (heard.what != Heard::What::Line) return {.failure = "ended with " + worker.end().describe()};
    WorkerMessage message = parse_worker_message(heard.line);
    if (message.draft) {
      settings.on_finding(*message.draft);
    } else if (!message.is_progress) {
      return {std::move(message.result)};
    } else if (settings.on_progress) {
      settings.on_progress(*message.result);
    }
  }
}

}  // namespace tickcheck
