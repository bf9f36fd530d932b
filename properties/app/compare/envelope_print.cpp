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
               {"safe (px/s)", Align::Right},
               {"not crossed (px/s)", Align::Right},
               {"above the safe speed"}});
  for (const EnvelopeRow& row : envelope.rows) {
    table.add_row({fmt::format("{}", row.thickness), bound_text(row.safe), bound_text(row.uncrossed),
                   what_lies_beyond(row.safe)});
  }
  return fmt::format(
      "{}: a body of {} px flies straight at a wall, at {} Hz, {} times for each speed.\n\n{}\n"
      "safe: the highest speed at which no-tunneling held. A + means that no fault was found at any speed tried.\n"
      "not crossed: the highest at which a body may sink into the wall, but did not end up past its middle.\n",
      printable(describe_engine(envelope.engine.name, envelope.options)), envelope.body_size, envelope.tick_hz,
      envelope_shots, table.text());
}

std::string format_envelope_json(const Envelope& envelope) {
  JsonWriter json;
  json.begin_object(JsonLayout::Lines).member("format", format_version).member("engine", envelope.engine.name);
  json.member("options", envelope.options).member("tick_hz", envelope.tick_hz).member("size", envelope.body_size);
  json.key("walls").begin_array(JsonLayout::Lines);
  for (const EnvelopeRow& row : envelope.rows) {
    write_bound(json.begin_object().member("thickness", row.thickness), row.safe);
    write_bound(json.key("not_crossed").begin_object(), row.uncrossed);
    json.end().end();
  }
  return json.end().end().finish();
}

}  // namespace tickcheck
