// Random numbers that are the same for one seed with every compiler and standard library.
// C++ leaves open the order of a call's arguments and of an operator's operands, so draw in only one of them.
#pragma once

#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

namespace tickcheck {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  // SplitMix64.
  std::uint64_t bits() {
    std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
    return mixed ^ (mixed >> 31);
  }

  double unit() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  bool chance(double probability) { return unit() < probability; }
  double sign() { return chance(0.5) ? 1 : -1; }
  double between(double low, double high) { return low + (high - low) * unit(); }
  // Both ends included; `low` if the range is empty.
  int whole(int low, int high) {
    return high <= low ? low : low + static_cast<int>(bits() % (static_cast<std::uint64_t>(high - low) + 1));
  }

  // Each doubling from `low` to `high` is about as likely as any other. It avoids exp and log, whose last bits vary.
  double scale(double low, double high) {
    if (high <= low) return high;
    const int doublings = std::ilogb(high / low) + 1;
    while (true) {
      const double base = std::ldexp(low, whole(0, doublings - 1));
      if (base * 2 <= high) return between(base, base * 2);
      if (chance(high / base - 1)) return between(base, high);
    }
  }

  template <typename Value>
  Value one_of(std::initializer_list<Value> values) {
    return values.begin()[whole(0, static_cast<int>(values.size()) - 1)];
  }

  template <typename Values>
  auto& among(Values& values) {
    return values[whole(0, static_cast<int>(values.size()) - 1)];
  }

  template <typename Value>
  void shuffle(std::vector<Value>& values) {
    for (int i = static_cast<int>(values.size()) - 1; i > 0; --i) std::swap(values[i], values[whole(0, i)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace tickcheck
