#include "driver/fuzzer.hpp"
#include "engines/builtin.hpp"

int main(int argc, char** argv) {
  return tickcheck::run_fuzzer(argc, argv, tickcheck::builtin_catalog(), tickcheck::builtin_properties());
}
