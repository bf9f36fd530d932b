// Godot 3, which runs the script godot.gd through the engine protocol.
#pragma once

#include "engines/host/entry.hpp"

namespace tickcheck {

EngineEntry godot_entry();

}  // namespace tickcheck
