// The properties as GoogleTest cases, on the reference in each of its modes.
#include "engines/builtin.hpp"
#include "runner/evaluate.hpp"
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

// The judge's allowance for rounding must not add up over a slide at the cap. Body 3 keeps the run without walls from
// showing the cap as a stray, after which nothing would be judged.
TEST(ACappedBody, MaySlideAlongAWallForLong) {
  const Scenario slide{.bodies = {{.id = 1, .box = {{0, 0}, {10, 10}}},
                                  {.id = 2, .kind = Kind::Static, .box = {{0, -9}, {100, 9}}},
                                  {.id = 3, .box = {{0, 90}, {10, 10}}, .velocity = {0, -5000}},
                                  {.id = 4, .kind = Kind::Static, .box = {{0, 80}, {10, 10}}}},
                       .inputs = {{.tick = 2, .id = 1, .value = {400, 0}}},
                       .ticks = 17};
  const auto engine = reference_with("collision", "speed-cap")();
  const Evaluation tried = evaluate(*find_property("contact-response"), *engine, engine->greeting(), slide);
  EXPECT_FALSE(tried.failed());
  EXPECT_TRUE(tried.judgement.exercised);
}

// A million cases in all, over the fifteen properties that generate their own.
TICKCHECK_PROPERTY_TESTS(FullSweptReference, reference_with("collision", "swept"), {.cases = 33'334, .seed = 6});
TICKCHECK_PROPERTY_TESTS(FullSubstepReference, reference_with("collision", "substep"), {.cases = 16'667, .seed = 7});
TICKCHECK_PROPERTY_TESTS(FullSpeedCapReference, reference_with("collision", "speed-cap"), {.cases = 16'667, .seed = 8});

}  // namespace
}  // namespace tickcheck
