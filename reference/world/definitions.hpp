// Between the caller's doubles and the world's integers. Each check throws std::invalid_argument, naming the field.
#pragma once

#include <string>
#include <string_view>

#include "tickcheck/reference/world.hpp"
#include "world/bodies.hpp"

namespace tickcheck::reference::core {

// The shortest text that reads back as the same number.
std::string to_text(double value);

void check_range(std::string_view field, double value, double least, double most);
void check_vector(std::string_view field, Vec2 value, double bound);
void check(const WorldDef& def);
void check_gravity_scale(double scale);
void check(const Ai& ai);
void check(const BodyDef& def);
// Also what depends on the world's settings.
void check(const BodyDef& def, const WorldDef& world);

// A body that has an AI already keeps its state.
void give_ai(Bodies& bodies, Body& body, const Ai& ai);
Traits make_traits(const BodyDef& def);
Body make_body(const BodyDef& def, const Traits& traits);
BodyDef to_definition(const Bodies& bodies, const Body& body);

}  // namespace tickcheck::reference::core
