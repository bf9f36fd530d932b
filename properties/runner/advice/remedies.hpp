// The usual cause of each kind of failure, and its remedy.
#pragma once

#include <string_view>

namespace tickcheck {

struct Remedy {
  std::string_view kinds;  // with spaces between them
  std::string_view text;
  std::string_view example;  // the file of the reference that does it right, if any does
};

// Null for a kind that no built-in property has.
const Remedy* find_remedy(std::string_view kind);

}  // namespace tickcheck
