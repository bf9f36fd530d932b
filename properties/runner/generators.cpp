#include <rapidcheck/Random.h>
#include <rapidcheck/shrinkable/Create.h>
#include <rapidcheck/shrinkable/Transform.h>

#include <memory>

#include "generate/cases.hpp"
#include "runner/shrink_loop.hpp"
#include "runner/shrink_rules.hpp"
#include "tickcheck/rapidcheck.hpp"

namespace tickcheck::gen {
namespace {

// Our shrinks, as the lazy tree that RapidCheck walks by itself.
rc::Shrinkable<Scenario> shrinkable(Scenario scenario, const std::shared_ptr<const ShrinkRules>& rules) {
  struct Children {
    std::shared_ptr<const ShrinkRules> rules;  // kept alive for `shrinks`
    Shrinks<Scenario, ShrinkRules> shrinks;

    rc::Maybe<Shrink<Scenario>> operator()() {
      std::optional<Shrink<Scenario>> next = shrinks.next();
      if (!next) return rc::Nothing;
      return std::move(*next);
    }
  };
  const auto children = [rules](const Shrink<Scenario>& parent) {
    return rc::Seq<Shrink<Scenario>>(Children{rules, {parent, *rules}});
  };
  return rc::shrinkable::map(rc::shrinkable::shrinkRecur(Shrink<Scenario>{std::move(scenario)}, children),
                             [](Shrink<Scenario>&& shrink) { return std::move(shrink.value); });
}

// One seed is decoded into a whole case: building it field by field is far slower, and shrinks badly.
template <typename Decode>
rc::Gen<Scenario> from_seed(const Greeting& engine, Decode decode) {
  const auto rules = std::make_shared<const ShrinkRules>(ShrinkRules{engine});
  return [rules, decode](const rc::Random& random, int /*size*/) {
    const CaseSource source{.seed = rc::Random(random).next()};
    return shrinkable(decode(source, rules->engine), rules);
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
