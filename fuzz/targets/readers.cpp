// The readers of files and of an engine's replies. Each must read its input, or refuse it with an InputError.
#include "campaign/fuzz_finding.hpp"
#include "campaign/inputs.hpp"
#include "formats/finding_json.hpp"
#include "formats/greeting_json.hpp"
#include "formats/scenario_json.hpp"
#include "formats/trace_json.hpp"
#include "model/features.hpp"
#include "model/validate.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"
#include "targets/dictionary.hpp"
#include "targets/imports.hpp"
#include "targets/targets.hpp"

namespace tickcheck::fuzz {
namespace {

using Read = void (*)(std::string_view bytes);

// All that guides a fuzzer in which the readers report no coverage. A message may quote the input, so there is a bound.
std::uint64_t trait_of_refusal(std::string_view message) {
  message = message.substr(0, message.find('"'));
  std::string letters(message.substr(message.rfind(':') + 1));
  std::erase_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; });
  return fnv1a<std::uint64_t>(letters) % 512;
}

class ReaderTarget final : public Target {
 public:
  ReaderTarget(Read read, std::vector<std::string> examples, std::string_view more_words)
      : read_(read), examples_(std::move(examples)), more_words_(more_words) {}

  std::vector<std::string> examples() const override { return examples_; }
  std::vector<std::string> dictionary() const override { return dictionary_of(examples_, more_words_); }

 private:
  Outcome run(std::string_view input, Guide& guide) override {
    try {
      read_(input);
      return {.status = CaseStatus::Exercised};
    } catch (const InputError& error) {
      const std::string_view message = error.what();
      expect(!message.empty() && is_utf8(message) && message.find('\x1b') == std::string_view::npos,
             "unprintable-refusal", "the reader's error is empty, or not safe to print");
      guide.note(trait_of_refusal(message));
      return {.status = CaseStatus::Ran};
    }
  }

  Read read_;
  std::vector<std::string> examples_;
  std::string_view more_words_;
};

// The reader must accept each of the examples. `more_words` are those that it knows and they lack.
TargetEntry reader(const std::string& name, Read read, const std::vector<std::string>& examples,
                   std::string_view more_words = "") {
  return {name + std::string(reader_suffix), 1,
          [=](const TestSubject&) { return std::make_unique<ReaderTarget>(read, examples, more_words); }};
}

// What is read can be written, and read back as the same.
template <auto parse, auto format>
void read_and_rewrite(std::string_view bytes) {
  const std::string written = format(parse(decode_text(std::string(bytes), "input"), "input"));
  try {
    expect(format(parse(written, "output")) == written, "round-trip", "what was read changes when written and read");
  } catch (const InputError& error) {
    throw Failure("round-trip", std::string("what was read and written cannot be read again: ") + error.what());
  }
}

void read_scenario(std::string_view bytes) {
  read_and_rewrite<parse_scenario, format_scenario>(bytes);
  expect(is_valid(parse_scenario(decode_text(std::string(bytes), "input"), "input")), "invalid-scenario",
         "the reader let an invalid scenario through");
}

// An engine's reply is not decoded first.
void read_reply(std::string_view bytes) {
  if (!parse_reply(bytes, "input").error) read_and_rewrite<parse_trace, format_trace>(bytes);
}

void read_seeds(std::string_view bytes) { read_and_rewrite<parse_seeds, format_seeds>(bytes); }

constexpr std::string_view tiled_words =
    "base64 csv gzip zlib zstd chunk chunks infinite group imagelayer objectgroup tilelayer ellipse capsule point "
    "polygon "
    "polyline text template rotation gid offsetx offsety tileoffset objectalignment tilerendersize fillmode top bottom "
    "left right collides collision solid";
constexpr std::string_view capture_words =
    "Application ProcessID SwapChainAddress FrameType Repeated MsBetweenPresents MsBetweenAppStart frametime deltatime "
    "dt "
    "fps elapsed ms us ns seconds NA";

constexpr const char* example_scenario = R"({"format": 1, "tick_hz": 50, "max_frame_ms": 100, "gravity": [0, 980],
"bodies": [{"id": 1, "kind": "static", "box": [9, -5, 1, 10], "one_way": true, "sensor": false, "layer": 2, "mask": 3},
{"id": 2, "box": [0, 0, 4, 4], "velocity": [2e3, 0], "mass": 2, "hp": 5, "damage": 1, "restitution": 0.5,
"friction": 1, "drag": 1, "time_rate": 2, "ai": {"target": 1, "sight": 9, "reach": 2, "speed": 5}}],
"inputs": [{"tick": 3, "id": 2, "impulse": [0, -3]}, {"frame": 1, "id": 2, "kill": true},
{"tick": 1, "id": 2, "teleport": [1, 1]}, {"tick": 2, "spawn": {"id": 3, "box": [0, 9, 1, 1]}}],
"frames_ms": [33, 8], "time_scales": [{"frame": 2, "scale": 0.5}]})";

constexpr const char* example_rewind = R"({"bodies": [], "ticks": 4, "rewinds": [{"after_tick": 3, "to_tick": 1}]})";

constexpr const char* example_trace = R"({"ticks": [{"tick": 1, "bodies": [{"id": 2, "position": [3.5, NaN],
"velocity": [null, "Infinity"], "hp": 1, "state": "id\u006ce\n", "animation": "\ud83d\ude00"}],
"events": [{"type": "update", "id": 2, "other": 1, "system": "ai"}]}],
"frames": [{"steps": 1, "alpha": 0.98, "render": [{"id": 2, "position": [3, 0]}]}]})";

Greeting example_greeting() {
  return {.name = "game",
          .version = "1",
          .features = all_features(),
          .limits = {5000, 1, 1, 1e4, 1},
          .fixed = {60, 250, Vec2{0, 980}},
          .clock = ClockKind::Smoothed};
}

FuzzFinding example_finding() {
  return {.finding = {.property = "no-tunneling",
                      .violation = {"crossed-wall", "body 2 crossed wall 1", 1, {2, 1}, 3, "px"},
                      .engine = example_greeting(),
                      .options = {{"collision", "swept"}},
                      .scenarios = {parse_scenario(example_rewind, "example")},
                      .traces = {parse_trace(example_trace, "example")}},
          .target = "worlds",
          .input = "a\n\xff",
          .report = "a report"};
}

}  // namespace

std::vector<TargetEntry> reader_targets() {
  return {
      reader("scenario", read_scenario, {example_scenario, example_rewind},
             "dynamic kinematic expect position absent event steps alpha render within"),
      reader("finding", read_and_rewrite<parse_fuzz_finding, format_fuzz_finding>,
             {format_fuzz_finding(example_finding()), format_finding(example_finding().finding)}),
      reader("trace", read_reply, {example_trace, R"({"error": "no"})"},
             "contact damage enter exit died crushed step_ms"),
      reader("greeting", read_and_rewrite<parse_greeting, format_greeting_line>,
             {format_greeting_line(example_greeting())}),
      reader("tmx", import_tiled, tmx_examples(), tiled_words),
      reader("tiled-json", import_tiled, tiled_json_examples(), tiled_words),
      reader(
          "ldtk", import_ldtk, ldtk_examples(),
          "AutoLayer Entities IntGrid Tiles autoLayerTiles gridTiles worlds externalRelPath __pxTotalOffsetX __pivot"),
      reader("capture", import_capture, capture_table_examples(), capture_words),
      reader("capframex", import_capture, capframex_examples(), capture_words),
      reader("seeds", read_seeds, {format_seeds({"a b", "%\n"})}),
  };
}

}  // namespace tickcheck::fuzz
