#include "app/starters.hpp"

namespace tickcheck {

std::span<const Starter> all_starters() {
  static constexpr Starter starters[] = {
      {"python", "tickcheck_adapter.py", "", "python3"},
      {"javascript", "tickcheck_adapter.mjs", "", "node"},
      {"csharp", "TickcheckAdapter.cs", "mcs", "mono"},
  };
  return starters;
}

}  // namespace tickcheck
