#include "engines/host/game_process.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "engines/host/protocol_process.hpp"
#include "formats/play/protocol_json.hpp"
#include "support/stopwatch.hpp"

namespace tickcheck::play {
namespace {

std::size_t most_answer_bytes(const Play& play) {
  constexpr std::size_t bytes_a_tick = 20'000;
  return std::min(usual_line_bytes + bytes_a_tick * (ticks_of(play.hold) - play.from), std::size_t{1} << 30);
}

// How long a quick run waits. A search may run into one hang many times, and cannot spend a whole timeout on each.
class Patience {
 public:
  double seconds_for(const Play& play, bool is_first) const {
    if (!first_answer_s_ || all_work_ == 0) return std::numeric_limits<double>::infinity();
    return least_s_ + 5 * slowest_s_a_tick_ * work_of(play) + (is_first ? 2 * *first_answer_s_ : 0);
  }

  // A game that is slow but steady must not be said to hang on a long play.
  double least_timeout_s(const Play& play) const {
    return all_work_ > 0 ? 4 * work_of(play) * all_seconds_ / all_work_ : 0;
  }

  void note_answer(const Play& play, bool is_first, double seconds) {
    // The game was only slow with a play that was given up.
    if (given_up_ == play.hold) least_s_ = std::max(1.5 * least_s_, 2 * seconds);
    given_up_.clear();
    if (is_first) {
      first_answer_s_ = std::max(first_answer_s_.value_or(0) * forgetting, seconds);
    } else {
      all_seconds_ += seconds;
      all_work_ += work_of(play);
      slowest_s_a_tick_ = std::max(slowest_s_a_tick_ * forgetting, seconds / work_of(play));
    }
  }

  void note_silence(const Play& play) { given_up_ = play.hold; }

 private:
  static constexpr double forgetting = 0.98;

  // Starting a level takes as long as some hundreds of ticks, and reporting a tick as long as a few.
  static double work_of(const Play& play) { return 300 + ticks_of(play.hold) + 2 * (ticks_of(play.hold) - play.from); }

  double all_seconds_ = 0;
  double all_work_ = 0;
  double least_s_ = 0.1;
  double slowest_s_a_tick_ = 0;
  std::optional<double> first_answer_s_;  // of a new process, which may load its assets then
  Hold given_up_;
};

class JsonLinesGame final : public GameProcess {
 public:
  explicit JsonLinesGame(ProcessSettings settings)
      : process_(std::move(settings), {"game", "request"}, [this](std::string_view line) { read_greeting(line); }) {}

  const GameGreeting& greeting() override {
    if (!greeting_) process_.start();
    return *greeting_;
  }

  void restart() override { process_.end_if_used(); }
  std::string log() const override { return process_.log(); }

  std::vector<std::string> slips() override {
    greeting();
    return slips_;
  }

  PlayTrace run(const Play& play, Effort effort) override {
    process_.start();
    const bool is_first = !process_.has_answered();
    const double whole_s = std::max(process_.settings.timeout_s, std::floor(patience_.least_timeout_s(play)));
    const double timeout_s =
        effort == Effort::Quick ? std::min(patience_.seconds_for(play, is_first), whole_s) : whole_s;
    const Stopwatch stopwatch;
    Answer answer;
    try {
      process_.ask(format_request_line(play, greeting_->buttons), timeout_s, most_answer_bytes(play),
                   [&](std::string_view line) {
                     patience_.note_answer(play, is_first, stopwatch.seconds());
                     answer = read_answer_line(line, play);
                   });
    } catch (const EngineFault& fault) {
      // A slow game on a busy machine may miss even the whole timeout once.
      const bool is_waited_out =
          effort == Effort::Proof || (timeout_s == whole_s && whole_s > 4 * patience_.least_timeout_s(play));
      if (fault.cause() != EngineFault::Cause::Hang || is_waited_out) throw;
      patience_.note_silence(play);
      throw SuspectedHang(fault.what());
    }
    if (answer.error) throw_error_answer(*answer.error);
    return std::move(answer.trace);
  }

 private:
  void read_greeting(std::string_view line) {
    const GameGreeting said = parse_game_greeting(line, "greeting", greeting_ ? nullptr : &slips_);
    if (greeting_ && said != *greeting_) process_.give_up("gave another greeting when it was started again");
    if (!greeting_) greeting_ = said;
  }

  // Looking for slips is slow, so only the first answers are searched.
  Answer read_answer_line(std::string_view line, const Play& play) {
    constexpr int answers_searched = 32;
    if (answers_ >= answers_searched) return parse_answer(line, "answer", play);
    ++answers_;
    std::vector<std::string> slips;
    Answer answer = parse_answer(line, "answer", play, &slips);
    for (std::string& slip : slips) {
      if (std::ranges::count(slips_, slip) == 0) slips_.push_back(std::move(slip));
    }
    return answer;
  }

  ProtocolProcess process_;
  std::optional<GameGreeting> greeting_;
  std::vector<std::string> slips_;
  int answers_ = 0;
  Patience patience_;
};

}  // namespace

std::unique_ptr<GameProcess> make_game_process(ProcessSettings settings) {
  return std::make_unique<JsonLinesGame>(std::move(settings));
}

}  // namespace tickcheck::play
