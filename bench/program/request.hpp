// What the command line asks for, besides Google Benchmark's flags.
#pragma once

#include <string>
#include <vector>

#include "app/flags.hpp"
#include "program/measure_scene.hpp"

namespace tickcheck::bench {

struct Request {
  std::vector<std::string> engines;
  std::vector<std::string> engine_commands;
  bool all_engines = false;
  MeasureSettings measuring;
  std::string out_folder;
  std::string page;
  std::string load;
  std::string against;

  void declare(Flags& flags);
};

// The reference comes first. Throws InputError and EngineUnusable.
std::vector<Contender> choose_contenders(const Request& request, const Catalog& catalog);

}  // namespace tickcheck::bench
