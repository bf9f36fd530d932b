#include "checks/flight/emptier_world.hpp"

namespace tickcheck {
namespace {

// A body can be hurt by what does not stop it: a kinematic one by a wall, any one by a sensor.
bool may_be_hurt(const Motion& motion, int mover, const Rect& area) {
  const Timeline& timeline = motion.timeline();
  const auto is_harmful = [&](int other) {
    const Body& body = *timeline.actor(other).body;
    return other != mover && body.damage > 0 && masks_meet(body, *timeline.actor(mover).body);
  };
  bool found = false;
  timeline.for_each_static(motion.tick(), area, [&](int wall) { found = found || is_harmful(wall); });
  const auto hurts = [&](int other) {
    const Move& move = motion.move(other);
    return is_harmful(other) && move.range.joined(move.approach).swept_by(timeline.actor(other).size()).touches(area);
  };
  return found || motion.any_mover_near(area, hurts);
}

std::vector<BodyId> sorted_ids(const Timeline& timeline, const std::vector<int>& actors) {
  std::vector<BodyId> ids;
  ids.reserve(actors.size());
  for (const int index : actors) ids.push_back(timeline.actor(index).id());
  std::ranges::sort(ids);
  return ids;
}

// Whether the move begins and ends on one face of the obstacle, and keeps clear of its corners.
bool keeps_to_one_face(const Move& move, const Rect& obstacle, double slack) {
  const Rect span = move.span();
  return std::ranges::any_of(both_axes, [&](int axis) {
    const auto lies_on = [&](double face) { return span.low[axis] >= face - slack && span.high[axis] <= face + slack; };
    const int along = 1 - axis;
    return (lies_on(obstacle.low[axis]) || lies_on(obstacle.high[axis])) &&
           span.low[along] > obstacle.low[along] + 2 * slack && span.high[along] < obstacle.high[along] - 2 * slack;
  });
}

class TwoWorlds {
 public:
  TwoWorlds(Motion full, const Timeline& emptier)
      : full_(std::move(full)), emptier_(emptier), result_{comparison_within_tolerance(emptier)} {}

  EmptierWorld compare() && {
    std::vector<bool> followed(emptier_.timeline().movers(), true);
    for (int left = emptier_.timeline().movers(); left > 0 && full_.advance() && emptier_.advance();) {
      for (const int twin : emptier_.active()) {
        if (!followed[twin] || compare_tick(twin)) continue;
        followed[twin] = false;
        --left;
      }
    }
    return result_;
  }

 private:
  // `twin` is the mover's number in the emptier world. False once the two may rightly differ.
  bool compare_tick(int twin) {
    const Timeline& emptier = emptier_.timeline();
    const Timeline& full = full_.timeline();
    const int tick = full_.tick();
    const Actor& actor = emptier.actor(twin);
    const int mover = full.find(actor.id());
    const Move& move = emptier_.move(twin);
    if (mover < 0 || !move.survived || full.actor(mover).body->ai) return false;
    // A bounce can end where it began, with nothing near the box between the two ends.
    const Rect path = emptier_.window(twin);
    if (!emptier_.is_clear_of_movers(twin, path.low, path.high)) return false;
    const Rect area = path.swept_by(actor.size()).grown(2 * full.slack());
    if (actor.body->hp && (may_be_hurt(full_, mover, area) || may_be_hurt(emptier_, twin, area))) return false;
    if (!emptier_.walls_in_the_way(twin, path.low, path.high).empty()) return compare_among_walls(mover, twin, path);
    if (!full_.is_clear(mover, move.from, move.to)) return false;
    result_.comparison.add(tick, full.state(tick, mover), emptier.state(tick, twin));
    result_.flew = result_.flew || emptier.has_moved(tick, twin);
    return true;
  }

  // Against walls, a difference within the tolerance can rightly grow, and among several walls their order may count.
  // So only a slide along one face is judged, and only two runs that still agree to the bit are followed further.
  bool compare_among_walls(int mover, int twin, const Rect& path) {
    const Timeline& emptier = emptier_.timeline();
    const Timeline& full = full_.timeline();
    const int tick = full_.tick();
    const auto agree_after = [&](int last) {
      const BodyState* ours = full.state(last, mover);
      const BodyState* theirs = emptier.state(last, twin);
      return ours == nullptr || theirs == nullptr ? ours == theirs : *ours == *theirs;
    };
    const std::vector<int> walls = emptier_.walls_in_the_way(twin, path.low, path.high);
    if (!agree_after(tick - 1) || !full_.is_clear_of_movers(mover, path.low, path.high) ||
        sorted_ids(emptier, walls) != sorted_ids(full, full_.walls_in_the_way(mover, path.low, path.high))) {
      return false;
    }
    const Body& wall = *emptier.actor(walls.front()).body;
    const Rect obstacle = Rect::of(wall.box).minkowski_difference(emptier.actor(twin).size());
    if (walls.size() == 1 && !wall.hp && keeps_to_one_face(emptier_.move(twin), obstacle, full.slack())) {
      result_.comparison.add(tick, full.state(tick, mover), emptier.state(tick, twin));
      result_.slid = true;
    }
    return agree_after(tick);
  }

  Motion full_;
  Motion emptier_;
  EmptierWorld result_;
};

}  // namespace

EmptierWorld compare_with_emptier_world(Motion motion, const Timeline& emptier) {
  return TwoWorlds(std::move(motion), emptier).compare();
}

}  // namespace tickcheck
