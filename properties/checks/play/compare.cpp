#include "checks/play/compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "checks/play/properties.hpp"

namespace tickcheck::play {
namespace {

std::optional<Violation> compare_bodies(const Tick& a, const Tick& b, double epsilon) {
  for (const BodyAt& body : a.bodies) {
    const BodyAt* other = b.find(body.id);
    const double px = other != nullptr ? difference_of(body.shape, other->shape) : 0;
    if (px <= epsilon) continue;
    const std::string who = body.id == player_id ? "the player" : fmt::format("body {}", body.id);
    if (std::isinf(px)) return Violation{.message = who + " has another shape", .ids = {body.id}};
    return Violation{
        .message = fmt::format("{} is {:.4g} px away", who, px), .ids = {body.id}, .size = px, .unit = "px"};
  }
  if (std::ranges::equal(a.bodies, b.bodies, {}, &BodyAt::id, &BodyAt::id)) return std::nullopt;
  return Violation{.message = "other bodies are listed"};
}

std::string_view key_that_differs(const Tick& a, const Tick& b) {
  if (!std::ranges::equal(a.bodies, b.bodies, {}, &BodyAt::placed, &BodyAt::placed)) return "placed";
  if (a.state != b.state) return "state";
  if (a.removed != b.removed) return "removed";
  if (a.added != b.added) return "added";
  if (a.reached != b.reached) return "reached";
  if (a.broken.has_value() != b.broken.has_value()) return "broken";
  if (a.busy != b.busy) return "busy";
  return a.over != b.over ? "over" : "";
}

bool have_same_layout(const Layout& a, const Layout& b, double epsilon) {
  const auto is_alike = [&](const Solid& ours, const Solid& theirs) {
    return ours.id == theirs.id && ours.one_way == theirs.one_way && difference_of(ours.shape, theirs.shape) <= epsilon;
  };
  return &a == &b || (a.bounds.low == b.bounds.low && a.bounds.high == b.bounds.high &&
                      std::ranges::equal(a.solids, b.solids, is_alike));
}

}  // namespace

double difference_of(const Shape& a, const Shape& b) {
  if (a.form != b.form || a.numbers.size() != b.numbers.size()) return std::numeric_limits<double>::infinity();
  double greatest = 0;
  for (std::size_t i = 0; i < a.numbers.size(); ++i)
    greatest = std::max(greatest, std::abs(a.numbers[i] - b.numbers[i]));
  return greatest;
}

std::optional<Fault> first_difference(const PlayRun& a, const PlayRun& b, double epsilon, Compared compared) {
  if (compared == Compared::Everything && !have_same_layout(*a.trace.layout, *b.trace.layout, epsilon)) {
    return fault_at(a, 0, "", "the level begins with other solids or bounds");
  }
  const int end = std::min(a.tick_number(a.trace.ticks.size()), b.tick_number(b.trace.ticks.size()));
  for (int tick = std::max(a.play.from, b.play.from); tick < end; ++tick) {
    const Tick& ours = a.trace.ticks[tick - a.play.from];
    const Tick& theirs = b.trace.ticks[tick - b.play.from];
    std::optional<Violation> violation = compare_bodies(ours, theirs, epsilon);
    if (!violation && compared == Compared::Everything && epsilon == 0) {
      const std::string_view key = key_that_differs(ours, theirs);
      if (!key.empty()) violation = {.message = fmt::format("`{}` is not the same", key)};
    }
    if (!violation) continue;
    violation->tick = tick;
    return Fault{.violation = *violation, .where = a.player_near(tick - a.play.from), .proven_at = tick};
  }
  return std::nullopt;
}

}  // namespace tickcheck::play
