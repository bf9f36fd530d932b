#include "program/suite.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "measure/median.hpp"
#include "support/unicode.hpp"

namespace tickcheck::bench {
namespace {

constexpr std::array every_counter{"ns_per_body_step",    "escaped",         "worst_overlap_px",
                                   "bytes_per_body",      "allocations",     "save_ns_per_body",
                                   "restore_ns_per_body", "remove_tile_us",  "rewind_us",
                                   "changing_rewind_us",  "hash_us",         "history_bytes",
                                   "cases_per_second",    "harness_percent", "worlds_per_second",
                                   "percent_of_check"};

// It is shown as Google Benchmark shows an error, but is none.
struct NotMeasured {
  std::string why;
};

Timing timing_of(const Measurement& measurement) {
  const std::string notes = printable(fmt::format("{}", fmt::join(measurement.notes, "; ")));
  const std::optional<double> ns = measurement.ns_per_body_step();
  if (!ns) throw NotMeasured{"not measured: it " + notes};
  Timing timing{
      *ns * measurement.body_steps / 1e9,
      {{"ns_per_body_step", *ns}, {"escaped", measurement.escaped}, {"worst_overlap_px", measurement.worst_overlap_px}},
      notes};
  if (measurement.bytes_per_body) timing.counters["bytes_per_body"] = std::round(*measurement.bytes_per_body);
  if (measurement.allocations) timing.counters["allocations"] = static_cast<double>(*measurement.allocations);
  return timing;
}

void report_timing(benchmark::State& state, const Timing& timing) {
  for (const auto& [name, value] : timing.counters) {
    if (std::ranges::count(every_counter, name) == 0) throw std::logic_error(name + " is missing from every_counter");
  }
  while (state.KeepRunning()) state.SetIterationTime(timing.seconds);
  for (const auto& [name, value] : timing.counters) state.counters[name] = value;
  state.SetLabel(timing.label);
}

}  // namespace

Suite::~Suite() { benchmark::ClearRegisteredBenchmarks(); }

void Suite::add(const std::string& name, const std::function<Timing()>& measure) {
  const auto run_one = [this, name, measure](benchmark::State& state) {
    if (counters_ == Counters::All) {
      for (const char* counter : every_counter) state.counters[counter] = std::nan("");
    }
    try {
      report_timing(state, measure());
    } catch (const NotMeasured& skipped) {
      state.SkipWithError(skipped.why.c_str());
    } catch (const std::exception& error) {
      errors_.push_back(printable(fmt::format("{}: {}", name, error.what())));
      state.SkipWithError(printable(error.what()).c_str());
    }
  };
  // Left to choose the count of iterations, the library would give a fast engine other ticks than a slow one.
  benchmark::RegisterBenchmark(name.c_str(), run_one)->Iterations(1)->UseManualTime()->Unit(benchmark::kMicrosecond);
}

void Suite::add_scene(const std::string& family, const SceneEntry& scene, const std::string& label,
                      const Contender& contender) {
  add(fmt::format("{}/{}/{}", family, scene.name, label), [this, family, scene, label, contender] {
    Measurement measurement = measure_scene(scene.make(), contender, settings_);
    measurement.family = family;
    measurement.scene = scene.name;
    measurement.engine = label;
    keep(measurement);
    return timing_of(measurement);
  });
}

void Suite::add_figures(const std::string& name, const std::function<Timing()>& measure) {
  add(name, [this, name, measure] {
    Timing timing = measure();
    std::erase_if(results_.figures, [&](const Figure& figure) { return figure.benchmark == name; });
    for (const auto& [counter, value] : timing.counters) {
      std::vector<double>& values = repeated_figures_[name][counter];
      values.push_back(value);
      results_.figures.push_back({name, counter, median(values)});
    }
    return timing;
  });
}

void Suite::keep(const Measurement& measurement) {
  std::vector<Measurement>& all = repetitions_[measurement.name()];
  all.push_back(measurement);
  std::ranges::sort(all, {}, &Measurement::ns_per_body_step);
  std::erase_if(results_.measurements, [&](const Measurement& old) { return old.name() == measurement.name(); });
  results_.measurements.push_back(all[all.size() / 2]);
}

std::size_t Suite::run() { return benchmark::RunSpecifiedBenchmarks(); }

}  // namespace tickcheck::bench
