#include "checks/judging/compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "model/names.hpp"
#include "model/rect.hpp"

namespace tickcheck {
namespace {

// Damage from several bodies may be summed in any order.
constexpr double hp_rounding = 1e-9;

std::vector<const BodyState*> sorted_by_id(const Tick& tick) {
  std::vector<const BodyState*> sorted;
  sorted.reserve(tick.bodies.size());
  for (const BodyState& body : tick.bodies) sorted.push_back(&body);
  std::ranges::sort(sorted, {}, &BodyState::id);
  return sorted;
}

std::vector<Event> gameplay_events(const Tick& tick) {
  std::vector<Event> events = tick.events;
  std::erase_if(events, [](const Event& event) { return event.type == EventType::Update; });
  return sorted_events(std::move(events));
}

}  // namespace

bool is_rounding(Vec2 a, Vec2 b) { return largest_part(a - b) <= std::max(0.01, largest_part(a) * 0x1p-22); }

bool is_worse(const Violation& found, const std::optional<Violation>& known) {
  const auto rank = [](const Violation& violation) {
    return std::pair(!violation.kind.ends_with(rounding_suffix), violation.size);
  };
  return !known || rank(found) > rank(*known);
}

std::vector<Event> sorted_events(std::vector<Event> events) {
  for (Event& event : events) {
    if (event.type == EventType::Contact && event.other < event.id) std::swap(event.id, event.other);
  }
  std::ranges::sort(events, {}, [](const Event& e) { return std::tie(e.type, e.id, e.other, e.system); });
  return events;
}

void Comparison::add(const Trace& a, const Trace& b, std::size_t ticks) {
  const std::size_t shared = std::min({a.ticks.size(), b.ticks.size(), ticks});
  for (std::size_t i = 0; i < shared; ++i) add(static_cast<int>(i) + 1, a.ticks[i], b.ticks[i]);
}

void Comparison::add(int tick, const Tick& a, const Tick& b) {
  if (a.bodies != b.bodies) {
    const std::vector<const BodyState*> ours = sorted_by_id(a);
    const std::vector<const BodyState*> theirs = sorted_by_id(b);
    for (auto our = ours.begin(), their = theirs.begin(); our != ours.end() || their != theirs.end();) {
      const bool take_ours = their == theirs.end() || (our != ours.end() && (*our)->id <= (*their)->id);
      const bool take_theirs = our == ours.end() || (their != theirs.end() && (*their)->id <= (*our)->id);
      add(tick, take_ours ? *our++ : nullptr, take_theirs ? *their++ : nullptr);
    }
  }
  if (depth_ == Depth::Outcome || a.events == b.events) return;
  if (depth_ == Depth::Everything && epsilon_ == 0) return add_events(tick, a.events, b.events);
  add_events(tick, gameplay_events(a), gameplay_events(b));
}

void Comparison::add(int tick, const BodyState* a, const BodyState* b) {
  if (a == nullptr || b == nullptr) {
    if (a != b) note({tick, (a != nullptr ? a : b)->id, "survival"});
    return;
  }
  const Vec2 gap = absolute(a->position - b->position);
  const Difference in_position{tick, a->id, gap.x >= gap.y ? "x position" : "y position", largest_part(gap), "px"};
  if (in_position.size > widest_.size) widest_ = in_position;
  if (in_position.size > epsilon_) note(in_position, !is_rounding(a->position, b->position));
  const double hp_gap = std::abs(a->hp.value_or(0) - b->hp.value_or(0));
  if (hp_gap > hp_rounding * std::max(1.0, std::abs(a->hp.value_or(0)))) note({tick, a->id, "hp", hp_gap, "hp"});
  if (depth_ != Depth::Outcome && epsilon_ == 0) add_details(tick, *a, *b);
}

void Comparison::add_details(int tick, const BodyState& a, const BodyState& b) {
  if (a.state != b.state) note({tick, a.id, "state"});
  if (depth_ != Depth::Everything) return;
  const Vec2 ours = a.velocity.value_or(Vec2{});
  const Vec2 theirs = b.velocity.value_or(Vec2{});
  if (ours != theirs) note({tick, a.id, "velocity", largest_part(ours - theirs), "px/s"}, !is_rounding(ours, theirs));
  if (a.animation != b.animation) note({tick, a.id, "animation"});
}

void Comparison::add_events(int tick, const std::vector<Event>& a, const std::vector<Event>& b) {
  const auto [ours, theirs] = std::ranges::mismatch(a, b);
  if (ours == a.end() && theirs == b.end()) return;
  const Event& odd = ours != a.end() ? *ours : *theirs;
  const Difference difference{.tick = tick, .id = odd.id, .field = "list of events", .event = name_of(odd.type)};
  if (epsilon_ == 0) return note(difference);
  // Runs that differ a little may meet a tick apart.
  if (!first_in_events_) first_in_events_ = difference;
}

void Comparison::note(const Difference& difference, bool visible) {
  if (!first_) first_ = difference;
  if (visible && !first_visible_) first_visible_ = difference;
}

std::optional<Violation> Comparison::violation(std::string_view kind, std::string_view when) const {
  if (!differs()) return std::nullopt;
  const Difference& first = first_visible_ ? *first_visible_ : first_ ? *first_ : *first_in_events_;
  const std::string amount = first.unit.empty() ? "" : fmt::format(" by {:.4g} {}", first.size, first.unit);
  Violation found{.kind = fmt::format("{}{}", kind, differs_visibly() ? "" : rounding_suffix),
                  .message = fmt::format("the {} of body {} differs{} in tick {} {}", first.field, first.id, amount,
                                         first.tick, when),
                  .tick = first.tick,
                  .ids = {first.id}};
  if (!first.event.empty()) found.message += fmt::format(", from the event `{}` on", first.event);
  const Difference& worst = widest_.size > epsilon_ ? widest_ : first;
  found.size = worst.size;
  found.unit = worst.unit;
  if (worst.unit != first.unit || worst.size > 1.5 * first.size) {
    found.message += fmt::format("; body {} is {:.4g} px off by tick {}", worst.id, worst.size, worst.tick);
    if (worst.id != first.id) found.ids.push_back(worst.id);
  }
  if (first_ && first_->tick < first.tick) {
    found.message += fmt::format("; it grew from a difference by rounding in tick {}", first_->tick);
  }
  return found;
}

double Comparison::margin() const { return epsilon_ > 0 ? std::max(0.0, 1 - widest_.size / epsilon_) : 1; }

bool anything_moved(const Run& run, std::size_t ticks) {
  const std::size_t count = std::min(ticks, run.trace.ticks.size());
  if (count == 0) return false;
  const std::vector<const BodyState*> last = sorted_by_id(run.trace.ticks[count - 1]);
  return std::ranges::any_of(run.scenario.bodies, [&](const Body& body) {
    const auto found = std::ranges::lower_bound(last, body.id, {}, &BodyState::id);
    return found != last.end() && (*found)->id == body.id &&
           largest_part((*found)->position - body.box.position) > 1e-6;
  });
}

}  // namespace tickcheck
