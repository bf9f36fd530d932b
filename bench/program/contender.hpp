// An engine as the benchmarks see it.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "engines/host/catalog.hpp"

namespace tickcheck::bench {

struct Contender {
  std::string name;
  // With the given options over its own.
  std::function<std::unique_ptr<Engine>(const Options&)> make;
  bool has_continuous_option = false;
  std::vector<Options> tunings{};  // if any, each scene is timed with the one that suits it best
};

bool has_option(const EngineEntry& entry, std::string_view name);

// The catalog must outlive it. Throws InputError for an unknown name.
Contender from_catalog(const Catalog& catalog, const std::string& name, const Options& options = {});

}  // namespace tickcheck::bench
