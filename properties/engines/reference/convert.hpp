// Between the harness's types and the reference's, which share no code. A body's id is its key.
#pragma once

#include <optional>

#include "tickcheck/reference/event.hpp"
#include "tickcheck/reference/input.hpp"
#include "tickcheck/scenario.hpp"
#include "tickcheck/trace.hpp"

namespace tickcheck {

inline reference::Vec2 to_reference(Vec2 vector) { return {vector.x, vector.y}; }
reference::BodyDef to_reference(const Body& body);
reference::Input to_reference(const Input& input);

inline Vec2 from_reference(reference::Vec2 vector) { return {vector.x, vector.y}; }
Body from_reference(const reference::BodyDef& def);
// Without its tick. The target must be a key.
Input from_reference(const reference::Input& input);
BodyState from_reference(const reference::BodyState& body);
// None for an event that a trace has no word for.
std::optional<Event> from_reference(const reference::Event& event);

}  // namespace tickcheck
