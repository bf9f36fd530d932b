#include "campaign/fuzz_finding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "campaign/inputs.hpp"
#include "formats/finding_json.hpp"
#include "runner/advice/advice.hpp"
#include "support/conversation.hpp"
#include "support/hash.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {
namespace {

// A finding goes from process to process as one line, in which escaping may treble it.
constexpr std::size_t most_finding_bytes = usual_line_bytes / 3;

void read_percent_text(JsonReader& json, std::string& bytes) {
  const std::string_view text = json.string();
  try {
    bytes = from_percent_text(text);
  } catch (const InputError& error) {
    json.fail(error.what());
  }
}

void read_fuzz_part(JsonReader& json, FuzzFinding& found) {
  read_object(json, Author::Program,
              {required(field("target", found.target)), field<read_percent_text>("input", found.input),
               field("report", found.report), field("shrunk", found.shrunk), field("grown_from", found.grown_from),
               field("traces_left_out", found.traces_left_out)});
}

// The part of a message that is the same in every case: the letters at its start, before any quotation.
std::string gist_of(std::string_view message) {
  std::string letters(message.substr(0, message.find_first_of("\n\"")));
  std::erase_if(letters, [](unsigned char letter) { return std::isalpha(letter) == 0; });
  return letters.substr(0, 60);
}

std::string format_whole_finding(const FuzzFinding& found) {
  JsonWriter json;
  Finding advised = found.finding;
  advised.advice = advice_in(advised);
  write_finding_members(json.begin_object(JsonLayout::Lines), advised);
  json.key("fuzz").begin_object(JsonLayout::Lines).member("target", found.target).member("shrunk", found.shrunk);
  if (!found.grown_from.empty()) json.member("grown_from", found.grown_from);
  if (found.traces_left_out) json.member("traces_left_out", true);
  if (!found.input.empty()) json.member("input", to_percent_text(found.input));
  if (!found.report.empty()) json.member("report", found.report);
  return json.end().end().finish();
}

}  // namespace

bool FuzzFinding::needs_fuzzer() const { return !target.empty() && (target != worlds_target || !input.empty()); }

bool FuzzFinding::is_unjudged() const {
  return !report.empty() || (!needs_fuzzer() && !traces_left_out && finding.traces.size() < finding.scenarios.size());
}

FuzzFinding finding_of_input(std::string_view target, std::string input, Violation violation) {
  const std::optional<WorldInput> world = parse_world_input(input);
  return {.finding = {.property = world && target == worlds_target ? world->label : std::string(target),
                      .violation = std::move(violation),
                      .scenarios = {world ? world->scenario : Scenario{}}},
          .target = std::string(target),
          .input = std::move(input)};
}

std::string cause_of(const FuzzFinding& found) {
  const Violation& violation = found.finding.violation;
  const std::string& kind = violation.kind;
  std::string cause = found.is_unjudged() ? kind : found.finding.property + "-" + kind;
  if (kind == "engine-error" || kind == "exception") cause += "-" + fingerprint(gist_of(violation.message));
  return cause;
}

FuzzFinding parse_fuzz_finding(std::string_view text, std::string_view source) {
  FuzzFinding found{.finding = parse_finding(text, source)};
  read_document(text, source,
                [&](JsonReader& json) { read_object(json, Author::Program, {field<read_fuzz_part>("fuzz", found)}); });
  return found;
}

std::string format_fuzz_finding(const FuzzFinding& found) {
  std::string text = format_whole_finding(found);
  if (text.size() <= most_finding_bytes) return text;
  FuzzFinding lighter = found;
  lighter.traces_left_out = !found.is_unjudged();
  lighter.finding.traces.clear();
  return format_whole_finding(lighter);
}

std::string fingerprint(std::string_view text) {
  const auto hash = fnv1a<std::uint64_t>(text);
  return fmt::format("{:08x}", static_cast<std::uint32_t>(hash ^ hash >> 32));
}

}  // namespace tickcheck
