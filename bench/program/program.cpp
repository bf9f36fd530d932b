#include "program/program.hpp"

#include <benchmark/benchmark.h>

#include "program/families.hpp"

namespace tickcheck::bench {

int run_program(int argc, char** argv, const Catalog& catalog) {
  benchmark::Initialize(&argc, argv);
  Suite suite({.profile = argc > 1 && std::string_view(argv[1]) == "--profile"});
  std::vector<Contender> contenders;
  for (const EngineEntry& entry : catalog.engines) {
    if (entry.make && entry.name != "textbook" && entry.name != "mutant") {
      contenders.push_back(from_catalog(catalog, entry.name));
    }
  }
  add_step_benchmarks(suite, contenders);
  add_reference_benchmarks(suite, catalog);
  suite.run();
  return suite.errors().empty() ? 0 : 1;
}

}  // namespace tickcheck::bench
