// The engines that a program can make by name.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engines/host/entry.hpp"

namespace tickcheck {

// A planted fault, as `list` shows it.
struct MutantListing {
  std::string name;
  std::string property;  // the one that should catch it
  std::string summary;
  bool needs_large_case = false;  // or a long one
  bool is_deep = false;           // the default `check` misses it
};

struct Catalog {
  std::vector<EngineEntry> engines;  // the first is the default
  std::vector<MutantListing> mutants;

  // Null if there is none.
  const EngineEntry* find(std::string_view name) const;
  // Options that are left out get their defaults. Throws InputError for an unknown engine, option or value, and
  // EngineUnusable for an engine that is not set up.
  std::unique_ptr<Engine> make(std::string_view name, const Options& options = {}) const;
};

}  // namespace tickcheck
