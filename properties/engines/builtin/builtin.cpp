#include "engines/builtin/builtin.hpp"

#include "engines/box2d/box2d.hpp"
#include "engines/reference/reference_engine.hpp"
#include "engines/textbook/textbook.hpp"

namespace tickcheck {

Catalog builtin_catalog() {
  Catalog catalog;
  catalog.engines.push_back(reference_engine());
  catalog.engines.push_back(textbook_entry());
  catalog.engines.push_back(box2d_entry());
  return catalog;
}

}  // namespace tickcheck
