// The properties as GoogleTest cases, on the reference in each of its modes.
#include "engines/builtin.hpp"
#include "tickcheck/gtest.hpp"

namespace tickcheck {
namespace {

auto reference_with(const char* option, const char* value) {
  return [=] { return builtin_catalog().make("reference", {{option, value}}); };
}

TICKCHECK_PROPERTY_TESTS(SweptReference, reference_with("collision", "swept"), {.cases = 1000});
TICKCHECK_PROPERTY_TESTS(SubstepReference, reference_with("collision", "substep"), {.cases = 200, .seed = 2});
TICKCHECK_PROPERTY_TESTS(SpeedCapReference, reference_with("collision", "speed-cap"), {.cases = 200, .seed = 3});
TICKCHECK_PROPERTY_TESTS(QuadtreeReference, reference_with("broadphase", "quadtree"), {.cases = 200, .seed = 4});
TICKCHECK_PROPERTY_TESTS(BruteReference, reference_with("broadphase", "brute"), {.cases = 200, .seed = 5});

// A million cases in all, over the fifteen properties that generate their own.
TICKCHECK_PROPERTY_TESTS(FullSweptReference, reference_with("collision", "swept"), {.cases = 33'334, .seed = 6});
TICKCHECK_PROPERTY_TESTS(FullSubstepReference, reference_with("collision", "substep"), {.cases = 16'667, .seed = 7});
TICKCHECK_PROPERTY_TESTS(FullSpeedCapReference, reference_with("collision", "speed-cap"), {.cases = 16'667, .seed = 8});

}  // namespace
}  // namespace tickcheck
