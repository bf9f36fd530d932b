// Between the caller's doubles and the world's integers. Each check throws std::invalid_argument, naming the field.
#pragma once

#include <string>
#include <string_view>

#include "tickcheck/reference/world.hpp"
#include "world/body.hpp"

namespace tickcheck::reference::core {

// The shortest text that reads back as the same number.
std::string to_text(double value);

void check_range(std::string_view field, double value, double least, double most);
void check_vector(std::string_view field, Vec2 value, double bound);
void check(const WorldDef& def);
void check(const Ai& ai);
void check(const BodyDef& def);
// Also what depends on the world's settings.
void check(const BodyDef& def, const WorldDef& world);

void set_brain(Brain& brain, const Ai& ai);
Traits make_traits(const BodyDef& def);
Body make_body(const BodyDef& def, const Traits& traits);
BodyDef to_definition(const Body& body, const Traits& traits);

}  // namespace tickcheck::reference::core
