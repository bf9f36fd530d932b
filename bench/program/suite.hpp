// Registers benchmarks with Google Benchmark, and keeps what they find.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "program/measure_scene.hpp"

namespace tickcheck::bench {

struct Timing {
  double seconds = 0;  // for Google Benchmark's own column
  std::map<std::string, double> counters;
  std::string label;
};

// A CSV file takes its columns from the first benchmark, so there each must have all counters, if only as NaN.
enum class Counters : bool { Own, All };

class Suite {
 public:
  explicit Suite(const MeasureSettings& settings, Counters counters = Counters::Own)
      : settings_(settings), counters_(counters) {}
  Suite(const Suite&) = delete;
  Suite& operator=(const Suite&) = delete;
  ~Suite();

  // FAMILY/SCENE/LABEL
  void add_scene(const std::string& family, const SceneEntry& scene, const std::string& label,
                 const Contender& contender);
  // Its counters become figures.
  void add_figures(const std::string& name, const std::function<Timing()>& measure);

  // Returns how many benchmarks the filter chose.
  std::size_t run();

  Results& results() { return results_; }
  // One line for each benchmark that ended in an error.
  const std::vector<std::string>& errors() const { return errors_; }

 private:
  void add(const std::string& name, const std::function<Timing()>& measure);
  void keep(const Measurement& measurement);

  MeasureSettings settings_;
  Counters counters_;
  // By benchmark, and then by counter. With --benchmark_repetitions, the results have the median of each list.
  std::map<std::string, std::vector<Measurement>> repetitions_;
  std::map<std::string, std::map<std::string, std::vector<double>>> repeated_figures_;
  Results results_;
  std::vector<std::string> errors_;
};

}  // namespace tickcheck::bench
