// symmetry: a world's mirror image, and the world moved as a whole, give the mirrored and the moved trace.
// Each mover is compared until it comes to a tie, which some side must win, or to an encounter that depends on the
// order in which movers are taken.
#include <fmt/core.h>

#include "checks/builtin.hpp"
#include "checks/contact/images.hpp"
#include "checks/contact/rules.hpp"
#include "checks/contact/surroundings.hpp"
#include "generate/cases.hpp"
#include "generate/conform.hpp"
#include "model/edit.hpp"

namespace tickcheck {
namespace {

namespace symmetry_situation {
constexpr std::string_view face = "a body that meets a face";
constexpr std::string_view corner = "a body that passes a corner";
constexpr std::string_view movers = "a body that hits others";
}  // namespace symmetry_situation

// Where an engine draws the line between landing on a corner and sliding past it is its own choice. To learn whether a
// body was on that line, the world is run again with the body nudged along each diagonal.
std::vector<Scenario> nudged_worlds(const Scenario& world, const Greeting& engine) {
  constexpr std::size_t most_bodies = 4;
  const auto mover = std::ranges::find_if(world.bodies, is_mover);
  const auto places_it = [](const Input& input) { return input.action == Action::Teleport; };
  if (count_movers(world) != 1 || mover == world.bodies.end() || world.bodies.size() > most_bodies ||
      std::ranges::any_of(world.inputs, places_it)) {
    return {};
  }
  const double unit = engine.limits.grid.value_or(1.0 / 256);
  const double px = std::ceil(3 * engine.tolerance / unit + 1e-9) * unit;
  const auto is_free = [&](const Box& box) {
    return std::ranges::none_of(world.bodies, [&](const Body& wall) {
      return !is_mover(wall) && may_block(*mover, wall) && overlap_depth(box, wall.box) > 1e-7;
    });
  };
  std::vector<Scenario> all;
  for (const Vec2 diagonal : {Vec2{px, px}, Vec2{px, -px}, Vec2{-px, px}, Vec2{-px, -px}}) {
    Box box = mover->box;
    for (const int axis : both_axes) {
      box.position[axis] += diagonal[axis];
      if (!is_free(box)) box.position[axis] = mover->box.position[axis];
    }
    Scenario& nudged = all.emplace_back(world);
    find_body(nudged, mover->id)->box = box;
    if (!is_fair_case(nudged, engine)) return {};
  }
  return all;
}

// The first tick in which a nudge has grown.
int first_sensitive_tick(const Timeline& world, std::span<const Run* const> nudged_runs) {
  int first = nudged_runs.empty() ? 0 : never;
  for (const Run* run : nudged_runs) {
    const Timeline nudged(*run, world.engine());
    const double nudge = largest_part(nudged.actor(0).body->box.position - world.actor(0).body->box.position);
    for (int tick = 1; tick <= world.ticks() && tick < first; ++tick) {
      const BodyState* ours = world.state(tick, 0);
      const BodyState* theirs = nudged.state(tick, 0);
      if (ours == nullptr || theirs == nullptr ||
          largest_part(ours->position - theirs->position) > nudge + contact_slack(world))
        first = tick;
    }
  }
  return first;
}

// Follows the movers of one run, and tells for each how far it may rightly be from its image.
class Comparable {
 public:
  Comparable(const Timeline& timeline, int sensitive_tick)
      : tracker_(timeline), sensitive_tick_(sensitive_tick), movers_(timeline.movers()) {}

  const Tracker& tracker() const { return tracker_; }

  // False also once no mover is left to compare.
  bool advance() {
    if (std::ranges::all_of(movers_, &Mover::is_lost) || !tracker_.advance()) return false;
    for (Mover& mover : movers_) mover.is_lost = mover.is_lost || mover.was_on_a_tie;
    for (int mover = 0; mover < std::ssize(movers_); ++mover) {
      if (tracker_.step(mover).is_active && !movers_[mover].is_lost) follow(mover);
    }
    for (int mover = 0; mover < std::ssize(movers_); ++mover) {
      for (const int other : movers_[mover].partners)
        movers_[mover].is_lost = movers_[mover].is_lost || movers_[other].is_lost;
    }
    return true;
  }

  // Px beyond the tolerance; none once the mover cannot be compared.
  std::optional<double> leeway(int mover) const {
    return movers_[mover].is_lost || !tracker_.step(mover).is_active ? std::nullopt
                                                                     : std::optional(movers_[mover].leeway);
  }

  std::string_view situation(int mover) const { return movers_[mover].situation; }

 private:
  struct Mover {
    bool is_lost = false;
    bool was_on_a_tie = false;  // in the last tick, which is still compared
    double leeway = 0;
    std::vector<int> partners{};  // the movers that it has met
    std::string_view situation{};
  };

  void follow(int index) {
    const Step& step = tracker_.step(index);
    Mover& mover = movers_[index];
    const bool has_walls = std::ranges::count(step.faces, false, &Face::is_mover) > 0;
    mover.was_on_a_tie = step.is_overlapping;
    if (tracker_.body(index).ai || tracker_.body(index).one_way || step.begins_inside) {
      mover.is_lost = true;
    } else if (step.movers_near > 0 || !mover.partners.empty()) {
      mover.is_lost = has_walls || !step.corners.empty() || step.has_input || !meets_plainly(index);
    } else if (!step.corners.empty() || mover.situation == symmetry_situation::corner) {
      // An engine with a step height may nudge a body round a narrow solid by either side.
      const auto is_narrow = [&](int solid) {
        const Vec2 span = tracker_.body(solid).box.size + tracker_.body(index).box.size;
        return std::min(span.x, span.y) <= 2 * (tracker_.timeline().engine().step_height + tracker_.slack());
      };
      mover.is_lost =
          step.corners.size() > 1 || std::ranges::any_of(step.corners, is_narrow) || tracker_.tick() >= sensitive_tick_;
      mover.situation = symmetry_situation::corner;
    }
    for (const Face& face : step.faces) {
      if (face.is_mover || !face.may_hit) continue;
      if (mover.situation.empty()) mover.situation = symmetry_situation::face;
      // A body that just reaches a face may meet it in this tick or in the next.
      const bool lies_on_it = face.gap <= tracker_.slack() && face.restitution.high == 0;
      const bool is_clear_hit =
          face.approach.low > face.gap + 3 * tracker_.slack() + tracker_.timeline().engine().step_height;
      const bool may_rattle = face.restitution.high > 0 && std::ranges::count(step.faces, -face.sign, &Face::sign) > 0;
      mover.is_lost = mover.is_lost || may_rattle;
      mover.was_on_a_tie =
          mover.was_on_a_tie || (!lies_on_it && !is_clear_hit && face.gap_after <= 3 * tracker_.slack());
    }
  }

  // The order of movers shifts these by a tick or two, and changes nothing else: a body that a kinematic one carries or
  // pushes, and a square hit on bodies that stand still side by side.
  bool meets_plainly(int index) {
    const Step& step = tracker_.step(index);
    Mover& mover = movers_[index];
    if (step.movers_near > 2) return false;
    const bool is_first_meeting = mover.partners.empty();
    for (const Face& face : step.faces) {
      if (std::ranges::count(mover.partners, face.other) > 0) continue;
      const Step& other = tracker_.step(face.other);
      const bool is_plain =
          tracker_.body(face.other).kind == Kind::Kinematic
              ? step.movers_near == 1 && face.restitution.high == 0 && step.fall[1 - face.axis] == 0
              : is_square_hit(index, face) || (step.movers_near == 1 && is_square_hit(face.other, face));
      if (!is_first_meeting || !is_plain || !step.free_move[0].is_bounded() || !step.free_move[1].is_bounded())
        return false;
      mover.partners.push_back(face.other);
      mover.situation = symmetry_situation::movers;
      for (const Step* either : {&step, &other}) {
        mover.leeway +=
            4 * (either->free_move[0].largest() + either->free_move[1].largest() + length(step.fall) * step.seconds);
      }
    }
    return std::ranges::none_of(mover.partners, [&](int other) { return tracker_.step(other).has_input; });
  }

  // Whether this mover heads straight for others that stand still, all at one distance, and nothing else is near it.
  bool is_square_hit(int hitter, const Face& along) const {
    const Step& step = tracker_.step(hitter);
    const auto is_target = [&](const Face& face) {
      const Step& target = tracker_.step(face.other);
      return face.is_mover && face.axis == along.axis && face.sign == step.faces.front().sign &&
             std::abs(face.gap - step.faces.front().gap) < 1e-7 && face.friction.high == 0 &&
             target.free_move[0].largest() == 0 && target.free_move[1].largest() == 0;
    };
    return step.corners.empty() && step.free_move[1 - along.axis].largest() == 0 &&
           std::ranges::all_of(step.faces, is_target);
  }

  Tracker tracker_;
  int sensitive_tick_;
  std::vector<Mover> movers_;
};

// Where a mover ended a tick in which it can be compared.
struct Checkpoint {
  int tick = 0;
  int mover = 0;
  Vec2 position{};
  double slack = 0;
  double leeway = 0;
  std::string_view situation{};
};

// In order of time.
std::vector<Checkpoint> checkpoints_of(const Timeline& world, int sensitive_tick) {
  std::vector<Checkpoint> all;
  for (Comparable ours(world, sensitive_tick); ours.advance();) {
    for (int mover = 0; mover < world.movers(); ++mover) {
      if (const std::optional<double> leeway = ours.leeway(mover)) {
        const Tracker& tracker = ours.tracker();
        all.push_back({tracker.tick(), mover, tracker.step(mover).to, tracker.slack(), *leeway, ours.situation(mover)});
      }
    }
  }
  return all;
}

void compare_with_image(std::span<const Checkpoint> world, const Timeline& image, const Isometry& isometry,
                        int sensitive_tick, Judgement& judgement) {
  Comparable theirs(image, sensitive_tick);

  for (const Checkpoint& ours : world) {
    while (theirs.tracker().tick() < ours.tick) {
      if (!theirs.advance()) return;
    }
    const std::optional<double> their_leeway = theirs.leeway(ours.mover);
    if (!their_leeway) continue;
    if (!ours.situation.empty()) note_judged(judgement, ours.situation);
    const Actor& actor = image.actor(ours.mover);
    const Vec2 off = absolute(theirs.tracker().step(ours.mover).to - isometry.of_corner(ours.position, actor.size()));
    if (largest_part(off) <= ours.slack + image.engine().epsilon + std::max(ours.leeway, *their_leeway)) continue;
    judgement.violation = contact_violation(
        theirs.tracker(), isometry.is_mirror() ? "mirror-differs" : "depends-on-place",
        fmt::format("the {} position of body {} differs by {:.4g} px in tick {} between this world and {}",
                    off.x >= off.y ? 'x' : 'y', actor.id(), largest_part(off), ours.tick, isometry.name()),
        ours.mover, -1, largest_part(off));
    return;
  }
}

class Symmetry final : public Property {
 public:
  std::string_view name() const override { return "symmetry"; }
  std::string_view summary() const override {
    return "a world's mirror image, and the world moved as a whole, give the mirrored and the moved trace";
  }

  Scenario generate(const CaseSource& source, const Greeting& engine) const override {
    return generate_case(source, engine, {.theme = Theme::Mirrors, .frames_share = 0});
  }

  // The world, its images, and then any nudged worlds.
  std::vector<Scenario> plan(const Scenario& scenario, const Greeting& engine) const override {
    std::vector<Scenario> runs{in_plain_ticks(scenario)};
    if (count_movers(scenario) == 0) return {};
    for (const Isometry& isometry : symmetries_of(runs.front(), engine)) {
      Scenario image = isometry.of(runs.front());
      if (is_fair_case(image, engine)) runs.push_back(std::move(image));
    }
    if (runs.size() == 1) return {};
    for (Scenario& nudged : nudged_worlds(runs.front(), engine)) runs.push_back(std::move(nudged));
    return runs;
  }

  Judgement judge(std::span<const Run> runs, const Greeting& engine) const override {
    const Timeline world(runs.front(), engine);
    std::vector<std::pair<std::size_t, Isometry>> images;
    std::size_t next = 1;
    for (const Isometry& isometry : symmetries_of(world.scenario(), engine)) {
      if (next < runs.size() && runs[next].scenario == isometry.of(world.scenario()))
        images.emplace_back(next++, isometry);
    }
    std::vector<const Run*> nudged;
    for (std::size_t i = next; i < runs.size() && world.movers() == 1 && count_movers(runs[i].scenario) == 1; ++i)
      nudged.push_back(&runs[i]);
    const int sensitive_tick = first_sensitive_tick(world, nudged);

    const std::vector<Checkpoint> checkpoints = checkpoints_of(world, sensitive_tick);
    Judgement judgement;
    for (const auto& [index, isometry] : images) {
      compare_with_image(checkpoints, Timeline(runs[index], engine), isometry, sensitive_tick, judgement);
      if (!judgement.violation) continue;
      judgement.witnesses = {0, index};
      // The nudged worlds are kept only if the verdict rests on them.
      Judgement without_them;
      compare_with_image(checkpoints_of(world, 0), Timeline(runs[index], engine), isometry, 0, without_them);
      for (std::size_t i = next; !without_them.violation && i < runs.size(); ++i) judgement.witnesses.push_back(i);
      break;
    }
    return judgement;
  }

  std::vector<std::string_view> situations(const Greeting& engine) const override {
    std::vector<std::string_view> all{symmetry_situation::face, symmetry_situation::corner};
    if (engine.has(Feature::Pairs)) all.push_back(symmetry_situation::movers);
    return all;
  }
};

}  // namespace

const Property& symmetry() {
  static const Symmetry property;
  return property;
}

}  // namespace tickcheck
