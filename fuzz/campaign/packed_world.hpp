// A world as a search holds it: the bytes of its structures, which are far quicker to copy than JSON is to read.
// They mean something only to programs built from one source for one machine, so they are never stored.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "campaign/inputs.hpp"

namespace tickcheck {

std::string pack_world(const WorldInput& world);
// None unless the lengths of its lists add up. Nothing else is checked, so give it only what was packed.
std::optional<WorldInput> unpack_world(std::string_view bytes);

}  // namespace tickcheck
