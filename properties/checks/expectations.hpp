// The property that judges a scenario by its own `expect` list. It makes no cases, so builtin_properties() leaves it
// out.
#pragma once

#include "tickcheck/property.hpp"

namespace tickcheck {

const Property& expectations();

// Why the engine's trace of this scenario would say nothing: it cannot be sent it, or does not report what is expected.
std::optional<std::string> why_unfit_for_expectations(const Scenario& scenario, const Greeting& engine);

}  // namespace tickcheck
