#include "program/families.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "engines/host/process_engine.hpp"
#include "measure/check_rate.hpp"
#include "measure/fuzz_rate.hpp"
#include "measure/level_cost.hpp"
#include "measure/snapshot_cost.hpp"
#include "support/escape.hpp"
#include "tickcheck/check.hpp"

namespace tickcheck::bench {
namespace {

void add_variants(Suite& suite, const Catalog& catalog, const std::string& option,
                  std::initializer_list<const char*> values, std::initializer_list<std::string_view> scenes) {
  if (!has_option(*catalog.find(baseline_engine), option)) return;
  for (const std::string_view scene : scenes) {
    for (const char* value : values) {
      const Contender variant = from_catalog(catalog, std::string(baseline_engine), {{option, value}});
      suite.add_scene(option, find_scene(scene), value, variant);
    }
  }
}

void add_snapshot_benchmark(Suite& suite, const SceneEntry& entry, const Contender& contender) {
  suite.add_figures(fmt::format("snapshot/{}/{}", entry.name, contender.name), [entry, contender] {
    const BenchScene scene = entry.make();
    const SnapshotCost cost = measure_snapshots(scene, dynamic_cast<LinkedEngine&>(*contender.make({})));
    const auto bodies = static_cast<double>(scene.scenario.bodies.size());
    return Timing{(cost.save_ns + cost.restore_ns) / 1e9,
                  {{"save_ns_per_body", cost.save_ns / bodies}, {"restore_ns_per_body", cost.restore_ns / bodies}}};
  });
}

}  // namespace

void add_step_benchmarks(Suite& suite, const std::vector<Contender>& contenders) {
  for (const SceneEntry& scene : standard_scenes()) {
    for (const Contender& contender : contenders) suite.add_scene("step", scene, contender.name, contender);
  }
}

void add_reference_benchmarks(Suite& suite, const Catalog& catalog) {
  add_variants(suite, catalog, "collision", {"swept", "substep", "speed-cap"}, {"sparse-10k", "bullets"});
  add_variants(suite, catalog, "broadphase", {"grid", "quadtree", "brute"}, {"sparse-1k", "sparse-10k"});
  add_variants(suite, catalog, "threads", {"1", "2"}, {"sparse-100k"});
  const Contender reference = from_catalog(catalog, std::string(baseline_engine));
  for (const SceneEntry& scene : worst_case_scenes()) suite.add_scene("worst", scene, reference.name, reference);
  for (const char* scene : {"sparse-1k", "sparse-100k", "tiles"}) {
    add_snapshot_benchmark(suite, find_scene(scene), reference);
  }
}

void add_level_benchmarks(Suite& suite, const std::vector<Contender>& contenders) {
  for (const Contender& contender : contenders) {
    const bool is_linked_box2d = contender.name == "box2d" || contender.name == "box2d3-native";
    if (contender.name != baseline_engine && !is_linked_box2d) continue;
    for (const int tiles : {5'000, 50'000}) {
      suite.add_figures(fmt::format("level/tiles-{}k/{}", tiles / 1000, contender.name), [tiles, contender] {
        const Scenario level = tile_level(tiles);
        const double removal_ns = measure_tile_removal_ns(level, dynamic_cast<LinkedEngine&>(*contender.make({})));
        Timing timing{removal_ns / 1e9, {{"remove_tile_us", removal_ns / 1e3}}};
        if (contender.name != baseline_engine) return timing;
        const RollbackCost cost = measure_rollback(level);
        timing.counters.insert({{"rewind_us", cost.rewind_ns / 1e3},
                                {"changing_rewind_us", cost.changing_rewind_ns / 1e3},
                                {"hash_us", cost.hash_ns / 1e3},
                                {"history_bytes", cost.history_bytes}});
        return timing;
      });
    }
  }
}

// With the engine's default options, as `check` runs it.
void add_check_benchmark(Suite& suite, const Catalog& catalog, const std::string& engine) {
  suite.add_figures("check/all/" + engine, [&catalog, engine] {
    const CheckRate rate = measure_check_rate(*catalog.make(engine), 500);
    return Timing{rate.seconds / rate.cases,
                  {{"cases_per_second", rate.cases / rate.seconds},
                   {"harness_percent", 100 * (1 - rate.engine_seconds / rate.seconds)}}};
  });
}

void add_fuzz_benchmarks(Suite& suite, const Catalog& catalog) {
  constexpr double campaign_s = 30;
  const std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe");
  const std::string fuzzer = self.parent_path() / "tickcheck_fuzz";
  if (!std::filesystem::exists(fuzzer)) return;
  for (const bool is_process : {false, true}) {
    suite.add_figures(is_process ? "fuzz/worlds/process" : "fuzz/worlds/reference", [=, &catalog] {
      const std::string command = shell_command({self, std::string(answer_command)});
      const std::unique_ptr<Engine> engine =
          is_process ? make_process_engine({command}) : catalog.make(baseline_engine);
      const CheckRate check = measure_check_rate(*engine, static_cast<int>(CheckSettings().cases));
      const double rate =
          measure_fuzz_rate(fuzzer, is_process ? Arguments{"--engine-cmd", command} : Arguments{}, campaign_s);
      return Timing{1 / rate,
                    {{"worlds_per_second", rate}, {"percent_of_check", 100 * rate * check.seconds / check.cases}}};
    });
  }
}

}  // namespace tickcheck::bench
