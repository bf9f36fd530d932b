#include "runner/play/explorer.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "checks/play/compare.hpp"
#include "generate/play/buttons.hpp"
#include "generate/play/frames.hpp"
#include "generate/play/loops.hpp"
#include "runner/evaluate.hpp"

namespace tickcheck::play {
namespace {

// Every play ends with a tap on each button. A player whom that moves is not stuck.
constexpr int ticks_of_a_tap = 3;

bool is_out_of_control(const Tick& tick) { return !tick.over && (tick.busy || tick.player() == nullptr); }

// The first tick, from the trace's `index` on, in which the player is in control and more than a shiver from where it
// first was so.
std::optional<int> first_free_move(const PlayRun& run, std::size_t index = 0) {
  std::optional<Rect> start;
  for (; index < run.trace.ticks.size(); ++index) {
    const Tick& tick = run.trace.ticks[index];
    if (tick.busy || tick.player() == nullptr) continue;
    const Rect now = bounds_of(tick.player()->shape);
    start = start.value_or(now);
    // Both corners, since a crouch moves one of them.
    const double px = std::min(largest_part(now.low - start->low), largest_part(now.high - start->high));
    if (px > largest_part(now.size()) / 8) return run.tick_number(index);
  }
  return std::nullopt;
}

Vec2 place_of(const Outset& outset) {
  const Arrival& arrival = outset.start.arrival;
  return arrival.ticks > 0 ? centre_of(arrival.player) : Vec2{};
}

Outset from_first_tick(Outset outset) {
  outset.start.arrival = {};
  outset.run.changes_before = {};
  return outset;
}

Play from_first_tick(Play play) {
  play.from = 1;
  return play;
}

Vec2 last_place_in_bounds(const PlayRun& run) {
  const Rect& bounds = run.trace.layout->bounds;
  return least(greatest(run.player_near(run.trace.ticks.size()), bounds.low), bounds.high);
}

}  // namespace

void Explorer::try_again(const Found& earlier) {
  confirmer_.try_again(earlier);
  // Its way there is a way into the level, whether the fault is mended or not.
  if (is_engine_fault(earlier.finding.fault.violation.kind)) return;
  if (const auto outset = search_.outset_of(case_of(earlier.finding, greeting_).play))
    play_and_judge(*outset, outset->run.play);
}

void Explorer::play_once() {
  if (const std::optional<Outset> resumed = search_.next_resumed()) {
    play_and_judge(*resumed, resumed->run.play);
    return;
  }
  const Outset outset = search_.pick(dice_);
  straighten(outset);
  Play play = outset.run.play;
  append(play.hold, buttons_to_go_on_with(outset));
  if (++plays_ % 32 == 0) return try_other_seed(outset, std::move(play));
  const std::optional<PlayRun> played = play_and_judge(outset, std::move(play));
  if (!played) return;
  if (search_.judges(never_stuck)) check_for_stuck(outset, *played);
  // The first plays get every check, so that a short search judges every property.
  const bool is_early = plays_ <= 8;
  if (search_.judges(determinism) && (is_early || dice_.chance(0.08))) check_repeat(outset, *played);
  if (search_.judges(frame_independence) && (is_early || dice_.chance(0.25))) check_frames(outset, *played);
}

Hold Explorer::buttons_to_go_on_with(const Outset& outset) {
  const int known_ticks = outset.start.arrival.ticks;
  const std::size_t count = greeting_.buttons.size();
  // The way there is paid for in every play, so a longer one earns a longer stay.
  const double seconds = dice_.chance(0.01) ? dice_.scale(5, 40) : dice_.scale(0.5, 3);
  const int ticks = std::max(greeting_.ticks_in(seconds) + std::min(known_ticks / 32, 120), 6);
  // Every place gets a few plays that wait out its timers, with one set of buttons or none.
  const bool waits = dice_.chance(0.1) && search_.is_due("wait", outset.world->level, place_of(outset));
  Hold hold = waits
                  ? Hold{{greeting_.ticks_in(12), dice_.chance(0.6) ? 0 : random_chords(dice_, count, 1, 1)[0].buttons}}
                  : random_buttons(dice_, count, buttons_at(outset.run.play.hold, known_ticks), ticks);
  if (outset.world->on_beats) return in_whole_beats(hold, ticks_in_a_beat);
  append(hold, each_button_in_turn(count, ticks_of_a_tap));
  return hold;
}

bool Explorer::take(const Outset& outset, PlayRun& run) {
  constexpr std::size_t most_recent = 8;
  search_.count_ticks(run.play);
  const std::optional<LostPlay> lost = take_trace(game_, run, Effort::Quick);
  if (!lost) {
    recent_.push_back(run.play);
    if (recent_.size() > most_recent) recent_.pop_front();
    return true;
  }
  const bool is_hang = lost->violation.kind == hang_kind;
  search_.charge(outset, is_hang ? 16 : 1);
  search_.tally(rules, false);
  // An error with a new text is looked into at once, however many others the place has had.
  const std::string text = lost->violation.kind == error_kind ? without_numbers(lost->violation.message) : "";
  if (search_.is_due(is_hang ? "hang" : "crash", run.play.level + text, place_of(outset))) {
    confirmer_.look_into(*lost, outset.start.arrival.has_tunneled);
  }
  return false;
}

std::optional<PlayRun> Explorer::play_and_judge(const Outset& outset, Play play, bool may_go_on) {
  PlayRun played = outset.run;
  played.play = std::move(play);
  if (!take(outset, played) || !begins_as_remembered(outset, played) || played.trace.ticks.empty()) return std::nullopt;
  const int ticks_to_decide = judge(outset, played);
  const bool is_busy = is_out_of_control(played.trace.ticks.back());
  if (!may_go_on || (ticks_to_decide == 0 && !is_busy)) return played;
  // Half of them in any case, since a pit or a cutscene that is nearly always right may be wrong after one rare press.
  const bool is_due =
      search_.is_due(is_busy ? "busy" : "doubt", played.play.level, last_place_in_bounds(played)) || dice_.chance(0.5);
  if (!is_due || ticks_of(played.play.hold) > most_play_ticks / 2)
    return is_busy ? std::nullopt : std::optional(played);
  // A cutscene may wait for a button.
  Play longer = played.play;
  if (is_busy) append(longer.hold, random_chords(dice_, greeting_.buttons.size(), greeting_.ticks_in(10), 20));
  append(longer.hold, {ticks_to_decide, 0});
  append(longer.hold, each_button_in_turn(greeting_.buttons.size(), ticks_of_a_tap));
  if (outset.world->on_beats) longer.hold = in_whole_beats(longer.hold, ticks_in_a_beat);
  return play_and_judge(outset, std::move(longer), false);
}

// A play begins with the last tick of the one that it goes on from, which checks determinism for nothing.
bool Explorer::begins_as_remembered(const Outset& outset, const PlayRun& run) {
  const Arrival& arrival = outset.start.arrival;
  if (arrival.ticks == 0) return true;
  const Tick* first = run.trace.ticks.empty() ? nullptr : &run.trace.ticks.front();
  const BodyAt* player = first != nullptr ? first->player() : nullptr;
  const bool is_in_place =
      player != nullptr && difference_of(player->shape, arrival.player) <= greeting_.engine.epsilon;
  if (is_in_place && hash_of_state(*first) == arrival.state) return true;
  // One difference shows at every place beyond it, so its regions are four times as wide.
  if (search_.judges(determinism) && search_.is_due("other start", run.play.level, place_of(outset) * 0.25)) {
    PlayRun now{outset.run.play, {run.trace.layout}};
    if (first != nullptr) now.trace.ticks = {*first};
    PlayRun before = now;
    before.trace.ticks.resize(1);
    if (player == nullptr) before.trace.ticks[0].bodies = {{player_id}};
    std::ranges::find(before.trace.ticks[0].bodies, player_id, &BodyAt::id)->shape = arrival.player;
    confirmer_.confirm_difference({std::move(before), std::move(now)}, decoys());
  }
  // The trace is still what the game did, so the search goes on in a game that is not deterministic. But it may have
  // opened other doors than the remembered play, so the whole play is needed.
  const Outset whole = from_first_tick(outset);
  const std::optional<PlayRun> played = play_and_judge(whole, from_first_tick(run.play));
  if (played && search_.judges(never_stuck)) check_for_stuck(whole, *played);
  return false;
}

int Explorer::judge(const Outset& outset, const PlayRun& run) {
  const bool had_tunneled = outset.start.arrival.has_tunneled;
  std::optional<int> tunnels_at;
  int ticks_to_decide = 0;
  for (const PlayProperty* property : {&no_tunneling, &in_bounds, &rules, &goal}) {
    if (property != &goal && !search_.judges(*property)) continue;
    const PlayJudgement judgement = property->judge({&run, 1}, greeting_);
    search_.tally(*property, judgement.exercised);
    ticks_to_decide = std::max(ticks_to_decide, judgement.ticks_to_decide);
    for (const Fault& fault : judgement.faults) {
      const bool has_tunneled = had_tunneled || (tunnels_at && *tunnels_at <= fault.violation.tick);
      confirmer_.confirm(*property, {run.play}, fault, has_tunneled);
      if (property == &no_tunneling && !tunnels_at && fault.violation.ids[0] == player_id)
        tunnels_at = fault.violation.tick;
    }
  }
  has_tunneled_ = had_tunneled || tunnels_at;
  if (run.play.seed == outset.world->seed) search_.remember(outset, run, tunnels_at, dice_);
  return ticks_to_decide;
}

// Every play pays for its way there, so now and then the loops are cut out of a long way. All cells along it gain.
void Explorer::straighten(const Outset& outset) {
  constexpr int least_ticks = 600;
  constexpr int tries = 30;
  const Arrival& arrival = outset.start.arrival;
  if (arrival.ticks < least_ticks || outset.world->on_beats) return;
  if (plays_ - straightened_at_ < plays_between_straightenings_) return;
  straightened_at_ = plays_;
  const Outset whole = from_first_tick(outset);
  PlayRun way{from_first_tick(outset.run.play)};
  if (!take(whole, way)) return;
  const Play shorter = without_loops(way, greeting_, tries, [&](const Play& play) {
    PlayRun end{play};
    end.play.from = ticks_of(play.hold);
    if (!take(whole, end) || end.trace.ticks.empty() || end.trace.ticks[0].player() == nullptr) return false;
    const double gap = length(centre_of(end.trace.ticks[0].player()->shape) - centre_of(arrival.player));
    return gap < 2 * largest_part(bounds_of(arrival.player).size()) &&
           hash_of_state(end.trace.ticks[0]) == arrival.state;
  });
  // It is done ever more rarely while it gains little.
  const bool has_gained = ticks_of(shorter.hold) < arrival.ticks * 0.85;
  plays_between_straightenings_ = has_gained ? tries : 2 * plays_between_straightenings_ + tries;
  if (shorter != way.play) play_and_judge(whole, shorter, false);
}

// The same buttons often lead the same way under another seed, and meet other enemies or other luck there.
void Explorer::try_other_seed(const Outset& outset, Play play) {
  const Arrival& arrival = outset.start.arrival;
  const Outset whole = from_first_tick(outset);
  play.seed = dice_.bits() % game_seeds;
  const std::optional<PlayRun> played = play_and_judge(whole, from_first_tick(std::move(play)));
  if (!played) return;
  const std::vector<Tick>& ticks = played->trace.ticks;
  const BodyAt* player =
      arrival.ticks > 0 && arrival.ticks <= std::ssize(ticks) ? ticks[arrival.ticks - 1].player() : nullptr;
  const bool has_other_layout =
      outset.run.trace.layout && outset.run.trace.layout->solids != played->trace.layout->solids;
  if (has_other_layout || (arrival.ticks > 0 && (player == nullptr || player->shape != arrival.player))) {
    search_.note_that_seed_matters(outset);
  }
  if (search_.judges(never_stuck)) check_for_stuck(whole, *played);
}

void Explorer::check_for_stuck(const Outset& outset, const PlayRun& played) {
  const Tick& last = played.trace.ticks.back();
  if (last.over) return;
  const std::size_t ticks_of_taps =
      std::min(greeting_.buttons.size() * (ticks_of_a_tap + 1) + 1, played.trace.ticks.size());
  if (!is_out_of_control(last) && first_free_move(played, played.trace.ticks.size() - ticks_of_taps)) {
    search_.tally(never_stuck, true);
    // Something other than the buttons may be what moves it.
    if (dice_.chance(0.01)) confirmer_.look_into(never_stuck, {played.play}, has_tunneled_);
    return;
  }
  PlayRun probe{never_stuck.plan({played.play}, greeting_, Effort::Quick)[1], {played.trace.layout}};
  if (!take(outset, probe) || probe.trace.ticks.empty() || probe.trace.ticks.back().over) return;
  if (first_free_move(probe)) return search_.tally(never_stuck, true);
  if (!search_.is_due("stuck", played.play.level, last_place_in_bounds(played))) return;
  // It may only be a long wait, and then the search has not seen what comes after it.
  const Hold pressing = never_stuck.plan({played.play}, greeting_, Effort::Proof)[1].hold;
  const auto gets_free_by = [&](int tick) {
    probe.play.hold = slice(pressing, 0, tick);
    const std::optional<int> free_at = take(outset, probe) ? first_free_move(probe) : std::nullopt;
    if (!free_at || outset.world->on_beats) return free_at.has_value();
    Play past_the_wait = played.play;
    past_the_wait.hold = slice(pressing, 0, *free_at + greeting_.ticks_in(2));
    play_and_judge(outset, std::move(past_the_wait), false);
    return true;
  };
  // Most waits are over long before a proof would be.
  if (gets_free_by(probe.play.from + greeting_.ticks_in(16))) return;
  if (!confirmer_.look_into(never_stuck, {played.play}, has_tunneled_)) gets_free_by(ticks_of(pressing));
}

void Explorer::check_repeat(const Outset& outset, const PlayRun& played) {
  // Now and then in a new process, which shows what the first plays left behind for all the later ones.
  constexpr std::uint64_t most_between_restarts = 1024;
  ++repeats_;
  if ((std::has_single_bit(repeats_) && repeats_ >= 16) || repeats_ % most_between_restarts == 0) {
    confirmer_.look_into(determinism, {played.play, decoys()}, has_tunneled_);
    return;
  }
  PlayRun again{played.play, {played.trace.layout}};
  if (!take(outset, again)) return;
  std::vector<PlayRun> pair{played, std::move(again)};
  const PlayJudgement judgement = determinism.judge(pair, greeting_);
  search_.tally(determinism, judgement.exercised);
  if (judgement.faults.empty() || !search_.is_due("difference", played.play.level, judgement.faults[0].where)) return;
  confirmer_.confirm_difference(std::move(pair), decoys());
}

void Explorer::check_frames(const Outset& outset, const PlayRun& played) {
  if (greeting_.has_variable_clock()) {
    if (!outset.world->on_beats && plays_ > 8) return;
    confirmer_.look_into(frame_independence, {played.play}, has_tunneled_);
    // Its longest steps are the likeliest to pass a wall.
    const Play slowest = frame_independence.plan({played.play}, greeting_, Effort::Quick)[1];
    if (search_.judges(no_tunneling)) confirmer_.look_into(no_tunneling, {slowest}, has_tunneled_);
    return;
  }
  PlayRun paced{played.play, {played.trace.layout}};
  // Mostly steady on the way there, so that a fault near the start does not hide all others.
  const int steady_until = dice_.chance(0.8) ? played.play.from - 1 : 0;
  paced.play.frames_ms =
      random_frames(dice_, steady_until, ticks_of(played.play.hold), greeting_, search_.settings.capture_ms);
  if (!take(outset, paced)) return;
  const std::optional<Fault> difference =
      first_difference(paced, played, greeting_.engine.epsilon, Compared::Everything);
  if (!difference) return search_.tally(frame_independence, has_player_moved(paced));
  if (search_.is_due("frames", played.play.level, difference->where)) {
    confirmer_.look_into(frame_independence, {paced.play}, has_tunneled_);
  }
}

std::vector<Play> Explorer::decoys() {
  std::vector<Play> plays = search_.decoys();
  plays.insert(plays.end(), recent_.begin(), recent_.end());
  return plays;
}

}  // namespace tickcheck::play
