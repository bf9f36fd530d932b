// How many times as long one engine takes as another.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "results/results.hpp"

namespace tickcheck::bench {

// `low` and `high` are the least and the greatest ratio over a fifth of the ticks.
struct Ratio {
  double value = 1;
  double low = 1;
  double high = 1;
};

// Over the same ticks of both, also if one was cut short. None if they share none.
std::optional<Ratio> ratio_of(const Measurement& measured, const Measurement& base);
// The same for the time of one body, where the scenes differ in size.
std::optional<Ratio> ratio_per_body(const Measurement& measured, const Measurement& base);
// Against the reference on the same scene.
std::optional<Ratio> ratio_to_baseline(const Results& results, const Measurement& measured);

// The other engine that comes nearest to the reference on a scene.
struct Rival {
  const Measurement* measurement = nullptr;
  Ratio ratio;
};

std::vector<Rival> fastest_rivals(const Results& results);
// One engine on each scene that it ran.
std::vector<Rival> ratios_of_engine(const Results& results, std::string_view engine);
// A debug build is none: beating it says little.
bool is_fair_rival(const Results& results, std::string_view engine);
// Of a list that is not empty.
double geometric_mean(const std::vector<Rival>& rivals);

// With three significant digits, or as a whole number if it has more.
std::string short_number(double value);

}  // namespace tickcheck::bench
