// From a failed case to the smallest one that shows the same fault.
#pragma once

#include "runner/evaluate.hpp"
#include "tickcheck/check.hpp"

namespace tickcheck {

// The kind of violation stays, and so does enough of its size to be seen. With `keep_places`, walls stay where they
// are.
Evaluation minimise(const Property& property, Engine& engine, const Greeting& greeting, Evaluation failed,
                    bool keep_places = false);

Finding make_finding(const Property& property, const Engine& engine, const Greeting& greeting, Evaluation failed,
                     std::uint64_t seed);

}  // namespace tickcheck
