#include "results/results.hpp"

#include <algorithm>
#include <numeric>

namespace tickcheck::bench {

TickRange Measurement::timed() const {
  const int last = std::min(planned.last, static_cast<int>(tick_ns.size()));
  return {last >= planned.first ? planned.first : last / 2 + 1, last};
}

double Measurement::total_ns(TickRange ticks) const {
  const auto first = tick_ns.begin() + (ticks.first - 1);
  return std::accumulate(first, first + ticks.count(), 0.0);
}

std::optional<double> Measurement::ns_per_body_step() const {
  if (timed().count() == 0) return std::nullopt;
  return total_ns(timed()) / timed().count() / body_steps;
}

const Measurement* Results::find(std::string_view family, std::string_view scene, std::string_view engine) const {
  const auto found = std::ranges::find_if(measurements, [&](const Measurement& measurement) {
    return measurement.family == family && measurement.scene == scene && measurement.engine == engine;
  });
  return found == measurements.end() ? nullptr : &*found;
}

std::optional<double> Results::figure(std::string_view benchmark, std::string_view counter) const {
  for (const Figure& candidate : figures) {
    if (candidate.benchmark == benchmark && candidate.counter == counter) return candidate.value;
  }
  return std::nullopt;
}

std::vector<std::string> Results::scenes_of(std::string_view family) const {
  std::vector<std::string> names;
  for (const Measurement& measurement : measurements) {
    const bool is_new = std::ranges::find(names, measurement.scene) == names.end();
    if (measurement.family == family && is_new) names.push_back(measurement.scene);
  }
  return names;
}

std::vector<const Measurement*> Results::select(std::string_view family, std::string_view scene) const {
  std::vector<const Measurement*> chosen;
  for (const Measurement& measurement : measurements) {
    if (measurement.family == family && measurement.scene == scene) chosen.push_back(&measurement);
  }
  return chosen;
}

}  // namespace tickcheck::bench
