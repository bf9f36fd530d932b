// Changes to a world that bring it nearer to where engines go wrong. The result may be invalid: see `conform`.
#pragma once

#include <span>

#include "support/dice.hpp"
#include "tickcheck/scenario.hpp"

namespace tickcheck::fuzz {

struct Mutation {
  const char* name;
  void (*apply)(Scenario&, Dice&);  // the scenario has a body, and will still
};

std::span<const Mutation> body_mutations();
std::span<const Mutation> time_mutations();

// One of the above, at random, and now and then many traits for each body as well.
void mutate_world(Scenario& scenario, Dice& dice);

// Gives `scenario` some of the other's bodies with their inputs, or its frame times.
void cross_worlds(Scenario& scenario, const Scenario& other, Dice& dice);

// A near, round, opposite or far-off number.
double varied(double value, Dice& dice);

}  // namespace tickcheck::fuzz
