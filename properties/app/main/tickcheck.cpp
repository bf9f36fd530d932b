#include "app/program.hpp"
#include "engines/builtin.hpp"

int main(int argc, char** argv) {
  return tickcheck::run_main(argc, argv, tickcheck::builtin_catalog(), tickcheck::builtin_properties());
}
