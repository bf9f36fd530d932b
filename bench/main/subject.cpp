#include "app/subject_main.hpp"
#include "program/program.hpp"

int main(int argc, char** argv) {
  using namespace tickcheck;
  return run_with_subject(subject, [&](const Catalog& catalog, std::span<const Property* const> /*properties*/) {
    return bench::run_program(
        argc, argv, [&](const Options& options) { return catalog.make(catalog.engines.front().name, options); });
  });
}
