#include "generate/simplicity.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <concepts>

#include "model/body_fields.hpp"
#include "model/edit.hpp"
#include "model/rect_index.hpp"

namespace tickcheck {
namespace {

// The significant digits, and one more for each place after the point or past the tens.
int digits_of(double value) {
  if (value == 0) return 0;
  char text[32];
  char* const end = std::to_chars(std::begin(text), std::end(text), std::abs(value), std::chars_format::scientific).ptr;
  char* const mark = std::find(text, end, 'e');
  const int digits = std::max(1, static_cast<int>(mark - text) - 1);
  int exponent = 0;
  std::from_chars(mark + (mark[1] == '+' ? 2 : 1), end, exponent);
  return digits + std::max(0, digits - 1 - exponent) + std::max(0, exponent - 1);
}

bool starts_overlapping(const Scenario& scenario) {
  const RectIndex index = index_of(scenario.bodies);
  return std::ranges::any_of(scenario.bodies, [&](const Body& mover) {
    if (!is_mover(mover) || mover.sensor) return false;
    bool is_inside = false;
    index.for_each_touching(Rect::of(mover.box), [&](int i) {
      const Body& other = scenario.bodies[i];
      is_inside =
          is_inside || (&other != &mover && !other.sensor && !other.one_way && overlap_depth(mover.box, other.box) > 0);
    });
    return is_inside;
  });
}

class Tally {
 public:
  explicit Tally(Complexity& total) : total_(total) {}

  void number(double value, double ideal = 0) {
    total_.digits += digits_of(value);
    total_.magnitude += std::abs(value - ideal) + (value < 0 ? 0.001 : 0);
  }

  void option(double value, double usual) {
    if (value == usual) return;
    ++total_.options;
    number(value, 1);
  }

  void flag(bool is_set) { total_.options += is_set ? 1 : 0; }

  void body(const Body& body) {
    constexpr double handy_size = 10;
    total_.magnitude += static_cast<double>(body.id);
    for (const int axis : {0, 1}) {
      number(body.box.position[axis]);
      number(body.box.size[axis], handy_size);
      number(body.velocity[axis]);
    }
    flag(body.kind == Kind::Kinematic);
    for_each_body_field([&](const auto& field) {
      if (field.is_default(body)) return;
      flag(true);
      numbers_in(body.*field.member);
    });
  }

 private:
  void numbers_in(double value) { number(value, 1); }
  void numbers_in(const std::optional<double>& value) { number(*value, 1); }
  void numbers_in(const std::optional<Ai>& ai) {
    for (const double value : {ai->sight, ai->reach, ai->speed}) number(value);
  }
  void numbers_in(std::integral auto /*flag_or_bits*/) {}

  Complexity& total_;
};

}  // namespace

Complexity complexity_of(const Scenario& scenario) {
  const Scenario usual;
  Complexity total{
      .starts_overlapping = starts_overlapping(scenario),
      .bodies = count_bodies(scenario),
      .movers = count_movers(scenario),
      .directions = static_cast<int>(scenario.inputs.size() + scenario.time_scales.size() + scenario.rewinds.size()),
      .has_frames = scenario.frames_ms.has_value(),
      .duration = duration(scenario)};
  Tally tally(total);
  tally.option(scenario.tick_hz, usual.tick_hz);
  tally.option(scenario.max_frame_ms, usual.max_frame_ms);
  tally.option(scenario.gravity.x, 0);
  tally.option(scenario.gravity.y, 0);
  for_each_body(scenario, [&](const Body& body) { tally.body(body); });
  for (const Input& input : scenario.inputs) {
    tally.flag(input.frame > 0);
    tally.number(input.value.x);
    tally.number(input.value.y);
    total.magnitude += input.tick + input.frame;
  }
  for (const TimeScale& change : scenario.time_scales) tally.number(change.scale);
  for (const Rewind& rewind : scenario.rewinds) total.magnitude += rewind.after_tick + rewind.to_tick;
  if (!scenario.frames_ms) return total;
  for (const double frame_ms : *scenario.frames_ms) tally.number(frame_ms);
  return total;
}

}  // namespace tickcheck
