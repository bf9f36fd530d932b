// RapidCheck generators, for properties of your own. Each keeps to an engine's greeting, also while it shrinks.
#pragma once

#include <rapidcheck/Gen.h>

#include <concepts>
#include <ostream>

#include "tickcheck/describe.hpp"
#include "tickcheck/property.hpp"

namespace tickcheck {

// RapidCheck calls this to print a counterexample. It is a template so that an overload of your own takes its place.
void showValue(const std::same_as<Scenario> auto& scenario,
               std::ostream& out) {  // NOLINT(readability-identifier-naming)
  out << describe_scenario(scenario);
}

}  // namespace tickcheck

namespace tickcheck::gen {

// The cases of a property, which must outlive the generator.
rc::Gen<Scenario> cases(const Property& property, const Greeting& engine);

// Worlds with inputs, that run for some ticks.
rc::Gen<Scenario> worlds(const Greeting& engine);

// Worlds with inputs, under frame times from negative to far over the cap. The engine needs the feature `loop`.
rc::Gen<Scenario> worlds_with_frame_times(const Greeting& engine);

}  // namespace tickcheck::gen
