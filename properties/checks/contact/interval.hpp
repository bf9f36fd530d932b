// Interval arithmetic. A judge keeps every value that a correct engine could have, and blames only what lies outside.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace tickcheck {

struct Interval {
  double low = 0;
  double high = 0;

  static Interval of(double value) { return {value, value}; }
  static Interval around(double value, double error) { return {value - error, value + error}; }
  static Interval anything() { return around(0, std::numeric_limits<double>::infinity()); }

  double largest() const { return std::max(-low, high); }
  bool is_bounded() const { return std::isfinite(largest()); }
  // The smallest interval that also holds the other.
  Interval hull(Interval other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
  Interval hull(double value) const { return hull(of(value)); }
  Interval grown(double by) const { return {low - by, high + by}; }
  double nearest_to(double value) const { return std::clamp(value, low, high); }
  // The intersection, or this one's nearest end if there is none.
  Interval narrowed_to(Interval other) const { return {nearest_to(other.low), nearest_to(other.high)}; }

  friend Interval operator+(Interval a, Interval b) { return {a.low + b.low, a.high + b.high}; }
  friend Interval operator+(Interval a, double b) { return a + of(b); }
  friend Interval operator-(Interval a, Interval b) { return {a.low - b.high, a.high - b.low}; }
  // The factor is not 0.
  friend Interval operator*(Interval a, double factor) { return of(a.low * factor).hull(a.high * factor); }
};

}  // namespace tickcheck
