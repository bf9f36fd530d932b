// A body's whole state as a row of integers. Ties, snapshots, hashes and differences all read this one list of fields.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "world/bodies.hpp"

namespace tickcheck::reference::core {

enum class Unit : std::uint8_t { Whole, Fraction, HitPoints };

struct Field {
  std::string_view name;
  Unit unit = Unit::Whole;
  std::int64_t least = 0;
  std::int64_t most = 0;
};

inline constexpr std::size_t field_count = 36;
using Record = std::array<std::int64_t, field_count>;

std::array<Field, field_count> record_fields();

// Leaves out the slot and the tag, which tell of the order of spawning.
Record to_record(const Bodies& bodies, const Body& body);
// The body must have its slot, and every value must be within its field's bounds.
void from_record(const Record& record, Bodies& bodies, Body& body);

}  // namespace tickcheck::reference::core
