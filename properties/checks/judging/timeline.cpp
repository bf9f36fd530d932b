#include "checks/judging/timeline.hpp"

#include <algorithm>
#include <tuple>

#include "model/edit.hpp"
#include "model/timing.hpp"

namespace tickcheck {

Timeline::Timeline(const Run& run, const Greeting& engine) : run_(run), engine_(engine) {
  index_actors();
  index_frames();
  index_inputs();
  index_ticks();
  find_first_moves();
}

void Timeline::index_actors() {
  double extent = 0;
  actors_.reserve(scenario().bodies.size());
  for (const bool moving : {true, false}) {
    movers_ = actors();
    for_each_body(scenario(), [&](const Body& body) {
      if (is_mover(body) == moving) actors_.push_back({.body = &body});
    });
  }
  std::vector<RectIndex::Entry> statics;
  statics.reserve(actors() - movers_);
  by_id_.reserve(actors_.size());
  for (int index = 0; index < actors(); ++index) {
    const Box& box = actors_[index].body->box;
    extent = std::max(extent, largest_part(box.position) + largest_part(box.size));
    by_id_.emplace_back(actors_[index].id(), index);
    if (index >= movers_) statics.push_back({Rect::of(box), index});
  }
  std::ranges::sort(by_id_);
  statics_ = RectIndex(std::move(statics));
  slack_ = engine_.tolerance + 1e-9 + extent * 1e-14;
}

void Timeline::index_frames() {
  const std::vector<double> scales = frame_scales(scenario());
  int next_tick = 1;
  for (std::size_t i = 0; i < trace().frames.size(); ++i) {
    const int steps = trace().frames[i].steps;
    first_tick_of_frame_.push_back(next_tick);
    next_tick += steps;
    if (engine_.clock != ClockKind::Variable || steps == 0) continue;
    const double frame_seconds = clamped_ms(scenario(), (*scenario().frames_ms)[i]) * scales[i] / 1000;
    seconds_.insert(seconds_.end(), steps, frame_seconds / steps);
  }
}

int Timeline::tick_of(const Input& input) const {
  if (input.frame == 0) return input.tick;
  const auto frame = static_cast<std::size_t>(input.frame);
  return frame <= first_tick_of_frame_.size() ? first_tick_of_frame_[frame - 1] : never;
}

int Timeline::first_tick_in_frame_of(int tick) const {
  const auto later = std::ranges::upper_bound(first_tick_of_frame_, tick);
  return later == first_tick_of_frame_.begin() || tick > ticks() ? tick : *std::prev(later);
}

void Timeline::index_inputs() {
  std::vector<TimedInput> all;
  all.reserve(scenario().inputs.size());
  for (const Input& input : scenario().inputs) {
    const int index = find(input.id);
    if (index < 0) continue;
    if (input.action == Action::Spawn) actors_[index].born = never;
    if (tick_of(input) <= ticks()) all.push_back({tick_of(input), index, &input});
  }
  std::ranges::sort(all, {}, [](const TimedInput& timed) { return std::pair(timed.tick, timed.input); });
  for (const TimedInput& timed : all) {
    Actor& target = actors_[timed.actor];
    if (timed.input->action == Action::Spawn) target.born = timed.tick;
    if (target.born == never || target.killed != never) continue;
    if (timed.input->action == Action::Kill) target.killed = timed.tick;
    if (timed.input->action == Action::Teleport && timed.actor >= movers_) {
      first_wall_move_ = std::min(first_wall_move_, timed.tick);
    }
    inputs_.push_back(timed);
  }
  inputs_by_actor_ = inputs_;
  std::ranges::sort(inputs_by_actor_, {},
                    [](const TimedInput& timed) { return std::tuple(timed.actor, timed.tick, timed.input); });
}

void Timeline::Track::add(int tick, const BodyState& state) {
  if (states.empty()) first = tick;
  states.resize(tick - first + 1);
  states.back() = &state;
}

void Timeline::index_ticks() {
  tracks_.resize(movers_);
  initial_.reserve(movers_);
  for (int mover = 0; mover < movers_; ++mover) {
    const Body& body = *actors_[mover].body;
    initial_.push_back({.id = body.id, .position = body.box.position, .velocity = body.velocity, .hp = body.hp});
    if (actors_[mover].born == 0) tracks_[mover].add(0, initial_.back());
  }
  for (int tick = 1; tick <= ticks(); ++tick) {
    for (const BodyState& listed : trace().ticks[tick - 1].bodies) {
      const int index = find(listed.id);
      if (index >= 0 && index < movers_) tracks_[index].add(tick, listed);
    }
    for (const Event& event : events(tick)) {
      if (event.type != EventType::Died && event.type != EventType::OutOfRange) continue;
      const int index = find(event.id);
      if (index < 0) continue;
      int& first = event.type == EventType::Died ? actors_[index].died : actors_[index].lost;
      first = std::min(first, tick);
    }
  }
}

void Timeline::find_first_moves() {
  first_move_.assign(movers_, never);
  for (int mover = 0; mover < movers_; ++mover) {
    for (const int tick : listed_ticks(mover)) {
      if (first_move_[mover] != never) break;
      const std::optional<Vec2> from = start(tick, mover);
      const BodyState* end = state(tick, mover);
      if (from && end != nullptr && largest_part(end->position - *from) > 1e-6) first_move_[mover] = tick;
    }
  }
}

int Timeline::find(BodyId id) const {
  const auto found = std::ranges::lower_bound(by_id_, id, {}, &std::pair<BodyId, int>::first);
  return found != by_id_.end() && found->first == id ? found->second : -1;
}

std::span<const TimedInput> Timeline::inputs(int tick) const {
  return std::ranges::equal_range(inputs_, tick, {}, &TimedInput::tick);
}

std::span<const TimedInput> Timeline::inputs(int tick, int index) const {
  return std::ranges::equal_range(inputs_by_actor_, std::pair(index, tick), {},
                                  [](const TimedInput& timed) { return std::pair(timed.actor, timed.tick); });
}

std::optional<Vec2> Timeline::placement(int tick, int mover) const {
  std::optional<Vec2> place;
  for (const TimedInput& timed : inputs(tick, mover)) {
    if (timed.input->action == Action::Spawn) place = timed.input->body->box.position;
    if (timed.input->action == Action::Teleport) place = timed.input->value;
  }
  return place;
}

std::optional<Vec2> Timeline::start(int tick, int index) const {
  const Actor& who = actors_[index];
  if (index >= movers_) return who.body->box.position;
  const BodyState* before = state(tick - 1, index);
  if (tick >= who.killed || (before == nullptr && tick != who.born)) return std::nullopt;
  if (const std::optional<Vec2> place = placement(tick, index)) return place;
  return before->position;
}

bool Timeline::may_stand(int tick, int index) const {
  const Actor& wall = actors_[index];
  return wall.born <= tick && tick < wall.killed && tick <= wall.died;
}

bool Timeline::surely_stands(int tick, int index) const {
  const Actor& wall = actors_[index];
  const bool may_die_unseen = wall.body->hp && !engine_.has(Feature::Events);
  return may_stand(tick, index) && !may_die_unseen;
}

}  // namespace tickcheck
