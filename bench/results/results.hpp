// What one run of the benchmarks found.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tickcheck::bench {

// The engine that every ratio is against.
inline constexpr std::string_view baseline_engine = "reference";

// Ticks from `first` to `last`, both included.
struct TickRange {
  int first = 1;
  int last = 0;

  int count() const { return last < first ? 0 : last - first + 1; }
  bool operator==(const TickRange&) const = default;
};

// Of the benchmark FAMILY/SCENE/ENGINE.
struct Measurement {
  std::string family;
  std::string scene;
  std::string engine;  // outside the families `step` and `worst`, the value of one of the reference's options
  TickRange planned;
  int body_steps = 1;           // in each entry of `tick_ns`
  std::vector<double> tick_ns;  // from tick 1 on, the median over the plays; fewer than planned if it was cut short
  int plays = 0;
  bool disturbed = false;  // most plays had to wait for a processor, so the times are too long
  int escaped = 0;
  double worst_overlap_px = 0;
  std::optional<double> bytes_per_body;
  std::optional<std::int64_t> allocations;  // in all the timed ticks
  std::string state_hash;                   // only if it was verified
  std::vector<std::string> notes;           // what a reader must know to judge the figure

  std::string name() const { return family + "/" + scene + "/" + engine; }
  bool is_cut_short() const { return static_cast<int>(tick_ns.size()) < planned.last; }
  // The planned ticks that it ran. If it reached none of them, the later half of those that it did run.
  TickRange timed() const;
  double total_ns(TickRange ticks) const;
  // None if no tick ran.
  std::optional<double> ns_per_body_step() const;

  bool operator==(const Measurement&) const = default;
};

// A number that is not the time of a step.
struct Figure {
  std::string benchmark;
  std::string counter;
  double value = 0;

  bool operator==(const Figure&) const = default;
};

struct EngineBuild {
  std::string name;
  std::string version;

  bool operator==(const EngineBuild&) const = default;
};

struct Results {
  std::string machine;
  std::string build;
  std::vector<EngineBuild> engines;
  std::vector<Measurement> measurements;
  std::vector<Figure> figures;

  // Null if there is none.
  const Measurement* find(std::string_view family, std::string_view scene, std::string_view engine) const;
  std::optional<double> figure(std::string_view benchmark, std::string_view counter) const;
  // Both in the order in which they ran.
  std::vector<std::string> scenes_of(std::string_view family) const;
  std::vector<const Measurement*> select(std::string_view family, std::string_view scene) const;

  bool operator==(const Results&) const = default;
};

}  // namespace tickcheck::bench
