#include "formats/capture/capture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "formats/capture/table.hpp"
#include "support/phrases.hpp"
#include "support/suggest.hpp"
#include "support/unicode.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck {
namespace capture {
namespace {

double median_of(std::vector<double> values) {
  const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

// Rounds to the nanosecond, so that 33.4 - 16.7 is exactly 16.7.
double tidied_ms(double ms) { return std::abs(ms) < 1e9 ? std::round(ms * 1e6) / 1e6 : ms; }

// Turns a stream's times, as its tool writes them, into milliseconds for each frame.
class Converter {
 public:
  Converter(const Header& header, const Table& table, const std::string& source, Capture& capture)
      : header_(header), table_(table), source_(source), capture_(capture), frames_(capture.frames_ms) {}

  void convert(Stream stream) {
    std::string column = header_.time_name.empty() ? "a column of numbers" : in_quotes(header_.time_name);
    frames_ = std::move(stream.times);
    if (stream.generated > 0) {
      capture_.notes.push_back(fmt::format("{}: left out {}", source_, counted(stream.generated, "generated frame")));
      // The time since the last present would count from a generated frame.
      if (!stream.app_times.empty()) {
        frames_ = std::move(stream.app_times);
        column = in_quotes("MsBetweenAppStart");
      }
    }
    if (!header_.frame_type) warn_of_generated_frames(stream);
    if (header_.tool == Tool::Fraps) take_differences();
    scale(header_.tool == Tool::MangoHud ? mangohud_unit_ms() : header_.unit_ms.value_or(1));
    if (header_.tool == Tool::MangoHud) warn_of_sampling();
    if (header_.tool == Tool::Other) doubt_plain_numbers();
    summarise(capture_, source_, column, stream);
  }

 private:
  // Frames are generated if the game begins far fewer than are shown.
  void warn_of_generated_frames(const Stream& stream) {
    const auto mean = [](const std::vector<double>& times) {
      return std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
    };
    const bool begins_fewer = stream.app_times.size() > 1 && mean(stream.app_times) > 1.5 * mean(frames_);
    if (!begins_fewer && !stream.says_it_generates) return;
    capture_.warnings.push_back(fmt::format(
        "{}: it has generated frames, and no column FrameType to tell which, so the game's own frames are longer than "
        "these; capture it again with frame generation off",
        source_));
  }

  void take_differences() {
    if (frames_.size() < 2) fail("it holds no frames: FRAPS's times are a running total, so a frame takes two rows");
    std::adjacent_difference(frames_.begin(), frames_.end(), frames_.begin());
    frames_.erase(frames_.begin());
    std::ranges::transform(frames_, frames_.begin(), tidied_ms);
    if (median_of(frames_) > 0) return;
    fail(
        "under FRAPS's header the times are a running total, but these hardly rise; if they are the times of single "
        "frames, call the column frame_ms");
  }

  void scale(double unit_ms) {
    for (double& frame : frames_) {
      if (unit_ms != 1) frame = tidied_ms(frame * unit_ms);
      if (!std::isfinite(frame)) fail("a frame time is too large for a number");
    }
  }

  // MangoHud's versions write milliseconds, microseconds or nanoseconds. Since fps times the frame time is one
  // second, that product tells which.
  double mangohud_unit_ms() const {
    if (table_.fps_times_time.empty()) fail("the unit of frametime cannot be told, since fps holds no values");
    const double units_a_second = median_of(table_.fps_times_time);
    if (units_a_second < 30) return 1000;
    return units_a_second < 3e4 ? 1 : units_a_second < 3e7 ? 1e-3 : 1e-6;
  }

  void warn_of_sampling() {
    const double covered_ms = std::accumulate(frames_.begin() + 1, frames_.end(), 0.0);
    // `elapsed` is in nanoseconds, or in microseconds in old logs. No log covers far more time than has passed.
    const double elapsed_ms = table_.elapsed_span * (table_.elapsed_span * 1e-6 < covered_ms / 10 ? 1e-3 : 1e-6);
    if (elapsed_ms <= 1.25 * covered_ms) return;
    capture_.warnings.push_back(
        fmt::format("{}: its rows cover {:.0f} of {:.0f} ms, so they are samples and not consecutive frames; set "
                    "MangoHud's log_interval=0 to log every frame",
                    source_, covered_ms, elapsed_ms));
  }

  void doubt_plain_numbers() {
    constexpr std::size_t enough_rows = 10;
    if (frames_.size() >= enough_rows && std::ranges::adjacent_find(frames_, std::greater_equal()) == frames_.end()) {
      capture_.warnings.push_back(fmt::format(
          "{}: the numbers only rise, as time stamps do, but are taken as the times of single frames", source_));
    }
    if (header_.unit_ms) return;
    // What we took for a title may be a damaged first frame time, so say that it was left out.
    if (!header_.title.empty()) {
      capture_.warnings.push_back(
          fmt::format("{}: took {}, above the first number, for a title", source_, in_quotes(header_.title)));
    }
    const double usual = median_of(frames_);
    const std::string doubt = fmt::format("the usual frame time is {}, and no unit is given", usual);
    constexpr std::string_view advice = "head the column frame_s, frame_ms, frame_us or frame_ns";
    if (usual > 0 && usual < 0.1) fail(fmt::format("{}: seconds or milliseconds? To say which, {}", doubt, advice));
    if (usual > 1000) {
      capture_.warnings.push_back(fmt::format("{}: {}; taken as milliseconds, unless you {}", source_, doubt, advice));
    }
  }

  [[noreturn]] void fail(std::string_view cause) const { throw InputError(fmt::format("{}: {}", source_, cause)); }

  const Header& header_;
  const Table& table_;
  const std::string& source_;
  Capture& capture_;
  std::vector<double>& frames_;
};

}  // namespace
}  // namespace capture

bool has_capture_header(std::string_view text) { return capture::find_header(text).has_value(); }

Capture read_capture_table(std::string_view text, const std::string& path, std::string_view process) {
  const std::string source = printable(path);
  std::optional<capture::Header> header = capture::find_header(text);
  if (!header) header = capture::find_bare_column(text, source);
  Capture result;
  capture::Table table = capture::read_table(*header, source, result);
  capture::Converter(*header, table, source, result)
      .convert(capture::choose_stream(std::move(table.streams), process, source, result));
  return result;
}

}  // namespace tickcheck
