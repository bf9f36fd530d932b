#include <fmt/core.h>

#include "app/compare/envelope.hpp"
#include "formats/finding_json.hpp"
#include "report/terminal.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"
#include "support/table.hpp"
#include "support/unicode.hpp"

namespace tickcheck {
namespace {

std::string_view barrier_name(SpeedBarrier barrier) {
  if (barrier == SpeedBarrier::Tunneling) return "tunneling";
  return barrier == SpeedBarrier::EngineLimits ? "limits" : "search";
}

void write_bound(JsonWriter& json, const SpeedBound& bound) {
  json.member("max_speed", bound.speed).member("stopped_by", barrier_name(bound.barrier));
  json.member("message", bound.message);
}

std::string bound_text(const SpeedBound& bound) {
  if (bound.barrier != SpeedBarrier::Tunneling) return fmt::format("{:.0f}+", bound.speed);
  return bound.speed > 0 ? fmt::format("{:.0f} ", bound.speed) : "none ";
}

std::string what_lies_beyond(const SpeedBound& bound) {
  if (bound.barrier == SpeedBarrier::Tunneling) return bound.message;
  return bound.barrier == SpeedBarrier::EngineLimits ? "outside the engine's limits" : "not tried";
}

}  // namespace

std::string format_envelope_text(const Envelope& envelope) {
  Table table({{"wall (px)", Align::Right},
               {"not crossed (px/s)", Align::Right},
               {"sinks by (px)", Align::Right},
               {"within tolerance (px/s)", Align::Right},
               {"the first crossing"}});
  for (const EnvelopeRow& row : envelope.rows) {
    table.add_row({fmt::format("{}", row.thickness), bound_text(row.uncrossed), fmt::format("{:.2f}", row.deepest),
                   bound_text(row.safe), what_lies_beyond(row.uncrossed)});
  }
  return fmt::format(
      "{}: a body of {} px flies straight at a wall, at {} Hz, {} times for each speed.\n\n{}\n"
      "not crossed: the highest speed at which no body ended up past the middle of the wall. A + means that none did\n"
      "at any speed tried.\n"
      "sinks by: the deepest that a body was in the wall after a tick, up to that speed.\n"
      "within tolerance: the highest speed at which it sank by no more than the {} px that the engine declares. That\n"
      "depends on the declared figure, so do not compare engines by it.\n",
      printable(describe_engine(envelope.engine.name, envelope.options)), envelope.body_size, envelope.tick_hz,
      envelope_shots, table.text(), envelope.engine.tolerance);
}

std::string format_envelope_json(const Envelope& envelope) {
  JsonWriter json;
  json.begin_object(JsonLayout::Lines).member("format", format_version).member("engine", envelope.engine.name);
  json.member("options", envelope.options).member("tick_hz", envelope.tick_hz).member("size", envelope.body_size);
  json.key("walls").begin_array(JsonLayout::Lines);
  for (const EnvelopeRow& row : envelope.rows) {
    write_bound(json.begin_object().member("thickness", row.thickness), row.safe);
    write_bound(json.key("not_crossed").begin_object(), row.uncrossed);
    json.member("deepest_sinking", row.deepest).end().end();
  }
  return json.end().end().finish();
}

}  // namespace tickcheck
