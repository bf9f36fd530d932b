#include "checks/judging/deaths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "model/names.hpp"

namespace tickcheck {
namespace {

// An engine names its own systems, so this goes by the usual words. The systems that take the kill input and remove the
// body must work on it in the tick of its death.
bool handles_deaths(std::string_view system) {
  return mentions_any(system, {"input", "clean", "remov", "dea", "destr", "kill", "reap"});
}

class DeathJudge {
 public:
  explicit DeathJudge(const Timeline& timeline) : timeline_(timeline), death_reported_(timeline.actors(), false) {
    for (int index = 0; index < timeline.actors(); ++index) {
      deaths_.push_back(death_tick(timeline, index));
      harmful_bodies_ += timeline.actor(index).body->damage > 0 ? 1 : 0;
    }
  }

  std::optional<Violation> judge() {
    std::optional<Violation> first;
    for (int mover = 0; mover < timeline_.movers(); ++mover) {
      std::optional<Violation> found = judge_presence(mover);
      if (found && (!first || found->tick < first->tick)) first = std::move(found);
    }
    for (tick_ = 1; tick_ <= (first ? first->tick - 1 : timeline_.ticks()); ++tick_) {
      for (const Event& event : timeline_.events(tick_)) {
        if (auto found = judge_event(event)) return found;
      }
    }
    return first ? first : unreported_death();
  }

 private:
  Violation fault(const char* kind, int index, const std::string& what) const {
    const BodyId id = timeline_.actor(index).id();
    return {.kind = kind, .message = fmt::format("body {} {}", id, what), .tick = tick_, .ids = {id}};
  }

  // The first fault in where a mover is listed, and where it is not.
  std::optional<Violation> judge_presence(int mover) {
    tick_ = deaths_[mover];
    std::optional<Violation> absent;
    if (tick_ <= timeline_.ticks() && timeline_.state(tick_, mover) == nullptr) absent = judge_absent(mover);
    for (const int tick : timeline_.listed_ticks(mover)) {
      if (absent && tick > absent->tick) break;
      tick_ = tick;
      const BodyState* state = timeline_.state(tick, mover);
      if (auto found = state != nullptr ? judge_listed(mover, *state) : std::nullopt) return found;
    }
    return absent;
  }

  std::optional<Violation> judge_listed(int mover, const BodyState& state) const {
    if (tick_ >= timeline_.actor(mover).lost) return std::nullopt;
    if (tick_ >= deaths_[mover]) {
      return fault("outlives-death", mover,
                   fmt::format("died in tick {}, but is in the world after tick {}", deaths_[mover], tick_));
    }
    if (state.hp && *state.hp <= 0) {
      if (std::optional<Violation> blow = first_blow_after_this_tick(mover)) return blow;
      return fault("lives-without-hp", mover,
                   fmt::format("is still alive after tick {}, with {:.4g} hp", tick_, *state.hp));
    }
    return std::nullopt;
  }

  // The same fault as living on without hp, in the form that a player notices.
  std::optional<Violation> first_blow_after_this_tick(int mover) const {
    const BodyId id = timeline_.actor(mover).id();
    for (int tick = tick_ + 1; tick <= timeline_.ticks() && tick < timeline_.actor(mover).lost; ++tick) {
      for (const Event& event : timeline_.events(tick)) {
        if (event.type != EventType::Damage || event.id != id) continue;
        return Violation{
            .kind = "fights-on",
            .message = fmt::format("body {} has no hp left after tick {}, but fights on, and hurts body {} in tick {}",
                                   id, tick_, event.other, tick),
            .tick = tick,
            .ids = {id, event.other}};
      }
    }
    return std::nullopt;
  }

  std::optional<Violation> judge_absent(int mover) const {
    const Actor& actor = timeline_.actor(mover);
    if (tick_ == actor.killed || tick_ >= actor.lost || may_run_out_of_hp(*actor.body)) {
      return std::nullopt;
    }
    if (actor.killed == never)
      return fault("vanishes", mover, fmt::format("is gone after tick {}, but nothing killed it", tick_));
    return fault("dies-early", mover,
                 fmt::format("is gone after tick {}, but is not killed until tick {}", tick_, actor.killed));
  }

  bool may_run_out_of_hp(const Body& body) const {
    return body.hp && (*body.hp <= 0 || harmful_bodies_ > (body.damage > 0 ? 1 : 0));
  }

  // A killed body takes no part in the tick of the kill. One that runs out of hp takes part in all of its last tick.
  bool is_dead(int index) const {
    return index >= 0 && (tick_ > deaths_[index] || tick_ == timeline_.actor(index).killed);
  }

  std::optional<Violation> judge_event(const Event& event) {
    const int actor = timeline_.find(event.id);
    const int other = timeline_.find(event.other);
    if (actor < 0) return std::nullopt;
    reports_damage_ = reports_damage_ || event.type == EventType::Damage;
    if (event.type == EventType::Died) return judge_died(actor);
    if (event.type == EventType::Update) {
      const bool excused = tick_ == deaths_[actor] && handles_deaths(event.system);
      if (excused || !(is_dead(actor) || death_reported_[actor])) return std::nullopt;
      return fault("dead-updated", actor,
                   fmt::format("died in tick {}, but the system `{}` worked on it in tick {}", deaths_[actor],
                               event.system, tick_));
    }
    // Whether a body leaves a sensor that dies around it is the engine's choice.
    const bool other_is_dead = is_dead(other) && event.type != EventType::Exit;
    if (!is_dead(actor) && !other_is_dead) return std::nullopt;
    const int dead = is_dead(actor) ? actor : other;
    Violation found = fault("dead-emits", dead,
                            fmt::format("died in tick {}, but the event `{}` names it in tick {}", deaths_[dead],
                                        name_of(event.type), tick_));
    if (other >= 0) found.ids.push_back(dead == actor ? event.other : event.id);
    return found;
  }

  std::optional<Violation> judge_died(int index) {
    if (death_reported_[index])
      return fault("dies-twice", index, fmt::format("is reported `died` again in tick {}", tick_));
    death_reported_[index] = true;
    if (tick_ == deaths_[index]) return std::nullopt;
    return fault("dead-emits", index,
                 fmt::format("died in tick {}, but is reported `died` in tick {}", deaths_[index], tick_));
  }

  // A `died` event is asked only of an engine that has reported a `damage` event.
  std::optional<Violation> unreported_death() {
    for (int mover = 0; reports_damage_ && mover < timeline_.movers(); ++mover) {
      const Actor& actor = timeline_.actor(mover);
      tick_ = deaths_[mover];
      if (tick_ == never || death_reported_[mover] || tick_ == actor.killed || tick_ >= actor.lost) continue;
      return fault("dies-unreported", mover, fmt::format("is gone after tick {}, with no `died` event", tick_));
    }
    return std::nullopt;
  }

  const Timeline& timeline_;
  std::vector<int> deaths_;
  std::vector<bool> death_reported_;
  int harmful_bodies_ = 0;
  bool reports_damage_ = false;
  int tick_ = 0;
};

}  // namespace

bool mentions_any(std::string_view name, std::initializer_list<std::string_view> stems) {
  std::string lower(name);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return std::ranges::any_of(stems, [&](std::string_view stem) { return lower.find(stem) != std::string::npos; });
}

int death_tick(const Timeline& timeline, int index) {
  const Actor& actor = timeline.actor(index);
  const int known = std::min(actor.killed, actor.died);
  if (index >= timeline.movers()) return known;
  // A spawn that shows late is input-latency's to find, unless the body can have died in its first tick.
  const auto listed = timeline.listed_ticks(index);
  const bool is_due = actor.born == 0 || (actor.body->hp && actor.born != never);
  int tick = std::min(is_due ? std::max(actor.born, 1) : never, listed.empty() ? never : listed.front());
  while (tick <= timeline.ticks() && timeline.state(tick, index) != nullptr) ++tick;
  return tick <= timeline.ticks() ? std::min(tick, known) : known;
}

std::optional<Violation> first_fault_in_deaths(const Timeline& timeline) { return DeathJudge(timeline).judge(); }

}  // namespace tickcheck
