#include "results/results_json.hpp"

#include "results/ratios.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"

namespace tickcheck::bench {
namespace {

constexpr std::size_t most_saved_items = 10'000;

// The bounds keep every ratio finite.
template <std::int64_t low>
void read_amount(JsonReader& json, double& amount) {
  amount = json.number();
  if (!(amount >= low && amount <= 1e15)) json.fail("expected a number from " + std::to_string(low) + " to 1e15");
}

void read_count(JsonReader& json, int& count) { count = static_cast<int>(json.integer(1, 1'000'000'000)); }

void read_tick_times(JsonReader& json, std::vector<double>& times) {
  for (json.begin_array(); json.next_item();) {
    if (times.size() == most_saved_items) refuse_long_list(json, most_saved_items);
    read_amount<1>(json, times.emplace_back());
  }
}

void write_measurement(JsonWriter& json, const Results& results, const Measurement& measurement) {
  json.begin_object(JsonLayout::Lines);
  json.member("family", measurement.family).member("scene", measurement.scene).member("engine", measurement.engine);
  json.member("ns_per_body_step", measurement.ns_per_body_step());
  if (const std::optional<Ratio> ratio = ratio_to_baseline(results, measurement)) {
    json.member("ratio", ratio->value).key("spread").numbers({ratio->low, ratio->high});
  }
  json.member("cut_short", measurement.is_cut_short()).member("disturbed", measurement.disturbed);
  json.member("escaped", measurement.escaped).member("worst_overlap_px", measurement.worst_overlap_px);
  json.member("bytes_per_body", measurement.bytes_per_body).member("allocations", measurement.allocations);
  if (!measurement.state_hash.empty()) json.member("state_hash", measurement.state_hash);
  json.list("notes", measurement.notes).member("plays", measurement.plays);
  json.member("first_tick", measurement.planned.first).member("last_tick", measurement.planned.last);
  json.member("body_steps", measurement.body_steps).list("tick_ns", measurement.tick_ns).end();
}

}  // namespace

// The lists find these by their argument's namespace.
static void read_json(JsonReader& json, Measurement& measurement) {
  read_object(json, Author::Program,
              {required(field("family", measurement.family)), required(field("scene", measurement.scene)),
               required(field("engine", measurement.engine)), field("escaped", measurement.escaped),
               field<read_amount<0>>("worst_overlap_px", measurement.worst_overlap_px),
               field("bytes_per_body", measurement.bytes_per_body), field("allocations", measurement.allocations),
               field("state_hash", measurement.state_hash), list_field<most_saved_items>("notes", measurement.notes),
               field("plays", measurement.plays), field("disturbed", measurement.disturbed),
               required(field<read_count>("first_tick", measurement.planned.first)),
               required(field<read_count>("last_tick", measurement.planned.last)),
               required(field<read_count>("body_steps", measurement.body_steps)),
               required(field<read_tick_times>("tick_ns", measurement.tick_ns))});
}

static void read_json(JsonReader& json, Figure& figure) {
  read_object(json, Author::Program,
              {required(field("benchmark", figure.benchmark)), required(field("counter", figure.counter)),
               required(field<read_amount<0>>("value", figure.value))});
}

static void read_json(JsonReader& json, EngineBuild& engine) {
  read_object(json, Author::Program, {required(field("name", engine.name)), field("version", engine.version)});
}

static void write_json(JsonWriter& json, const Figure& figure) {
  json.begin_object().member("benchmark", figure.benchmark).member("counter", figure.counter);
  json.member("value", figure.value).end();
}

static void write_json(JsonWriter& json, const EngineBuild& engine) {
  json.begin_object().member("name", engine.name).member("version", engine.version).end();
}

std::string format_results(const Results& results) {
  JsonWriter json;
  json.begin_object(JsonLayout::Lines).member("format", format_version);
  json.member("machine", results.machine).member("build", results.build);
  json.list("engines", results.engines, JsonLayout::Lines);
  json.key("measurements").begin_array(JsonLayout::Lines);
  for (const Measurement& measurement : results.measurements) write_measurement(json, results, measurement);
  return json.end().list("figures", results.figures, JsonLayout::Lines).end().finish();
}

Results parse_results(std::string_view text, std::string_view source) {
  Results results;
  int version = 0;
  read_document(text, source, [&](JsonReader& json) {
    read_object(json, Author::Program,
                {required(field<read_version>("format", version)), field("machine", results.machine),
                 field("build", results.build), list_field<most_saved_items>("engines", results.engines),
                 required(list_field<most_saved_items>("measurements", results.measurements)),
                 list_field<most_saved_items>("figures", results.figures)});
  });
  return results;
}

}  // namespace tickcheck::bench
