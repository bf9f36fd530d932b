// What the CMake function tickcheck_add_engine needs of you: one function, which gives your engine.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "tickcheck/engine.hpp"
#include "tickcheck/property.hpp"

namespace tickcheck {

struct Subject {
  // Gets a value for each of `options`. It may throw InputError for a bad one.
  std::function<std::unique_ptr<Engine>(const Options&)> make_engine{};
  // The names that --option takes, with their defaults.
  Options options{};
  // Your own, which run after the built-in ones. Names are lower-case letters, digits and hyphens.
  std::vector<std::shared_ptr<const Property>> properties{};
  // Known faults that NAME_tests accepts, as --expect-fail takes them.
  std::vector<std::string> expect_fail{};
};

// Define this, in one of the SOURCES.
Subject subject();

namespace detail {

// The built-in properties, then the subject's. Throws InputError for a name that is unfit or taken.
std::vector<const Property*> properties_of(const Subject& subject);

}  // namespace detail
}  // namespace tickcheck
