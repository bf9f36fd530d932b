#include "app/subject_main.hpp"
#include "driver/fuzzer.hpp"

int main(int argc, char** argv) {
  using namespace tickcheck;
  return run_with_subject(subject, [&](const Catalog& catalog, std::span<const Property* const> properties) {
    return run_fuzzer(argc, argv, catalog, properties);
  });
}
