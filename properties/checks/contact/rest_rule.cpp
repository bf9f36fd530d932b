// A body that starts at rest, on a floor or on others that are at rest, stays so until something disturbs it.
#include <fmt/core.h>

#include "checks/contact/rules.hpp"
#include "checks/contact/surroundings.hpp"

namespace tickcheck {
namespace {

class RestRule final : public ContactRule {
 public:
  explicit RestRule(const Timeline& timeline)
      : timeline_(timeline), slack_(contact_slack(timeline)), resters_(timeline.movers()) {
    const std::optional<int> axis = gravity_axis(timeline.scenario());
    if (!axis && timeline.scenario().gravity != Vec2{}) return;
    std::vector<RectIndex::Entry> entries;
    for (int mover = 0; mover < timeline.movers(); ++mover) {
      if (timeline.actor(mover).born == 0) entries.push_back({Rect::of(body(mover).box), mover});
    }
    const RectIndex movers(std::move(entries));
    for (int mover = 0; mover < timeline.movers(); ++mover) {
      if (resters_[mover].island < 0 && starts_still(mover)) gather_island(mover, movers, axis);
    }
  }

  std::optional<Violation> watch(const Tracker& tracker, Judgement& judgement) override {
    std::erase_if(islands_, [&](const std::vector<int>& island) {
      return std::ranges::any_of(island, [&](int mover) { return is_disturbed(tracker, mover); });
    });
    for (const std::vector<int>& island : islands_) {
      // Each contact under or beside a body may give by the tolerance.
      const double allowed = slack_ * static_cast<double>(island.size());
      for (const int mover : island) {
        const int support = resters_[mover].support;
        if (support >= 0 && tracker.tick() > 2) {
          note_judged(judgement, support < timeline_.movers() ? contact_situation::stack : contact_situation::rest);
        }
        const Vec2 off = tracker.step(mover).to - body(mover).box.position;
        if (largest_part(off) <= allowed) continue;
        if (std::optional<Violation> found = explain(tracker, mover, off)) return found;
      }
    }
    return std::nullopt;
  }

 private:
  struct Rester {
    int island = -1;
    int support = -1;  // the actor that it stands on
    int beside = -1;   // any actor that it touches
  };

  const Body& body(int actor) const { return *timeline_.actor(actor).body; }

  bool starts_still(int mover) const {
    const Body& it = body(mover);
    return timeline_.actor(mover).born == 0 && it.kind == Kind::Dynamic && it.velocity == Vec2{} && !it.ai &&
           !it.sensor && !it.one_way;
  }

  // Whether `under` holds the mover up, by enough of its face that no engine lets it slip off.
  bool holds_up(int under, int mover, int axis) const {
    const Rect obstacle = Rect::of(body(under).box).minkowski_difference(body(mover).box.size);
    const Vec2 place = body(mover).box.position;
    const bool falls_forward = timeline_.scenario().gravity[axis] > 0;
    const double gap = falls_forward ? obstacle.low[axis] - place[axis] : place[axis] - obstacle.high[axis];
    const double shared = std::min(place[1 - axis] - obstacle.low[1 - axis], obstacle.high[1 - axis] - place[1 - axis]);
    const bool is_solid = (!body(under).one_way || (axis == 1 && falls_forward && gap >= 0)) &&
                          (under >= timeline_.movers() || timeline_.engine().has(Feature::Pairs));
    return is_solid && std::abs(gap) <= rounding && shared > 2 * slack_ + timeline_.engine().step_height;
  }

  // Collects the still bodies that touch this one or each other. They are watched if each is held up, and none overlap.
  void gather_island(int first, const RectIndex& movers, std::optional<int> axis) {
    std::vector<int> island{first};
    resters_[first].island = first;
    bool is_at_rest = true;
    for (std::size_t i = 0; i < island.size(); ++i) {
      const int mover = island[i];
      const auto meet = [&](int other) {
        if (other == mover || !may_block(body(mover), body(other))) return;
        const double depth = overlap_depth(body(mover).box, body(other).box);
        // A character controller may snap down to what lies just under it.
        const bool may_snap = !axis && timeline_.engine().step_height > 0 && depth < -rounding;
        is_at_rest = is_at_rest && depth <= rounding && !may_snap;
        resters_[mover].beside = other;
        if (other < timeline_.movers() && !starts_still(other)) return;
        if (axis && holds_up(other, mover, *axis)) resters_[mover].support = other;
        if (other >= timeline_.movers() || resters_[other].island >= 0) return;
        resters_[other].island = first;
        island.push_back(other);
      };
      const Rect area = Rect::of(body(mover).box).grown(2 * slack_ + timeline_.engine().step_height);
      timeline_.for_each_static(1, area, meet);
      movers.for_each_touching(area, meet);
      is_at_rest = is_at_rest && (axis ? resters_[mover].support >= 0 : resters_[mover].beside >= 0);
    }
    if (is_at_rest) islands_.push_back(std::move(island));
  }

  bool is_disturbed(const Tracker& tracker, int mover) const {
    const Step& step = tracker.step(mover);
    const int support = resters_[mover].support;
    if (!step.is_active || step.has_input) return true;
    if (support >= timeline_.movers() && !timeline_.surely_stands(tracker.tick(), support)) return true;
    const auto is_stranger = [&](int other) {
      if (other >= timeline_.movers()) return timeline_.actor(other).born > 0;
      return resters_[other].island != resters_[mover].island;
    };
    const Rect area = Rect::of(body(mover).box).grown(2 * slack_);
    const auto comes_near = [&](int other) {
      return is_stranger(other) && may_block(body(mover), body(other)) &&
             tracker.motion().move(other).range.swept_by(body(other).box.size).touches(area);
    };
    return std::ranges::any_of(step.corners, is_stranger) || tracker.motion().any_mover_near(area, comes_near);
  }

  std::optional<Violation> explain(const Tracker& tracker, int mover, Vec2 off) const {
    const Rester& rester = resters_[mover];
    const int other = rester.support >= 0 ? rester.support : rester.beside;
    const int axis = std::abs(off.x) > std::abs(off.y) ? 0 : 1;
    const double pull = timeline_.scenario().gravity[axis] * off[axis];
    if (pull > 0 && other >= timeline_.movers()) return std::nullopt;  // sinking into a wall is `no-tunneling`'s
    return contact_violation(
        tracker, pull < 0 ? "jitters" : "creeps",
        fmt::format("body {} {}: it began at rest against {}, nothing disturbed it, and by tick {} it has {} {:.4g} px",
                    body(mover).id, pull < 0 ? "jitters" : "creeps", name_of_actor(timeline_, other), tracker.tick(),
                    pull < 0   ? "hopped up"
                    : pull > 0 ? "sunk"
                               : "drifted",
                    largest_part(off)),
        mover, other, largest_part(off));
  }

  static constexpr double rounding = 1e-7;  // px

  const Timeline& timeline_;
  double slack_;
  std::vector<Rester> resters_;
  std::vector<std::vector<int>> islands_;  // those that nothing has disturbed yet
};

}  // namespace

std::unique_ptr<ContactRule> rest_rule(const Timeline& timeline) { return std::make_unique<RestRule>(timeline); }

}  // namespace tickcheck
