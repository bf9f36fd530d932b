// Saving what a property found.
#pragma once

#include <string>

#include "app/engine_choice.hpp"

namespace tickcheck {

// Saves the finding and its page, and notes in `property` where they are and how to replay it. What cannot be
// written gets a warning, since a full disk must not hide the failure itself.
void save_and_note_finding(PropertyReport& property, const EngineChoice& engine, const std::string& folder,
                           const Context& context);

}  // namespace tickcheck
