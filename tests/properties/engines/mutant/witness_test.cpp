#include "properties/engines/mutant/witness.hpp"

#include <gtest/gtest.h>

#include <set>

#include "engines/samples/mutant/mutant.hpp"
#include "model/validate.hpp"

namespace tickcheck::sketch {
namespace {

std::vector<Witness> all_witnesses() {
  std::vector<Witness> all;
  for (const auto& group : {collision_witnesses(), contact_witnesses(), gameplay_witnesses(), time_witnesses()}) {
    all.insert(all.end(), group.begin(), group.end());
  }
  return all;
}

bool shows_with(const Witness& witness, std::string_view fault) {
  return witness.shows(*mutant_entry().make({{"fault", std::string(fault)}}), witness.scenario);
}

// Those of large_mutant_faults() are of another class: no small world shows them.
TEST(Mutant, EveryFaultHasOneWitnessOfAtMostFourBodies) {
  std::multiset<std::string_view> faults;
  std::multiset<std::string_view> witnessed;
  for (const auto& fault : mutant_faults()) faults.insert(fault.name);
  for (const Witness& witness : all_witnesses()) {
    witnessed.insert(witness.fault);
    EXPECT_LE(witness.scenario.bodies.size(), 4U) << witness.fault;
    EXPECT_TRUE(is_valid(witness.scenario)) << witness.fault;
  }
  EXPECT_EQ(faults, witnessed);
}

TEST(Mutant, EachWitnessShowsItsFaultOnlyWhenThatIsOn) {
  for (const Witness& witness : all_witnesses()) {
    EXPECT_TRUE(shows_with(witness, witness.fault)) << witness.fault;
    EXPECT_FALSE(shows_with(witness, "none")) << witness.fault;
  }
}

TEST(Mutant, RefusesAFaultThatItLacks) { EXPECT_THROW(mutant_entry().make({{"fault", "gremlins"}}), InputError); }

}  // namespace
}  // namespace tickcheck::sketch
