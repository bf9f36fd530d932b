#include "support/conversation.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <vector>

namespace tickcheck {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
// How much a child may log while we wait for one answer. One that times out after logging more than the lower figure
// is said to flood its log, and not to hang.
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

}  // namespace

void Conversation::say(std::string line) {
  unsent_ = std::move(line);
  sent_ = 0;
  write_some();
}

void Conversation::say_no_more() {
  closing_ = true;
  write_some();
}

void Conversation::expect(double timeout_s, std::size_t most_line_bytes) {
  left_s_ = timeout_s;
  since_counted_ = {};
  most_line_bytes_ = most_line_bytes;
  log_before_ = log_.total_bytes();
}

std::optional<Heard> Conversation::heard() {
  if (std::optional<std::string> line = take_answer()) return Heard{Heard::What::Line, std::move(*line)};
  // A longer gap means that we were suspended (Ctrl-Z, a closed lid) or busy, which is not held against the child.
  left_s_ -= std::min(std::exchange(since_counted_, {}).seconds(), 2 * longest_wait_s);
  const bool is_late = left_s_ <= 0;
  const std::size_t logged = log_.total_bytes() - log_before_;
  if (ended_) return Heard{Heard::What::Ended};
  if (partial_.size() > most_line_bytes_) return Heard{Heard::What::LongLine};
  if (logged > (is_late ? most_log_bytes_of_a_hang : most_log_bytes)) return Heard{Heard::What::LongLog};
  if (is_late) return Heard{Heard::What::Silence};
  return std::nullopt;
}

Heard Conversation::listen(double timeout_s, std::size_t most_line_bytes) {
  for (expect(timeout_s, most_line_bytes);; wait(std::min(left_s_, longest_wait_s))) {
    if (std::optional<Heard> outcome = heard()) return std::move(*outcome);
  }
}

void Conversation::wait_for_any(std::span<Conversation* const> conversations, double seconds) {
  std::vector<pollfd> watched;
  for (const Conversation* each : conversations) {
    const Child& child = each->child_;
    watched.insert(watched.end(), {{child.errors.number(), POLLIN, 0},
                                   {child.output.number(), POLLIN, 0},
                                   {each->sent_ < each->unsent_.size() ? child.input.number() : -1, POLLOUT, 0},
                                   {child.ending_descriptor(), POLLIN, 0}});
  }
  if (::poll(watched.data(), watched.size(), static_cast<int>(std::ceil(seconds * 1000))) <= 0) return;
  auto next = watched.begin();
  const auto next_is_ready = [&] { return next++->revents != 0; };
  for (Conversation* each : conversations) {
    if (next_is_ready()) each->read_errors();
    if (next_is_ready()) each->read_output();
    if (next_is_ready()) each->write_some();
    if (next_is_ready()) each->end();
  }
}

void Conversation::wait(double seconds) { wait_for_any(std::array{this}, seconds); }

bool Conversation::is_running() {
  wait(0);
  return !ended_;
}

bool Conversation::has_spoken() {
  if (answers_.empty()) read_output();
  return !answers_.empty() || kind_ == LineKind::Answer;
}

std::optional<std::string> Conversation::take_answer() {
  if (answers_.empty()) return std::nullopt;
  std::string line = std::move(answers_.front());
  answers_.pop_front();
  return line;
}

bool Conversation::finish_within(double age_s) {
  while (is_running() && seconds() < age_s) wait();
  const bool by_itself = ended_;
  end();
  return by_itself;
}

Ending Conversation::end() {
  const Ending ending = child_.end();
  if (std::exchange(ended_, true)) return ending;
  // More than a pipe holds; only a process that escaped the reaper could go on writing.
  constexpr int most_chunks = 32;
  for (int chunk = 0; chunk < most_chunks && (read_output() || read_errors()); ++chunk) {
  }
  // The last answer may lack its line break, unless a crash cut it short.
  if (kind_ == LineKind::Answer && ending.is_clean()) take_piece("\n");
  return ending;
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
  if (partial_.size() <= most_line_bytes_) partial_ += piece;
  if (kind_ == LineKind::Unknown) {
    if (utf8_mark.starts_with(partial_)) return;
    if (partial_.starts_with(utf8_mark)) partial_.erase(0, utf8_mark.size());
    if (partial_.size() < mark_.size() && mark_.starts_with(partial_)) return;
    kind_ = partial_.starts_with(mark_) ? LineKind::Answer : LineKind::Log;
  }
  if (kind_ == LineKind::Log) {
    log_.append(partial_);
    partial_.clear();
  }
  if (!piece.ends_with('\n')) return;
  if (kind_ == LineKind::Answer) answers_.push_back(std::exchange(partial_, {}));
  kind_ = LineKind::Unknown;
}

}  // namespace tickcheck
