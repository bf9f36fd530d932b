// contact-events: each press gives one `contact`, and one `damage` where there is any, however long it lasts.
#include <fmt/core.h>

#include "checks/builtin.hpp"
#include "checks/contact/air_run.hpp"
#include "checks/contact/crushes.hpp"
#include "checks/contact/press_log.hpp"
#include "checks/contact/rules.hpp"
#include "generate/cases.hpp"

namespace tickcheck {
namespace {

namespace press_situation {
constexpr std::string_view hit = "a press that surely began";
constexpr std::string_view held = "a press that lasts";
constexpr std::string_view two_faces = "a press on two faces at once";
constexpr std::string_view hurt = "a press that does damage";
constexpr std::string_view crush = "a body that is squeezed against a wall";
}  // namespace press_situation

class PressAudit {
 public:
  PressAudit(const Timeline& timeline, const TrackerSettings& settings)
      : timeline_(timeline),
        tracker_(timeline, settings),
        has_events_(timeline.engine().has(Feature::Events)),
        accounts_(timeline.movers()) {}

  Judgement run(int end_tick) && {
    while (!judgement_.violation && tracker_.advance() && tracker_.tick() < end_tick) {
      log_.update(tracker_);
      for (const Event& event : timeline_.events(tracker_.tick())) count(event);
      for (auto& [pair, encounter] : log_.encounters()) judge_encounter(pair.first, pair.second, encounter);
      for (int mover = 0; mover < timeline_.movers(); ++mover) judge_hp(mover);
    }
    return std::move(judgement_);
  }

 private:
  // A mover's hp since it was last near nothing that hurts.
  struct HpAccount {
    std::optional<double> before{};
    std::map<int, Interval> owed{};  // by the actor that deals it
    int last_threat = 0;             // a tick
  };

  void fail(std::string_view kind, std::string message, int mover, int other, double hp = 0) {
    if (judgement_.violation) return;
    judgement_.violation = contact_violation(tracker_, kind, std::move(message), mover, other, hp);
    judgement_.violation->unit = hp != 0 ? "hp" : "";
  }

  Encounter* encounter_of(int mover, int other) {
    const auto found = log_.encounters().find({mover, other});
    return found == log_.encounters().end() ? nullptr : &found->second;
  }

  void count(const Event& event) {
    if (event.type != EventType::Contact && event.type != EventType::Damage) return;
    const int first = timeline_.find(event.id);
    const int second = timeline_.find(event.other);
    if (first < 0 || second < 0) return;
    const bool is_contact = event.type == EventType::Contact;
    if (Encounter* encounter = encounter_of(first, second))
      ++(is_contact ? encounter->contacts : encounter->hits_dealt);
    if (Encounter* encounter = encounter_of(second, first))
      ++(is_contact ? encounter->contacts : encounter->hits_taken);
    const int mover = std::min(first, second);
    if (mover < timeline_.movers() && are_far_apart(mover, std::max(first, second))) {
      fail("phantom-contact",
           fmt::format(
               "the engine reports {} between body {} and {} in tick {}, though they were nowhere near each other",
               is_contact ? "a contact" : "damage", tracker_.body(mover).id,
               name_of_actor(timeline_, std::max(first, second)), tracker_.tick()),
           mover, std::max(first, second));
    }
  }

  // Also for a speculative contact, which comes a tick early, and for an event that comes a tick late.
  bool are_far_apart(int mover, int other) {
    const auto area_of = [&](int actor) -> std::optional<Rect> {
      if (actor >= timeline_.movers()) return Rect::of(tracker_.body(actor).box);
      const Move& move = tracker_.motion().move(actor);
      const std::optional<Vec2> last = tracker_.move_in(tracker_.tick() - 1, actor);
      if (!move.survived || move.placed || move.neighbours > 0 || (!last && tracker_.tick() > 1)) return std::nullopt;
      return move.range.grown(move.travel + length(last.value_or(Vec2{}))).swept_by(tracker_.body(actor).box.size);
    };
    const std::optional<Rect> ours = area_of(mover);
    const std::optional<Rect> theirs = area_of(other);
    return ours && theirs && !log_.encounters().contains({mover, other}) &&
           !ours->grown(2 * tracker_.slack() + timeline_.engine().step_height).touches(*theirs);
  }

  // An event may come a tick late, so both bodies must have lived to the end of the next.
  bool is_due(int mover, int other, const Encounter& encounter) const {
    const bool other_lives =
        other < timeline_.movers() ? tracker_.step(other).is_active : timeline_.surely_stands(tracker_.tick(), other);
    return encounter.first_sure == tracker_.tick() - 1 && tracker_.step(mover).is_active &&
           !tracker_.step(mover).is_placed && other_lives;
  }

  void judge_encounter(int mover, int other, const Encounter& encounter) {
    const Body& ours = tracker_.body(mover);
    const Body& theirs = tracker_.body(other);
    const bool takes_damage = ours.hp && theirs.damage > 0;
    const bool is_owed = is_due(mover, other, encounter);
    if (takes_damage && encounter.last_near == tracker_.tick()) accounts_[mover].last_threat = tracker_.tick();
    if (takes_damage) owe(mover, other, encounter, is_owed);
    if (!has_events_ && !takes_damage) return;
    if (is_owed) note_judged(judgement_, press_situation::hit);
    if (is_owed && takes_damage) note_judged(judgement_, press_situation::hurt);
    if (is_owed && encounter.with_another_face) note_judged(judgement_, press_situation::two_faces);
    if (encounter.ticks_held > 2 && encounter.most_presses != never) note_judged(judgement_, press_situation::held);
    if (has_events_) judge_events(mover, other, encounter, is_owed);
  }

  void judge_events(int mover, int other, const Encounter& encounter, bool is_owed) {
    const Body& ours = tracker_.body(mover);
    const Body& theirs = tracker_.body(other);
    const auto them = [&] { return name_of_actor(timeline_, other); };
    if (encounter.contacts > encounter.most_presses) {
      fail("contact-repeats",
           fmt::format("the contact of body {} and {} is reported again in tick {}, though no new press began", ours.id,
                       them(), tracker_.tick()),
           mover, other);
    }
    if (std::max(encounter.hits_taken, encounter.hits_dealt) > encounter.most_presses) {
      const bool is_ours = encounter.hits_taken > encounter.most_presses;
      fail("hurt-twice",
           fmt::format("body {} is hurt twice by one press on body {}: a second `damage` event comes in tick {}",
                       is_ours ? ours.id : theirs.id, is_ours ? theirs.id : ours.id, tracker_.tick()),
           mover, other);
    }
    if (!is_owed) return;
    if (encounter.contacts == 0 && encounter.with_another_face && has_met_another(mover)) {
      fail("misses-a-face",
           fmt::format(
               "body {} pressed on two faces at once in tick {}, and met only one: there is no `contact` with {}",
               ours.id, encounter.first_sure, them()),
           mover, other);
    } else if (encounter.contacts == 0) {
      fail("no-contact",
           fmt::format("body {} pressed on {} in tick {}, and no `contact` was reported", ours.id, them(),
                       encounter.first_sure),
           mover, other);
    }
    const bool is_spared = ours.hp && theirs.damage > 0 && encounter.hits_taken == 0;
    if (is_spared || (theirs.hp && ours.damage > 0 && encounter.hits_dealt == 0)) {
      fail("not-hurt",
           fmt::format("body {} is not hurt: it met body {} in tick {}, and no `damage` was reported",
                       is_spared ? ours.id : theirs.id, is_spared ? theirs.id : ours.id, encounter.first_sure),
           mover, other);
    }
  }

  bool has_met_another(int mover) {
    const auto first = log_.encounters().lower_bound({mover, 0});
    const auto end = log_.encounters().lower_bound({mover + 1, 0});
    return std::any_of(first, end, [](const auto& entry) { return entry.second.contacts > 0; });
  }

  void owe(int mover, int other, const Encounter& encounter, bool is_owed) {
    const double damage = tracker_.body(other).damage;
    Interval& owed = accounts_[mover].owed[other];
    if (is_owed) owed.low += damage;
    if (encounter.most_presses == never) owed.high = Interval::anything().high;
    if (encounter.last_begun == tracker_.tick()) owed.high += damage;
  }

  void judge_hp(int mover) {
    const Body& body = tracker_.body(mover);
    const Step& step = tracker_.step(mover);
    const BodyState* state = timeline_.state(tracker_.tick(), mover);
    HpAccount& account = accounts_[mover];
    if (!body.hp || state == nullptr || !state->hp) return;
    // The log lists what a dynamic body meets, and only the first few of a crowd.
    if (body.kind != Kind::Dynamic || body.sensor || !step.is_active || !step.is_simple()) {
      account.owed[mover].high = Interval::anything().high;
      account.last_threat = tracker_.tick();
    }
    Interval owed;
    for (const auto& [other, share] : account.owed) owed = owed + share;
    const double lost = account.before.value_or(*body.hp) - *state->hp;
    const double rounding = 1e-4 * std::max(1.0, std::abs(*body.hp));
    const int other = account.owed.empty() ? -1 : account.owed.begin()->first;
    if (lost > owed.high + rounding) {
      fail(other < 0 ? "hurt-by-nothing" : "hurt-twice",
           other < 0 ? fmt::format("body {} loses {:.4g} hp in tick {}, though it meets nothing that does damage",
                                   body.id, lost, tracker_.tick())
                     : fmt::format("body {} is hurt twice by one press on {}: by tick {} it has lost {:.4g} hp, and "
                                   "should have lost {:.4g} at most",
                                   body.id, name_of_actor(timeline_, other), tracker_.tick(), lost, owed.high),
           mover, other, lost - owed.high);
    } else if (lost < owed.low - rounding) {
      fail("not-hurt",
           fmt::format("body {} is not hurt by all that it pressed on: by tick {} it has lost {:.4g} hp, and should "
                       "have lost {:.4g}",
                       body.id, tracker_.tick(), lost, owed.low),
           mover, other, owed.low - lost);
    }
    if (account.last_threat < tracker_.tick() - 2) account = {.before = state->hp};
  }

  const Timeline& timeline_;
  Tracker tracker_;
  PressLog log_;
  bool has_events_;
  std::vector<HpAccount> accounts_;
  Judgement judgement_;
};

class ContactEvents final : public Property {
 public:
  std::string_view name() const override { return "contact-events"; }
  std::string_view summary() const override {
    return "each press gives one `contact`, and one `damage` where there is any, however long it lasts";
  }

  std::optional<std::string> why_skipped(const Greeting& engine) const override {
    if (engine.has(Feature::Events) || engine.has(Feature::Damage)) return std::nullopt;
    return "the engine has neither of the features `events` and `damage`";
  }

  Scenario generate(const CaseSource& source, const Greeting& engine) const override {
    return generate_case(source, engine, {.theme = Theme::Presses, .frames_share = 0});
  }

  std::vector<Scenario> plan(const Scenario& scenario, const Greeting& /*engine*/) const override {
    return plan_with_air_run(in_plain_ticks(scenario));
  }

  Judgement judge(std::span<const Run> runs, const Greeting& engine) const override {
    const Timeline timeline(runs.front(), engine);
    const Flight flight = learn_flight(runs, engine);
    Judgement judgement = PressAudit(timeline, flight.settings).run(flight.first_stray_tick);
    Judgement crushes = judge_crushes(timeline);
    if (crushes.exercised) note_judged(judgement, press_situation::crush);
    if (!judgement.violation) judgement.violation = std::move(crushes.violation);
    return judgement;
  }

  std::vector<std::string_view> situations(const Greeting& engine) const override {
    std::vector<std::string_view> all{press_situation::hit, press_situation::held, press_situation::two_faces};
    if (engine.has(Feature::Damage)) all.push_back(press_situation::hurt);
    if (engine.has(Feature::Events) && engine.has(Feature::Kinematic)) all.push_back(press_situation::crush);
    return all;
  }
};

}  // namespace

const Property& contact_events() {
  static const ContactEvents property;
  return property;
}

}  // namespace tickcheck
