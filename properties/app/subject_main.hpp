// What the programs of a user's engine have in common.
#pragma once

#include <functional>
#include <span>

#include "engines/host/catalog.hpp"
#include "tickcheck/subject.hpp"

namespace tickcheck {

using SubjectProgram = std::function<int(const Catalog&, std::span<const Property* const>)>;

// Runs `program` with a catalog of the one engine, and gives the exit status. Errors are printed, not thrown.
int run_with_subject(Subject (*make_subject)(), const SubjectProgram& program);

}  // namespace tickcheck
