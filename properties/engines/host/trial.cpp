#include "engines/host/trial.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdio>
#include <new>

#include "engines/host/message.hpp"
#include "model/names.hpp"
#include "support/conversation.hpp"

namespace tickcheck {
namespace {

constexpr double progress_every_s = 0.05;

// A count that both processes see. It rises as the engine is entered and as it is left, so it is odd in between.
class Pulse {
 public:
  Pulse() {
    void* memory = ::mmap(nullptr, sizeof(Count), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    count_ = new (memory) Count(0);
  }
  Pulse(const Pulse&) = delete;
  Pulse& operator=(const Pulse&) = delete;
  ~Pulse() { ::munmap(count_, sizeof(Count)); }

  std::uint64_t count() const { return count_->load(std::memory_order_relaxed); }

  template <typename Work>
  auto around(const Work& work) {
    const auto beat = [](Count* count) { count->fetch_add(1, std::memory_order_relaxed); };
    beat(count_);
    const std::unique_ptr<Count, decltype(beat)> beats_on_leaving(count_, beat);
    return work();
  }

 private:
  using Count = std::atomic<std::uint64_t>;

  Count* count_;
};

class PulsingEngine final : public Engine {
 public:
  PulsingEngine(const EngineMaker& make, Pulse& pulse) : engine_(pulse.around(make)), pulse_(pulse) {}

  Greeting greeting() const override { return engine_->greeting(); }
  Options options() const override { return engine_->options(); }
  Trace run(const Scenario& scenario) override {
    return pulse_.around([&] { return engine_->run(scenario); });
  }

 private:
  std::unique_ptr<Engine> engine_;
  Pulse& pulse_;
};

int check_as_worker(const Property& property, const EngineMaker& make, CheckSettings settings, Pulse& pulse) {
  const WorkerOutbox outbox;
  std::optional<PulsingEngine> engine;
  double next_progress_s = 0;
  settings.on_progress = [&](const CheckResult& so_far) {
    if (so_far.seconds < next_progress_s) return;
    next_progress_s = so_far.seconds + progress_every_s;
    outbox.send({.result = so_far, .is_progress = true});
  };
  outbox.send_outcome([&] { return WorkerMessage{.result = check(property, engine.emplace(make, pulse), settings)}; });
  return 0;
}

// The next thing that the worker says or does. Silence means that one run has taken too long.
Heard watch(Conversation& worker, const Pulse& pulse, double timeout_s) {
  const double spell_s = std::min(timeout_s / 4, 0.25);
  for (double stuck_s = 0; stuck_s < timeout_s;) {
    const std::uint64_t before = pulse.count();
    Heard heard = worker.listen(spell_s, SIZE_MAX);
    if (heard.what != Heard::What::Silence) return heard;
    stuck_s = before % 2 == 1 && pulse.count() == before ? stuck_s + spell_s : 0;
  }
  return {Heard::What::Silence};
}

}  // namespace

TrialOutcome try_check_in_fork(const Property& property, const EngineMaker& make, const CheckSettings& settings,
                               double timeout_s) {
  Pulse pulse;
  std::fflush(nullptr);  // or the copy would print what we have buffered
  Conversation worker([&] { return check_as_worker(property, make, settings, pulse); }, ErrorStream::Shared);
  while (true) {
    const Heard heard = watch(worker, pulse, timeout_s);
    if (heard.what == Heard::What::Silence) return {.mishap = fmt::format("hung for {} s", timeout_s)};
    if (heard.what != Heard::What::Line) return {.mishap = "ended with " + worker.end().describe()};
    WorkerMessage message = parse_worker_message(heard.line);
    if (!message.is_progress) return {std::move(message.result)};
    if (settings.on_progress) settings.on_progress(*message.result);
  }
}

}  // namespace tickcheck
