#include "engines/host/protocol_process.hpp"

#include <fmt/core.h>

#include <utility>

#include "formats/finding_json.hpp"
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

std::string options_json(const Options& options) {
  std::string text = JsonWriter(JsonLayout::Inline).value(options).finish();
  text.pop_back();
  return text;
}

}  // namespace

ProtocolProcess::ProtocolProcess(ProcessSettings process_settings, Words words, LineReader read_greeting)
    : settings(std::move(process_settings)), words_(words), read_greeting_(std::move(read_greeting)) {}

ProtocolProcess::~ProtocolProcess() {
  if (program_) close_and_listen();
}

void ProtocolProcess::start() {
  if (program_) return;
  program_.emplace(run_shell(settings.command, {"TICKCHECK_OPTIONS=" + options_json(settings.options)}));
  has_answered_ = false;
  read_line(hear_greeting(), read_greeting_);
}

void ProtocolProcess::end_if_used() {
  if (has_answered_) program_.reset();
}

void ProtocolProcess::ask(const std::string& request, double timeout_s, std::size_t most_answer_bytes,
                          const LineReader& read_answer) {
  const Question question{request, timeout_s, most_answer_bytes};
  Heard heard = put(question);
  if (heard.what == What::Ended && has_answered_ && program_->end().is_clean()) heard = put_after_quitting(question);
  if (heard.what == What::Ended) {
    throw EngineFault(EngineFault::Cause::Crash, stop("it ended with " + program_->end().describe(), log_before_));
  }
  if (heard.what == What::Silence) blame_silence(question);
  if (heard.what != What::Line) give_up_on_flood(heard.what);
  read_line(heard.line, read_answer);
  has_answered_ = flush_is_settled_ = true;
}

std::string ProtocolProcess::hear_greeting() {
  const double timeout_s = settings.start_timeout_s;
  Heard heard = program_->listen(timeout_s, most_greeting_bytes);
  if (heard.what == What::Line) return std::move(heard.line);
  if (heard.what == What::Ended) give_up(fmt::format("ended with {} before it greeted", program_->end().describe()));
  if (heard.what != What::Silence) give_up_on_flood(heard.what);
  if (close_and_listen()) give_up(fmt::format("greeted only once its input had ended: {}", flush_advice));
  give_up(
      fmt::format("did not greet within {} s. It must speak first, with a line that begins with `{{`. "
                  "If it is slow to start, raise --start-timeout",
                  timeout_s));
}

Heard ProtocolProcess::put(const Question& question, bool is_last) {
  start();
  if (program_->has_spoken()) {
    give_up(fmt::format("printed a line that begins with `{{`, but answers no {}", words_.request));
  }
  log_before_ = has_answered_ ? program_->log().total_bytes() : 0;
  program_->say(question.line);
  if (is_last) program_->say_no_more();
  return program_->listen(question.timeout_s, question.most_answer_bytes);
}

// A program that stops after some answers has nothing against this request, so a finding would not replay.
Heard ProtocolProcess::put_after_quitting(const Question& question) {
  program_.reset();
  Heard heard = put(question);
  if (heard.what == What::Line) give_up("ended after an answer. It must go on answering until its input ends");
  return heard;
}

// Ends the program's input, and tells whether that brought out a line.
bool ProtocolProcess::close_and_listen() {
  program_->say_no_more();
  return program_->listen(exit_grace_s).what == What::Line;
}

// Without this, a missing flush would be shrunk as a hang, at a whole timeout for each try.
void ProtocolProcess::blame_silence(const Question& question) {
  if (!std::exchange(flush_is_settled_, true) && close_and_listen()) {
    program_.reset();
    if (put(question, true).what == What::Line) {
      give_up(fmt::format("answers only once its input has ended: read a line at a time, {}", flush_advice));
    }
  }
  throw EngineFault(EngineFault::Cause::Hang,
                    stop(fmt::format("no answer within {} s", question.timeout_s), log_before_));
}

void ProtocolProcess::read_line(std::string_view line, const LineReader& read) {
  line = line.substr(0, line.find_last_not_of("\r\n") + 1);
  try {
    read(line);
  } catch (const InputError& error) {
    give_up(fmt::format("broke the protocol: {}\nthe line: {}", error.what(), in_quotes(line)));
  }
}

// Ends the program, and gives the message with what the program last printed.
std::string ProtocolProcess::stop(std::string_view message, std::size_t log_since) {
  program_->end();
  std::string text = with_log(message, program_->log().last_lines(log_since));
  program_.reset();
  return text;
}

void ProtocolProcess::give_up(std::string_view why) {
  throw EngineUnusable(stop(fmt::format("the {} `{}` {}", words_.program, settings.command, why), 0));
}

void ProtocolProcess::give_up_on_flood(What what) {
  give_up(what == What::LongLine ? "floods its output: a line that has no end was cut off"
                                 : "floods its log, and was cut off");
}

void throw_error_answer(const std::string& text) {
  throw EngineFault(EngineFault::Cause::Error, text.substr(0, longest_error_reply));
}

}  // namespace tickcheck
