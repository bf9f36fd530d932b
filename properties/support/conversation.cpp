#include "support/conversation.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cmath>

namespace tickcheck {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
// Of log, while we wait for one line. The lower figure tells a slow flood from a hang.
constexpr std::size_t most_log_bytes = std::size_t{64} << 20;
constexpr std::size_t most_log_bytes_of_a_hang = std::size_t{4} << 20;

using Chunk = std::array<char, 64 << 10>;

// Empty if there is nothing to read now. At the end of the stream, closes it.
std::string_view read_chunk(Descriptor& stream, Chunk& chunk) {
  if (!stream.is_open()) return {};
  const ssize_t length = ::read(stream.number(), chunk.data(), chunk.size());
  if (length == 0 || (length < 0 && errno != EAGAIN && errno != EINTR)) stream.close();
  return {chunk.data(), static_cast<std::size_t>(std::max<ssize_t>(length, 0))};
}

// Runs down in short spells, so that time spent suspended (Ctrl-Z, a closed lid) is not held against the engine.
class Patience {
 public:
  explicit Patience(double seconds) : left_s_(seconds) {}

  bool is_spent() const { return left_s_ <= 0; }
  int next_wait_ms() const { return static_cast<int>(std::ceil(std::min(left_s_, spell_s) * 1000)); }

  void count_time() {
    const Clock::time_point before = std::exchange(last_, Clock::now());
    left_s_ -= std::min(std::chrono::duration<double>(last_ - before).count(), 2 * spell_s);
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr double spell_s = 0.1;

  double left_s_;
  Clock::time_point last_ = Clock::now();
};

}  // namespace

void Conversation::say(std::string line) {
  unsent_ = std::move(line);
  sent_ = 0;
}

Heard Conversation::listen(double timeout_s, std::size_t most_line_bytes) {
  const std::size_t log_before = log_.total_bytes();
  for (Patience patience(timeout_s); lines_.empty(); patience.count_time()) {
    const std::size_t logged = log_.total_bytes() - log_before;
    if (ended_) return {Heard::What::Ended};
    if (partial_.size() > most_line_bytes) return {Heard::What::LongLine};
    if (logged > (patience.is_spent() ? most_log_bytes_of_a_hang : most_log_bytes)) return {Heard::What::LongLog};
    if (patience.is_spent()) return {Heard::What::Silence};
    write_some();
    exchange(patience.next_wait_ms());
  }
  Heard heard{Heard::What::Line, std::move(lines_.front())};
  lines_.pop_front();
  return heard;
}

bool Conversation::has_spoken() {
  if (lines_.empty()) read_output();
  return !lines_.empty() || kind_ == LineKind::Answer;
}

Ending Conversation::end() {
  const Ending ending = child_.end();
  if (!std::exchange(ended_, true)) take_last_words();
  return ending;
}

void Conversation::exchange(int wait_ms) {
  std::array<pollfd, 4> watched = {{{child_.errors.number(), POLLIN, 0},
                                    {child_.output.number(), POLLIN, 0},
                                    {child_.ending_descriptor(), POLLIN, 0},
                                    {sent_ < unsent_.size() ? child_.input.number() : -1, POLLOUT, 0}}};
  if (::poll(watched.data(), watched.size(), wait_ms) <= 0) return;
  if (watched[0].revents != 0) read_errors();
  if (watched[1].revents != 0) read_output();
  if (watched[2].revents != 0) end();
}

void Conversation::write_some() {
  if (sent_ < unsent_.size()) {
    sent_ += std::max<ssize_t>(::write(child_.input.number(), unsent_.data() + sent_, unsent_.size() - sent_), 0);
  }
  if (closing_ && sent_ == unsent_.size()) child_.input.close();
}

bool Conversation::read_output() {
  Chunk chunk;
  const std::string_view bytes = read_chunk(child_.output, chunk);
  for (std::string_view rest = bytes; !rest.empty();) {
    const std::string_view piece = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
    take_piece(piece);
    rest.remove_prefix(piece.size());
  }
  return !bytes.empty();
}

bool Conversation::read_errors() {
  Chunk chunk;
  const std::string_view bytes = read_chunk(child_.errors, chunk);
  log_.append(bytes);
  return !bytes.empty();
}

// A piece is all or part of one line.
void Conversation::take_piece(std::string_view piece) {
  partial_ += piece;
  if (kind_ == LineKind::Unknown) {
    if (utf8_mark.starts_with(partial_)) return;
    if (partial_.starts_with(utf8_mark)) partial_.erase(0, utf8_mark.size());
    kind_ = partial_.starts_with('{') ? LineKind::Answer : LineKind::Log;
  }
  if (kind_ == LineKind::Log) {
    log_.append(partial_);
    partial_.clear();
  }
  if (!piece.ends_with('\n')) return;
  if (kind_ == LineKind::Answer) lines_.push_back(std::exchange(partial_, {}));
  kind_ = LineKind::Unknown;
}

void Conversation::take_last_words() {
  // More than a pipe holds; only a process that escaped the keeper could go on writing.
  constexpr int most_chunks = 32;
  for (int chunk = 0; chunk < most_chunks && (read_output() || read_errors()); ++chunk) {
  }
  // A line that a crash cut short is no answer.
  if (kind_ == LineKind::Answer && child_.end().is_clean()) take_piece("\n");
}

}  // namespace tickcheck
