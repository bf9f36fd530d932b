// A situation that no case reaches is a fault that no case can find.
#include <gmock/gmock.h>

#include <set>
#include <utility>

#include "engines/reference/reference_engine.hpp"
#include "properties/engines/verdicts/verdicts.hpp"
#include "runner/evaluate.hpp"

namespace tickcheck::sketch {
namespace {

TEST(Situations, AreAllReachedOnTheReferenceByTheCasesOfADefaultRun) {
  const EngineEntry entry = reference_engine();
  Options defaults;
  for (const auto& option : entry.options) defaults[option.name] = option.default_value;
  const auto engine = entry.make(defaults);
  const Greeting greeting = engine->greeting();
  for (const Property* property : properties_for(*engine)) {
    const std::vector<std::string_view> all = property->situations(greeting);
    std::set<std::string_view> missing(all.begin(), all.end());
    for (std::uint64_t seed = 1; !missing.empty() && std::cmp_less_equal(seed, CheckSettings().cases); ++seed) {
      const Scenario scenario = property->generate({.seed = seed}, greeting);
      for (const std::string_view reached : evaluate(*property, *engine, greeting, scenario).judgement.reached) {
        EXPECT_THAT(all, testing::Contains(reached)) << property->name();
        missing.erase(reached);
      }
    }
    EXPECT_THAT(missing, testing::IsEmpty()) << property->name();
  }
}

}  // namespace
}  // namespace tickcheck::sketch
