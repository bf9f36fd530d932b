#include "formats/expectation_json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "model/expectations.hpp"
#include "model/names.hpp"
#include "model/validate.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {
namespace {

using ExpectedValues = std::optional<std::vector<std::optional<double>>>;

void read_expected_list(JsonReader& json, ExpectedValues& values) {
  read_list<valid::max_frames>(json, values.emplace());
}

void read_expected_number(JsonReader& json, ExpectedValues& values) { values.emplace().emplace_back(json.number()); }

void read_expected_absence(JsonReader& json, ExpectedValues& values) {
  if (!json.boolean()) json.fail("can only be true; to expect a body to be there, give its position");
  values.emplace();
}

void read_event_pattern(JsonReader& json, std::optional<EventPattern>& given) {
  EventPattern& pattern = given.emplace();
  read_object(json, Author::Person,
              {field("type", pattern.type), field("id", pattern.id), field("other", pattern.other),
               field("system", pattern.system)});
}

}  // namespace

void read_json(JsonReader& json, Expectation& expectation) {
  using enum Expectation::Of;
  std::array<ExpectedValues, expectation_forms.size()> by_form;
  const auto values = [&](Expectation::Of of) -> ExpectedValues& { return by_form[static_cast<std::size_t>(of)]; };
  std::optional<int> tick, frame;
  std::optional<BodyId> id;
  std::optional<EventPattern> event;
  read_object(json, Author::Person,
              {field("tick", tick), field("frame", frame), field("id", id),
               field<read_expected_list>("position", values(Position)),
               field<read_expected_list>("velocity", values(Velocity)), field<read_expected_number>("hp", values(Hp)),
               field<read_expected_absence>("absent", values(Absent)), field<read_event_pattern>("event", event),
               field<read_expected_number>("count", values(Event)), field<read_expected_list>("steps", values(Steps)),
               field<read_expected_list>("alpha", values(Alpha)), field<read_expected_number>("ticks", values(Ticks)),
               field<read_expected_list>("render", values(Render)), field("within", expectation.within)});
  if (event.has_value() != values(Event).has_value()) json.fail(R"("event" and "count" go together)");
  const auto is_given = [](const ExpectedValues& each) { return each.has_value(); };
  if (std::ranges::count_if(by_form, is_given) != 1) {
    json.fail(R"(an expectation has exactly one of "position", "velocity", "hp", "absent", "event", "steps", "alpha", )"
              R"("ticks" and "render")");
  }
  const auto given = std::ranges::find_if(by_form, is_given);
  expectation.of = static_cast<Expectation::Of>(given - by_form.begin());
  const ExpectationForm& form = form_of(expectation);
  const auto require = [&](std::string_view key, bool is_needed, bool is_there) {
    if (is_needed == is_there) return;
    json.fail(fmt::format(R"("{}" {} "{}")", form.key, is_needed ? "needs the key" : "does not go with", key));
  };
  require("tick", form.moment == "tick", tick.has_value());
  require("frame", form.moment == "frame", frame.has_value());
  require("id", form.is_of_a_body(), id.has_value());
  expectation.at = tick.value_or(frame.value_or(0));
  expectation.id = id.value_or(0);
  expectation.values = std::move(**given);
  expectation.event = event.value_or(EventPattern{});
}

void write_json(JsonWriter& json, const Expectation& expectation) {
  const ExpectationForm& form = form_of(expectation);
  json.begin_object();
  if (form.is_of_a_body()) json.member(form.moment, expectation.at).member("id", expectation.id);
  if (expectation.of == Expectation::Of::Event) {
    const EventPattern& pattern = expectation.event;
    json.key("event").begin_object().member("type", pattern.type).member("id", pattern.id);
    json.member("other", pattern.other).member("system", pattern.system).end();
  }
  json.key(form.key);
  const bool is_list = form.shape == ExpectedShape::Pair || form.shape == ExpectedShape::OneForEachFrame;
  if (is_list) json.begin_array();
  for (const std::optional<double>& value : expectation.values) value ? json.number(*value) : json.raw("null");
  if (is_list) json.end();
  if (form.shape == ExpectedShape::Nothing) json.value(true);
  if (expectation.within != Expectation{}.within) json.member("within", expectation.within);
  json.end();
}

}  // namespace tickcheck
