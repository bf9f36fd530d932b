#include "app/program.hpp"
#include "app/subject_main.hpp"

int main(int argc, char** argv) {
  using namespace tickcheck;
  return run_with_subject(subject, [&](const Catalog& catalog, std::span<const Property* const> properties) {
    return run_main(argc, argv, catalog, properties);
  });
}
