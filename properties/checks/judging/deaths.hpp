// What one trace shows about deaths: who left the world, when, and what they did afterwards.
#pragma once

#include "checks/judging/timeline.hpp"

namespace tickcheck {

// Whether an engine's name for a system or a state has one of the stems in it, in any case.
bool mentions_any(std::string_view name, std::initializer_list<std::string_view> stems);

// The tick in which the body died, by a kill, by its hp or by leaving the trace; `never` if it lives to the end.
int death_tick(const Timeline& timeline, int index);

// The first body that stays in the world after its death, acts after it, dies twice, or vanishes with no cause.
std::optional<Violation> first_fault_in_deaths(const Timeline& timeline);

}  // namespace tickcheck
