// The life of a program that speaks JSON Lines, be it an engine or a game: it greets, and then answers one line with
// one.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "engines/host/process_engine.hpp"
#include "support/conversation.hpp"

namespace tickcheck {

// The program starts when it is first needed, and again after a crash or a hang. Any call may throw EngineUnusable.
class ProtocolProcess {
 public:
  // For messages: such as "engine" and "scenario".
  struct Words {
    std::string_view program;
    std::string_view request;
  };
  // Gets a line without its line break. An InputError from it is a break of the protocol.
  using LineReader = std::function<void(std::string_view line)>;

  // `read_greeting` is called each time that the program starts.
  ProtocolProcess(ProcessSettings process_settings, Words words, LineReader read_greeting);
  ProtocolProcess(const ProtocolProcess&) = delete;
  ProtocolProcess& operator=(const ProtocolProcess&) = delete;
  ~ProtocolProcess();

  ProcessSettings settings;

  // Does nothing if it runs already.
  void start();
  // Ends the program if it has been asked anything, so that the next request starts a new one.
  void end_if_used();
  bool has_answered() const { return program_ && has_answered_; }

  // Throws EngineFault for a crash or a hang.
  void ask(const std::string& request, double timeout_s, std::size_t most_answer_bytes, const LineReader& read_answer);

  // The last lines that the running program has printed, other than answers.
  std::string log() const { return program_ ? program_->log().last_lines() : ""; }
  [[noreturn]] void give_up(std::string_view why);

 private:
  struct Question {
    const std::string& line;
    double timeout_s;
    std::size_t most_answer_bytes;
  };

  std::string hear_greeting();
  Heard put(const Question& question, bool is_last = false);
  Heard put_after_quitting(const Question& question);
  bool close_and_listen();
  [[noreturn]] void blame_silence(const Question& question);
  void read_line(std::string_view line, const LineReader& read);
  std::string stop(std::string_view message, std::size_t log_since);
  [[noreturn]] void give_up_on_flood(Heard::What what);

  Words words_;
  LineReader read_greeting_;
  std::optional<Conversation> program_;
  std::size_t log_before_ = 0;
  bool flush_is_settled_ = false;
  bool has_answered_ = false;  // since it was last started
};

// For an answer that is {"error": TEXT}.
[[noreturn]] void throw_error_answer(const std::string& text);

}  // namespace tickcheck
