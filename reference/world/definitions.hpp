// Between the caller's doubles and the world's integers. Each check throws std::invalid_argument, naming the field.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "tickcheck/reference/world.hpp"
#include "world/bodies.hpp"
#include "world/fields.hpp"

namespace tickcheck::reference::core {

// The shortest text that reads back as the same number.
std::string to_text(double value);

void check_range(std::string_view field, double value, double least, double most);
void check_vector(std::string_view field, Vec2 value, double bound);
void check(const WorldDef& def);
void check(const BodyDef& def);
// For a setter: checks the fields that are given, and needs no box.
void check_change(BodyDef def);
// Also what depends on the world's settings.
void check(const BodyDef& def, const WorldDef& world);
// Of a solid.
void check_thickness(Vec2 size, const WorldDef& world);

// A body that has an AI already keeps its state.
void give_ai(Bodies& bodies, Body& body, const Ai& ai);
// Likewise, a character keeps its footing.
void give_character(Bodies& bodies, Body& body, const Character& character);
StoredBody to_stored(const BodyDef& def);
BodyDef to_definition(const Bodies& bodies, const Body& body);

// A body's stored fields as a row of integers. It lacks the slot and the tag, which tell of the order of spawning.
using Record = std::array<std::int64_t, stored_field_count>;
Record to_record(const Bodies& bodies, const Body& body);
std::array<Field, stored_field_count> record_fields();

// A number in the field's unit, and back.
std::int64_t to_stored(const Field& field, double value);
double from_stored(const Field& field, std::int64_t value);

}  // namespace tickcheck::reference::core
