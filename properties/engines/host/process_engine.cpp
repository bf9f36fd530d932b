#include "engines/host/process_engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "formats/finding_json.hpp"
#include "formats/greeting_json.hpp"
#include "formats/scenario_json.hpp"
#include "formats/trace_json.hpp"
#include "model/edit.hpp"
#include "model/validate.hpp"
#include "support/conversation.hpp"
#include "support/json_writer.hpp"
#include "support/suggest.hpp"

namespace tickcheck {
namespace {

using What = Heard::What;

// For a program to finish by itself, once its input has ended.
constexpr double exit_grace_s = 0.5;
constexpr std::size_t most_greeting_bytes = 1 << 20;
constexpr std::size_t longest_error_reply = 4000;
constexpr std::string_view flush_advice = "end each line with a line break, and flush the output after it";

std::size_t most_answer_bytes(const Scenario& scenario) {
  constexpr double bytes_per_state = 300;
  const double states = (count_movers(scenario) + 1.0) * (expected_steps(scenario) + duration(scenario));
  return usual_line_bytes + static_cast<std::size_t>(bytes_per_state * std::min(states, 2 * valid::max_work));
}

std::string options_json(const Options& options) {
  std::string text = JsonWriter(JsonLayout::Inline).value(options).finish();
  text.pop_back();
  return text;
}

class JsonLinesEngine final : public ProcessEngine {
 public:
  explicit JsonLinesEngine(ProcessSettings settings) : settings_(std::move(settings)) {}

  ~JsonLinesEngine() override {
    if (program_) close_and_listen(exit_grace_s);
  }

  Greeting greeting() const override {
    if (!greeting_) start();
    return *greeting_;
  }

  std::vector<std::string> greeting_slips() const override {
    if (!greeting_) start();
    return slips_in_greeting(greeting_line_);
  }

  Options options() const override { return settings_.options; }
  void set_timeout(double timeout_s) override { settings_.timeout_s = timeout_s; }
  void set_start_timeout(double timeout_s) override { settings_.start_timeout_s = timeout_s; }
  const std::vector<double>& last_step_ms() const override { return step_ms_; }
  std::string log() const override { return program_ ? program_->log().last_lines() : ""; }

  Trace run(const Scenario& scenario) override {
    step_ms_.clear();
    Heard heard = ask(scenario);
    if (heard.what == What::Ended && has_answered_ && program_->end().is_clean()) heard = ask_after_quitting(scenario);
    switch (heard.what) {
      case What::Line: return read_answer(heard.line);
      case What::Ended: fail(EngineFault::Cause::Crash, "it ended with " + program_->end().describe());
      case What::Silence: blame_silence(scenario);
      default: give_up_on_flood(heard.what);
    }
  }

 private:
  void start() const {
    program_.emplace(run_shell(settings_.command, {"TICKCHECK_OPTIONS=" + options_json(settings_.options)}));
    has_answered_ = false;
    greeting_line_ = hear_greeting();
    const Greeting said = read_line(greeting_line_, "greeting", parse_greeting);
    if (greeting_ && said != *greeting_) give_up("gave another greeting when it was started again");
    greeting_ = said;
  }

  std::string hear_greeting() const {
    const double timeout_s = settings_.start_timeout_s;
    Heard heard = program_->listen(timeout_s, most_greeting_bytes);
    if (heard.what == What::Line) return std::move(heard.line);
    if (heard.what == What::Ended) give_up(fmt::format("ended with {} before it greeted", program_->end().describe()));
    if (heard.what != What::Silence) give_up_on_flood(heard.what);
    if (close_and_listen(exit_grace_s)) give_up(fmt::format("greeted only once its input had ended: {}", flush_advice));
    give_up(
        fmt::format("did not greet within {} s. It must speak first, with a line that begins with `{{`. "
                    "If it is slow to start, raise --start-timeout",
                    timeout_s));
  }

  Heard ask(const Scenario& scenario, bool is_last = false) {
    if (!program_) start();
    if (program_->has_spoken()) give_up("printed a line that begins with `{`, but answers no scenario");
    log_before_ = has_answered_ ? program_->log().total_bytes() : 0;
    program_->say(format_scenario_line(scenario, *greeting_));
    if (is_last) program_->say_no_more();
    return program_->listen(settings_.timeout_s, most_answer_bytes(scenario));
  }

  // A program that stops after some answers has nothing against this scenario, so a finding would not replay.
  Heard ask_after_quitting(const Scenario& scenario) {
    program_.reset();
    Heard heard = ask(scenario);
    if (heard.what == What::Line) give_up("ended after an answer. It must go on answering until its input ends");
    return heard;
  }

  // Ends the program's input, and tells whether that brought out a line.
  bool close_and_listen(double timeout_s) const {
    program_->say_no_more();
    return program_->listen(timeout_s).what == What::Line;
  }

  // Without this, a missing flush would be shrunk as a hang, at a whole timeout for each try.
  [[noreturn]] void blame_silence(const Scenario& scenario) {
    if (!std::exchange(flush_is_settled_, true) && close_and_listen(exit_grace_s)) {
      program_.reset();
      if (ask(scenario, true).what == What::Line) {
        give_up(fmt::format("answers only once its input has ended: read a line at a time, {}", flush_advice));
      }
    }
    fail(EngineFault::Cause::Hang, fmt::format("no answer within {} s", settings_.timeout_s));
  }

  Trace read_answer(std::string_view line) {
    EngineReply reply = read_line(line, "answer", parse_reply);
    has_answered_ = flush_is_settled_ = true;
    if (reply.error) throw EngineFault(EngineFault::Cause::Error, reply.error->substr(0, longest_error_reply));
    step_ms_ = std::move(reply.step_ms);
    return std::move(reply.trace);
  }

  template <typename Value>
  Value read_line(std::string_view line, const char* what, Value (*parse)(std::string_view, std::string_view)) const {
    line = line.substr(0, line.find_last_not_of("\r\n") + 1);
    try {
      return parse(line, what);
    } catch (const InputError& error) {
      give_up(fmt::format("broke the protocol: {}\nthe line: {}", error.what(), in_quotes(line)));
    }
  }

  // Ends the program, and gives the message with what the program last printed.
  std::string stop(std::string_view message, std::size_t log_since) const {
    program_->end();
    std::string text = with_log(message, program_->log().last_lines(log_since));
    program_.reset();
    return text;
  }

  [[noreturn]] void fail(EngineFault::Cause cause, std::string_view how) {
    throw EngineFault(cause, stop(how, log_before_));
  }

  [[noreturn]] void give_up(std::string_view why) const {
    throw EngineUnusable(stop(fmt::format("the engine `{}` {}", settings_.command, why), 0));
  }

  [[noreturn]] void give_up_on_flood(What what) const {
    give_up(what == What::LongLine ? "floods its output: a line that has no end was cut off"
                                   : "floods its log, and was cut off");
  }

  ProcessSettings settings_;
  std::vector<double> step_ms_;
  std::size_t log_before_ = 0;
  bool flush_is_settled_ = false;
  // Asking for the greeting starts the program.
  mutable std::optional<Conversation> program_;
  mutable std::optional<Greeting> greeting_;
  mutable std::string greeting_line_;
  mutable bool has_answered_ = false;  // since it was last started
};

}  // namespace

std::unique_ptr<ProcessEngine> make_process_engine(ProcessSettings settings) {
  return std::make_unique<JsonLinesEngine>(std::move(settings));
}

}  // namespace tickcheck
