#include "program/families.hpp"

namespace tickcheck::bench {
namespace {

void add_variants(Suite& suite, const Catalog& catalog, const std::string& option,
                  std::initializer_list<const char*> values, std::initializer_list<std::string_view> scenes) {
  if (!has_option(*catalog.find(baseline_engine), option)) return;
  for (const std::string_view scene : scenes) {
    for (const char* value : values) {
      const Contender variant = from_catalog(catalog, std::string(baseline_engine), {{option, value}});
      suite.add_trial(option, find_scene(scene), value, variant);
    }
  }
}

}  // namespace

void add_step_benchmarks(Suite& suite, const std::vector<Contender>& contenders) {
  for (const SceneEntry& scene : standard_scenes()) {
    for (const Contender& contender : contenders) suite.add_trial("step", scene, contender.name, contender);
  }
}

void add_reference_benchmarks(Suite& suite, const Catalog& catalog) {
  add_variants(suite, catalog, "collision", {"swept", "substep", "speed-cap"}, {"sparse-10k", "bullets"});
  add_variants(suite, catalog, "broadphase", {"grid", "quadtree", "brute"}, {"sparse-1k", "sparse-10k"});
  add_variants(suite, catalog, "threads", {"1", "2"}, {"sparse-100k"});
  const Contender reference = from_catalog(catalog, std::string(baseline_engine));
  for (const SceneEntry& scene : worst_case_scenes()) suite.add_trial("worst", scene, reference.name, reference);
}

}  // namespace tickcheck::bench
