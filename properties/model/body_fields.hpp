// The one description of a body's optional fields. Reading, writing, validating, finding the features that a scenario
// uses, conforming, measuring simplicity, shrinking and mutating all go through this table.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "model/validate.hpp"
#include "tickcheck/greeting.hpp"
#include "tickcheck/scenario.hpp"

namespace tickcheck {

// A field's default is the one in Body. Its type says how it is shrunk and mutated.
template <typename Value>
struct BodyField {
  std::string_view key;
  Value Body::* member;
  Feature feature;  // what an engine needs to be sent any value but the default

  // For a real number: its valid range, and some everyday values, which a fuzzer tries along with the range's ends.
  double low = 0;
  double high = 0;
  std::array<double, 3> typical{};

  constexpr Value default_value() const { return Body{}.*member; }
  constexpr bool is_default(const Body& body) const { return body.*member == default_value(); }
};

// In the order in which they are written, after the id, kind, box and velocity that every engine takes.
inline constexpr std::tuple body_fields{
    BodyField<double>{"mass", &Body::mass, Feature::Mass, valid::min_mass, valid::max_mass, {0.1, 3, 1000}},
    BodyField<double>{"restitution", &Body::restitution, Feature::Materials, 0, 1, {0.1, 0.5, 0.9}},
    BodyField<double>{"friction", &Body::friction, Feature::Materials, 0, valid::max_friction, {0.25, 0.5, 1}},
    BodyField<double>{"drag", &Body::drag, Feature::Materials, 0, valid::max_drag, {0.5, 2, 30}},
    BodyField<std::uint32_t>{"layer", &Body::layer, Feature::Layers},
    BodyField<std::uint32_t>{"mask", &Body::mask, Feature::Layers},
    BodyField<bool>{"sensor", &Body::sensor, Feature::Sensors},
    BodyField<bool>{"one_way", &Body::one_way, Feature::OneWay},
    BodyField<std::optional<double>>{"hp", &Body::hp, Feature::Damage, -valid::max_hp, valid::max_hp, {1, 2, 3}},
    BodyField<double>{"damage", &Body::damage, Feature::Damage, 0, valid::max_hp, {1, 2, 3}},
    BodyField<std::optional<Ai>>{"ai", &Body::ai, Feature::Ai},
    BodyField<double>{"time_rate", &Body::time_rate, Feature::LocalTime, 0, valid::max_time_rate, {0.5, 2, 10}},
    BodyField<double>{"step_height", &Body::step_height, Feature::Characters, 0, valid::max_step_height, {1, 4, 8}},
};

inline constexpr std::size_t body_field_count = std::tuple_size_v<decltype(body_fields)>;

template <typename Visit>
void for_each_body_field(Visit&& visit) {
  std::apply([&](const auto&... fields) { (visit(fields), ...); }, body_fields);
}

// Visits only the fields of one type.
template <typename Value, typename Visit>
void for_each_body_field_of(Visit&& visit) {
  for_each_body_field([&]<typename Each>(const BodyField<Each>& field) {
    if constexpr (std::is_same_v<Each, Value>) visit(field);
  });
}

// Whether Body's members are exactly the four that every engine takes and then those of the table, type for type.
template <typename... Values>
consteval bool covers_body(const std::tuple<BodyField<Values>...>& /*table*/) {
  return requires(Values... values) { Body{BodyId{}, Kind{}, Box{}, Vec2{}, values...}; } &&
         !requires(Values... values) { Body{BodyId{}, Kind{}, Box{}, Vec2{}, values..., {}}; };
}

static_assert(covers_body(body_fields), "each member of Body needs a row in body_fields, in the same order");

}  // namespace tickcheck
