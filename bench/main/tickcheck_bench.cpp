#include "engines/builtin.hpp"
#include "program/program.hpp"

int main(int argc, char** argv) { return tickcheck::bench::run_program(argc, argv, tickcheck::builtin_catalog()); }
