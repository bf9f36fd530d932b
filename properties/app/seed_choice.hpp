// The flag --seed.
#pragma once

#include <cstdint>
#include <optional>
#include <ostream>
#include <random>
#include <string>

#include "app/flags.hpp"
#include "app/program.hpp"

namespace tickcheck {

class SeedChoice {
 public:
  void declare(Flags& flags, const std::string& help) {
    flags.once({"--seed", "N", help + " (default: a fresh one)"},
               [this](const std::string& text) { seed_ = parse_whole_number(text, 0, UINT64_MAX); });
  }

  // A fresh one is said at once, in case the run is cut short.
  std::uint64_t choose(const Context& context) const {
    if (seed_) return *seed_;
    // Short enough to type, and for any JSON reader to hold exactly.
    const std::uint64_t fresh = std::random_device()() % 1'000'000'000;
    context.err << "tickcheck: using --seed " << fresh << '\n';
    return fresh;
  }

 private:
  std::optional<std::uint64_t> seed_;
};

}  // namespace tickcheck
