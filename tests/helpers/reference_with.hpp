#pragma once

#include "engines/host/catalog.hpp"
#include "engines/reference/reference_engine.hpp"

namespace tickcheck {

inline std::unique_ptr<Engine> reference_with(const Options& options = {}) {
  return Catalog{.engines = {reference_engine()}}.make("reference", options);
}

}  // namespace tickcheck
