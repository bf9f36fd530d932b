#include <rapidcheck/Random.h>
#include <rapidcheck/shrinkable/Transform.h>

#include "generate/cases.hpp"
#include "runner/shrinkable.hpp"
#include "tickcheck/rapidcheck.hpp"

namespace tickcheck::gen {
namespace {

// One seed is decoded into a whole case: building it field by field is far slower, and shrinks badly.
template <typename Decode>
rc::Gen<Scenario> from_seed(const Greeting& engine, Decode decode) {
  const auto rules = std::make_shared<const ShrinkRules>(ShrinkRules{engine});
  return [rules, decode](const rc::Random& random, int /*size*/) {
    const CaseSource source{.seed = rc::Random(random).next()};
    return rc::shrinkable::map(shrinkable_case({decode(source, rules->engine)}, rules),
                               [](ShrunkCase&& shrunk) { return std::move(shrunk.scenario); });
  };
}

rc::Gen<Scenario> from_recipe(const Greeting& engine, Recipe recipe) {
  return from_seed(engine, [recipe](const CaseSource& source, const Greeting& greeting) {
    return generate_case(source, greeting, recipe);
  });
}

}  // namespace

rc::Gen<Scenario> cases(const Property& property, const Greeting& engine) {
  return from_seed(engine, [&property](const CaseSource& source, const Greeting& greeting) {
    return property.generate(source, greeting);
  });
}

rc::Gen<Scenario> worlds(const Greeting& engine) { return from_recipe(engine, {.frames_share = 0}); }

rc::Gen<Scenario> worlds_with_frame_times(const Greeting& engine) { return from_recipe(engine, {.frames_share = 1}); }

}  // namespace tickcheck::gen
