#include "checks/judging/ai.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "checks/judging/deaths.hpp"
#include "checks/judging/motion.hpp"

namespace tickcheck {
namespace {

// -1 for a mover with no AI or no target. One whose own time runs slow may think less often, and is not judged.
int target_of(const Timeline& timeline, int hunter) {
  const Body& body = *timeline.actor(hunter).body;
  return body.ai && body.time_rate >= 1 && body.ai->target != body.id ? timeline.find(body.ai->target) : -1;
}

Vec2 centre_at(const Actor& actor, Vec2 position) { return position + actor.size() * 0.5; }

enum class Sight { Out, Unsure, In };

// An engine may think before the move or after it, and may measure the distance in any of the usual ways.
Sight sight_in(const Timeline& timeline, int tick, int hunter, int target) {
  const auto end_of = [&](int index) {
    if (index >= timeline.movers())
      return timeline.surely_stands(tick, index) ? timeline.start(tick, index) : std::nullopt;
    const BodyState* state = timeline.state(tick, index);
    return state != nullptr ? std::optional(state->position) : std::nullopt;
  };
  const std::optional<Vec2> ends[][2] = {{timeline.start(tick, hunter), timeline.start(tick, target)},
                                         {end_of(hunter), end_of(target)}};
  const double sight = timeline.actor(hunter).body->ai->sight;
  bool in = true;
  bool out = true;
  for (const auto& [ours, theirs] : ends) {
    if (!ours || !theirs) return Sight::Unsure;
    const Vec2 apart = absolute(centre_at(timeline.actor(target), *theirs) - centre_at(timeline.actor(hunter), *ours));
    in = in && apart.x + apart.y < sight - 4 * timeline.slack();
    out = out && largest_part(apart) > sight + 4 * timeline.slack();
  }
  return in ? Sight::In : out ? Sight::Out : Sight::Unsure;
}

std::string_view state_after(const Timeline& timeline, int tick, int mover) {
  const BodyState* state = tick >= 1 && tick <= timeline.ticks() ? timeline.state(tick, mover) : nullptr;
  return state != nullptr ? state->state : std::string_view();
}

bool names_a_hunt(std::string_view state) { return mentions_any(state, {"chas", "attack", "hunt", "pursu"}); }

// Hunting may go on once it has begun, so only the time before the target can first have been in sight is judged.
std::optional<Violation> hunt_before_sighting(const Timeline& timeline, int ticks, int hunter, int target) {
  for (int tick = 1; tick <= ticks && sight_in(timeline, tick, hunter, target) == Sight::Out; ++tick) {
    const std::string_view state = state_after(timeline, tick, hunter);
    if (!names_a_hunt(state)) continue;
    const BodyId id = timeline.actor(hunter).id();
    const BodyId target_id = timeline.actor(target).id();
    return Violation{
        .kind = "ai-sees-too-far",
        .message = fmt::format("body {} is in the state `{}` in tick {}, though its target {} has never been "
                               "within `sight`",
                               id, state, tick, target_id),
        .tick = tick,
        .ids = {id, target_id}};
  }
  return std::nullopt;
}

// An AI whose target has died.
struct BereftHunter {
  int target = 0;
  int first_tick = 0;            // in which the target takes no part
  std::optional<Vec2> corpse{};  // the centre of the target when it was last listed
  std::optional<Vec2> last_move{};
  double last_distance = 0;
};

// By its usual name, or because the hunter had it with the target in sight and another before it first saw the target.
bool is_hunting_state(const Timeline& timeline, int hunter, const BereftHunter& bereft, std::string_view state) {
  if (names_a_hunt(state)) return true;
  const int last = bereft.first_tick - 1;
  return last > 1 && !state.empty() && state == state_after(timeline, last, hunter) &&
         sight_in(timeline, last, hunter, bereft.target) == Sight::In &&
         sight_in(timeline, 1, hunter, bereft.target) == Sight::Out && state != state_after(timeline, 1, hunter);
}

std::optional<Vec2> place_of_death(const Timeline& timeline, int index, int death) {
  const Actor& target = timeline.actor(index);
  if (index >= timeline.movers()) return centre_at(target, target.body->box.position);
  const BodyState* last = timeline.state(death - 1, index);
  return last != nullptr ? std::optional(centre_at(target, last->position)) : std::nullopt;
}

// An idle body may stop at once or drift on. One that later turns towards the place of the death, or stops dead just as
// it comes within `reach` of it, is still being steered.
bool steers_for_the_dead(const Motion& motion, int hunter, BereftHunter& bereft) {
  const Timeline& timeline = motion.timeline();
  const Actor& actor = timeline.actor(hunter);
  const Move& move = motion.move(hunter);
  const std::optional<Vec2>& corpse = bereft.corpse;
  const Rect path = move.range.joined(move.approach);
  const bool drifts = corpse && move.survived && timeline.scenario().gravity == Vec2{} && actor.body->drag == 0 &&
                      !timeline.engine().damping && timeline.engine().clock != ClockKind::Variable &&
                      timeline.inputs(motion.tick(), hunter).empty() && motion.is_clear(hunter, path.low, path.high);
  const Vec2 moved = move.to - move.from;
  const std::optional<Vec2> before = std::exchange(bereft.last_move, drifts ? std::optional(moved) : std::nullopt);
  if (!drifts) return false;
  const Vec2 towards = *corpse - centre_at(actor, move.from);
  const double distance_before = std::exchange(bereft.last_distance, length(towards));
  if (!before) return false;
  const double blur = 4 * timeline.slack();
  const Vec2 turn = moved - *before;
  const bool turns = Rect::spanning({}, *before).depth_of(moved) < -blur && turn.x * towards.x + turn.y * towards.y > 0;
  const double reach = actor.body->ai->reach;
  return turns ||
         (moved == Vec2{} && largest_part(*before) > blur && distance_before > reach && length(towards) <= reach);
}

}  // namespace

Judgement judge_first_sighting(const Timeline& timeline, int hunter) {
  const int target = target_of(timeline, hunter);
  const int ticks = std::min(timeline.ticks(), timeline.first_wall_move() - 1);
  const std::string_view idle = state_after(timeline, 1, hunter);
  if (target < 0 || ticks == 0 || idle.empty() || sight_in(timeline, 1, hunter, target) != Sight::Out) return {};
  if (std::optional<Violation> found = hunt_before_sighting(timeline, ticks, hunter, target)) return {true, found};
  int seen_since = 0;
  for (int tick = 2; tick <= ticks; ++tick) {
    const bool in_sight = sight_in(timeline, tick, hunter, target) == Sight::In;
    if (state_after(timeline, tick, hunter) == idle) {
      seen_since = !in_sight ? 0 : seen_since > 0 ? seen_since : tick;
      continue;
    }
    // Only a state that does change shows that it tells of the hunt.
    if (seen_since == 0 || !in_sight) return {.exercised = true};
    const BodyId id = timeline.actor(hunter).id();
    const BodyId target_id = timeline.actor(target).id();
    return {.exercised = true,
            .violation = Violation{
                .kind = "ai-lags",
                .message = fmt::format("body {} had its target {} in sight from the start of tick {}, but its state "
                                       "stayed `{}` until tick {}",
                                       id, target_id, seen_since, idle, tick),
                .tick = tick,
                .ids = {id, target_id},
                .size = static_cast<double>(tick - seen_since),
                .unit = "steps"}};
  }
  return {};
}

Judgement judge_hunts_of_the_dead(const Timeline& timeline) {
  std::map<int, BereftHunter> hunters;
  for (int hunter = 0; hunter < timeline.movers(); ++hunter) {
    const int target = target_of(timeline, hunter);
    const int death = target >= 0 ? death_tick(timeline, target) : never;
    if (death != never)
      hunters[hunter] = {target, death == timeline.actor(target).killed ? death : death + 1,
                         place_of_death(timeline, target, death)};
  }
  Judgement judgement;
  for (Motion motion(timeline); !hunters.empty() && motion.advance();) {
    for (const int hunter : motion.active()) {
      const auto entry = hunters.find(hunter);
      if (entry == hunters.end() || motion.tick() < entry->second.first_tick) continue;
      BereftHunter& bereft = entry->second;
      judgement.exercised = true;
      const std::string_view state = state_after(timeline, motion.tick(), hunter);
      const bool by_state = is_hunting_state(timeline, hunter, bereft, state);
      if (!by_state && !steers_for_the_dead(motion, hunter, bereft)) continue;
      const BodyId id = timeline.actor(hunter).id();
      const BodyId target_id = timeline.actor(bereft.target).id();
      judgement.violation = {
          .kind = "chases-the-dead",
          .message = fmt::format("body {} died in tick {}, but in tick {} body {} {}", target_id,
                                 death_tick(timeline, bereft.target), motion.tick(), id,
                                 by_state ? fmt::format("is still in the state `{}`", state) : "still steers for it"),
          .tick = motion.tick(),
          .ids = {id, target_id}};
      return judgement;
    }
  }
  return judgement;
}

}  // namespace tickcheck
