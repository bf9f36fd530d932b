#include <fmt/core.h>

#include <cmath>

#include "formats/capture/streams.hpp"
#include "model/validate.hpp"
#include "support/json_fields.hpp"
#include "support/unicode.hpp"

namespace tickcheck {
namespace capture {
namespace {

struct Session {
  Stream stream;
  std::size_t runs = 0;
};

void read_presents(JsonReader& json, Stream& stream) {
  for (json.begin_array(); json.next_item();) {
    if (stream.times.size() == valid::max_frames) refuse_long_list(json, valid::max_frames);
    if (json.take_null()) {
      ++stream.without_value;
    } else if (!std::isfinite(stream.times.emplace_back(json.number()))) {
      json.fail("a frame time must be finite");
    }
  }
}

void read_capture_data(JsonReader& json, Stream& stream) {
  read_object(json, Author::Program, {field<read_presents>("MsBetweenPresents", stream)});
}

void read_runs(JsonReader& json, Session& session) {
  for (json.begin_array(); json.next_item(); ++session.runs) {
    read_object(json, Author::Program, {field<read_capture_data>("CaptureData", session.stream)});
  }
}

void read_info(JsonReader& json, Stream& stream) {
  read_object(json, Author::Program, {field("ProcessName", stream.application)});
}

}  // namespace
}  // namespace capture

Capture read_capframex_json(std::string_view text, const std::string& path, std::string_view process) {
  capture::Session session;
  JsonReader json(text, path);
  read_object(
      json, Author::Program,
      {field<capture::read_info>("Info", session.stream), required(field<capture::read_runs>("Runs", session))});
  json.finish();
  const std::string source = printable(path);
  Capture result;
  std::vector<capture::Stream> streams;
  streams.push_back(std::move(session.stream));
  capture::Stream stream = capture::choose_stream(std::move(streams), process, source, result);
  result.frames_ms = std::move(stream.times);
  if (session.runs > 1) result.notes.push_back(fmt::format("{}: its {} runs follow each other", source, session.runs));
  capture::summarise(result, source, R"("MsBetweenPresents")", stream);
  return result;
}

}  // namespace tickcheck
