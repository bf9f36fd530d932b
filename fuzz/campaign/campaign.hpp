// A fuzzing campaign. It first shows that it can find planted faults (the canaries), and then searches until the time
// is up or a signal comes.
#pragma once

#include <string>

#include "campaign/result.hpp"
#include "campaign/settings.hpp"

namespace tickcheck {

// Faults that are planted for the campaign to find: one for a property, and one for a sanitizer.
inline constexpr const char* world_canary = "canary-world";
inline constexpr const char* memory_canary = "canary-memory";

// Throws InputError for an unknown target, and EngineUnusable if the fuzzer does not start.
CampaignResult run_campaign(const CampaignSettings& settings);

}  // namespace tickcheck
