#include "results/ratios.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace tickcheck::bench {

std::optional<Ratio> ratio_of(const Measurement& measured, const Measurement& base) {
  return measured.body_steps == base.body_steps ? ratio_per_body(measured, base) : std::nullopt;
}

std::optional<Ratio> ratio_per_body(const Measurement& measured, const Measurement& base) {
  if (measured.planned != base.planned) return std::nullopt;
  const TickRange ticks = (measured.tick_ns.size() < base.tick_ns.size() ? measured : base).timed();
  if (ticks.count() == 0) return std::nullopt;
  const double scale = static_cast<double>(base.body_steps) / measured.body_steps;
  const auto over = [&](TickRange range) { return measured.total_ns(range) / base.total_ns(range) * scale; };
  Ratio ratio{over(ticks), over(ticks), over(ticks)};
  const int parts = std::min(5, ticks.count());
  const auto start_of = [&](int part) { return ticks.first + ticks.count() * part / parts; };
  for (int part = 0; part < parts; ++part) {
    const double here = over({start_of(part), start_of(part + 1) - 1});
    ratio.low = std::min(ratio.low, here);
    ratio.high = std::max(ratio.high, here);
  }
  return ratio;
}

std::optional<Ratio> ratio_to_baseline(const Results& results, const Measurement& measured) {
  const Measurement* base = results.find(measured.family, measured.scene, baseline_engine);
  return base == nullptr ? std::nullopt : ratio_of(measured, *base);
}

bool is_fair_rival(const Results& results, std::string_view engine) {
  const auto build = std::ranges::find(results.engines, engine, &EngineBuild::name);
  return engine != baseline_engine &&
         (build == results.engines.end() || build->version.find("debug") == std::string::npos);
}

std::vector<Rival> ratios_of_engine(const Results& results, std::string_view engine) {
  std::vector<Rival> scenes;
  for (const Measurement& measurement : results.measurements) {
    if (measurement.family != "step" || measurement.engine != engine) continue;
    if (const std::optional<Ratio> ratio = ratio_to_baseline(results, measurement))
      scenes.push_back({&measurement, *ratio});
  }
  return scenes;
}

std::vector<Rival> fastest_rivals(const Results& results) {
  std::vector<Rival> rivals;
  for (const std::string& scene : results.scenes_of("step")) {
    std::optional<Rival> best;
    for (const Measurement* measurement : results.select("step", scene)) {
      const std::optional<Ratio> ratio = ratio_to_baseline(results, *measurement);
      if (!ratio || !is_fair_rival(results, measurement->engine)) continue;
      if (!best || ratio->value < best->ratio.value) best = {measurement, *ratio};
    }
    if (best) rivals.push_back(*best);
  }
  return rivals;
}

double geometric_mean(const std::vector<Rival>& rivals) {
  double sum = 0;
  for (const Rival& rival : rivals) sum += std::log(rival.ratio.value);
  return std::exp(sum / static_cast<double>(rivals.size()));
}

std::string short_number(double value) {
  if (value == 0) return "0";
  const int decimals = value >= 99.95 ? 0 : value >= 9.995 ? 1 : value >= 0.1 ? 2 : 3;
  return fmt::format("{:.{}f}", value, decimals);
}

}  // namespace tickcheck::bench
