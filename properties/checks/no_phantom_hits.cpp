#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "checks/builtin.hpp"
#include "checks/flight/emptier_world.hpp"
#include "checks/judging/situations.hpp"
#include "checks/judging/slabs.hpp"
#include "generate/cases.hpp"
#include "model/crowds.hpp"
#include "model/edit.hpp"

namespace tickcheck {
namespace {

constexpr std::string_view flight_past = "a body that flies past something";
constexpr std::string_view slide_past = "a body on a floor that passes something";
constexpr std::string_view slide_over_seam = "a slide over a seam between tiles";

// The movers to run alone. Each costs a run, so they are the few that are given the most speed.
std::vector<Body> choose_probes(const Scenario& scenario) {
  constexpr std::size_t most_probes = 3;
  std::map<BodyId, double> steered;
  for (const Input& input : scenario.inputs) {
    if (input.action == Action::Velocity || input.action == Action::Impulse) steered[input.id] += length(input.value);
  }
  const CrowdMembers crowds(scenario);
  std::vector<Body> probes;
  const Body* last_of_a_crowd = nullptr;
  for_each_body(scenario, [&](const Body& body) {
    if (!is_mover(body) || body.ai) return;
    if (crowds.contains(body.id)) {
      last_of_a_crowd = &body;
    } else {
      probes.push_back(body);
    }
  });
  std::ranges::sort(probes, {}, [&](const Body& body) {
    return std::tuple(-length(body.velocity) - steered[body.id], body.box.position.x, body.box.position.y, body.id);
  });
  probes.resize(std::min(probes.size(), most_probes));
  // A crowd must not keep the others from being tried. One stands for it: the last, which a full buffer would lose.
  if (last_of_a_crowd != nullptr) probes.push_back(*last_of_a_crowd);
  return probes;
}

Scenario alone_with_walls(Scenario scenario, const Body& probe) {
  remove_bodies(scenario, [&](const Body& body) { return body.id != probe.id && is_mover(body); });
  return scenario;
}

// Without the walls that it starts on, a body would go another way at once, and nothing could be compared.
Scenario alone_on_its_floor(Scenario scenario, const Body& probe, double tolerance) {
  constexpr double settling_gap = 0.1;
  remove_bodies(scenario, [&](const Body& body) {
    const double gap = -overlap_depth(probe.box, body.box);
    const bool is_floor = !is_mover(body) && may_block(probe, body) && gap >= 0 && gap <= settling_gap + tolerance;
    return body.id != probe.id && !is_floor;
  });
  return scenario;
}

// Whether `other` has a wall that is made of several of those in `world`.
bool has_slabs(const Timeline& world, const Scenario& other) {
  return std::ranges::any_of(other.bodies, [&](const Body& body) {
    const int index = world.find(body.id);
    return index >= 0 && world.actor(index).body->box != body.box;
  });
}

// Follows the one mover over tiles and over slabs, for as long as it meets one slab at most, and is clear of its ends.
// Round a corner, or among several walls, a difference within the tolerance can rightly grow.
class SlideComparison {
 public:
  SlideComparison(const Timeline& tiles, const Timeline& slabs)
      : tiles_(tiles), slabs_(slabs), comparison_(comparison_within_tolerance(tiles)) {
    for (Motion motion(slabs); motion.advance() && motion.tick() <= tiles.ticks() && compare_tick(motion);) {
    }
  }

  bool met_seam() const { return met_seam_; }
  const Comparison& comparison() const { return comparison_; }

 private:
  static constexpr int probe = 0;

  std::vector<int> walls_in(const Timeline& timeline, int tick, const Rect& area) const {
    std::vector<int> walls;
    timeline.for_each_static(tick, area, [&](int wall) {
      if (may_block(*timeline.actor(probe).body, *timeline.actor(wall).body)) walls.push_back(wall);
    });
    return walls;
  }

  // The axis along which the area lies within the slab's length, while the body keeps to one side of it.
  std::optional<int> sliding_axis(const Rect& area, const Move& move, const Box& slab, bool just_placed) const {
    const Rect solid = Rect::of(slab);
    const Vec2 size = slabs_.actor(probe).size();
    const double allowed_depth = just_placed ? 0 : slabs_.slack();
    if (overlap_depth({move.from, size}, slab) > allowed_depth) return std::nullopt;
    const Rect centres = area.grown(size * -0.5);
    for (const int axis : both_axes) {
      const bool within = centres.low[axis] > solid.low[axis] && centres.high[axis] < solid.high[axis];
      const bool one_side = (move.from[1 - axis] + size[1 - axis] / 2 < solid.centre()[1 - axis]) ==
                            (move.to[1 - axis] + size[1 - axis] / 2 < solid.centre()[1 - axis]);
      if (within && one_side) return axis;
    }
    return std::nullopt;
  }

  bool compare_tick(const Motion& motion) {
    const int tick = motion.tick();
    const Move& move = motion.move(probe);

    if (!move.survived || tiles_.state(tick, probe) == nullptr) return tick < slabs_.actor(probe).born;
    const Rect area = motion.window(probe).swept_by(slabs_.actor(probe).size()).grown(2 * slabs_.slack());
    const std::vector<int> slabs = walls_in(slabs_, tick, area);
    if (slabs.size() > 1) return false;
    BodyState over_tiles = *tiles_.state(tick, probe);
    if (!slabs.empty()) {
      const Box& slab = slabs_.actor(slabs.front()).body->box;
      const std::optional<int> axis = sliding_axis(area, move, slab, tick == 1 || move.placed);
      if (!axis) return false;
      met_seam_ = met_seam_ || (walls_in(tiles_, tick, area).size() > 1 && slabs_.has_moved(tick, probe));
      const auto is_off_the_face = [&](Vec2 place) {
        return overlap_depth({place, slabs_.actor(probe).size()}, slab) < -2 * slabs_.slack();
      };
      // An engine may bounce a body only when a contact begins, as one does on each new tile.
      const bool is_bouncy =
          slabs_.actor(probe).body->restitution > 0 || slabs_.actor(slabs.front()).body->restitution > 0;
      bounced_ = bounced_ || is_off_the_face(move.to) || (is_bouncy && is_off_the_face(over_tiles.position));
      // A bounce magnifies a difference that is within the tolerance, so its height is not compared.
      if (bounced_) over_tiles.position[1 - *axis] = move.to[1 - *axis];
    }
    comparison_.add(tick, &over_tiles, slabs_.state(tick, probe));
    return !bounced_;
  }

  const Timeline& tiles_;
  const Timeline& slabs_;
  Comparison comparison_;

  bool met_seam_ = false;
  bool bounced_ = false;
};

class NoPhantomHits final : public Property {
 public:
  std::string_view name() const override { return "no-phantom-hits"; }
  std::string_view summary() const override {
    return "a body that meets nothing moves as it does alone, and slides over tiles as over one slab";
  }

  Scenario generate(const CaseSource& source, const Greeting& engine) const override {
    return generate_case(source, engine, {.theme = Theme::NearMisses, .frames_share = 0.05});
  }

  // The world; each probe alone; and, if there are tiles, the first probe over them and over slabs.
  std::vector<Scenario> plan(const Scenario& scenario, const Greeting& engine) const override {
    const std::vector<Body> probes = choose_probes(scenario);
    if (probes.empty() || count_bodies(scenario) < 2) return {};
    const Scenario world = without_rewinds(scenario);
    std::vector<Scenario> runs{world};
    for (const Body& probe : probes) {
      Scenario alone = alone_on_its_floor(world, probe, engine.tolerance);
      if (alone != world) runs.push_back(std::move(alone));
    }
    Scenario tiles = alone_with_walls(world, probes.front());
    Scenario slabs = with_tiles_joined(tiles);
    if (slabs.bodies.size() == tiles.bodies.size()) return runs;
    if (tiles != world) runs.push_back(std::move(tiles));
    runs.push_back(std::move(slabs));
    return runs;
  }

  Judgement judge(std::span<const Run> runs, const Greeting& engine) const override {
    const Timeline world(runs.front(), engine);
    Judgement judgement;
    for (std::size_t i = 1; i < runs.size() && !judgement.violation; ++i) {
      const Timeline other(runs[i], engine);
      if (has_slabs(world, runs[i].scenario)) {
        const std::size_t tiles = world.movers() == 1 ? 0 : i - 1;
        judgement.witnesses = {tiles, i};
        judge_slide(Timeline(runs[tiles], engine), other, judgement);
      } else if (other.movers() == 1) {
        judgement.witnesses = {0, i};
        judge_alone(world, other, judgement);
      }
    }
    return judgement;
  }

  std::vector<std::string_view> situations(const Greeting& /*engine*/) const override {
    return {flight_past, slide_past, slide_over_seam};
  }

 private:
  static void judge_alone(const Timeline& world, const Timeline& alone, Judgement& judgement) {
    const EmptierWorld flight = compare_with_emptier_world(Motion(world, world.find(alone.actor(0).id())), alone);
    judgement.exercised = judgement.exercised || flight.flew;
    mark_reached(judgement, flight_past, flight.flew);
    mark_reached(judgement, slide_past, flight.slid && alone.has_moved(alone.ticks(), 0));
    judgement.margin = std::min(judgement.margin, flight.comparison.margin());
    judgement.violation = flight.comparison.violation(
        "phantom-hit", flight.slid ? "from what it is alone, though it met nothing but its floor"
                                   : "from what it is alone, though it met nothing");
  }

  static void judge_slide(const Timeline& tiles, const Timeline& slabs, Judgement& judgement) {
    if (tiles.movers() != 1 || slabs.movers() != 1 || tiles.actor(0).body->one_way) return;
    const SlideComparison slide(tiles, slabs);
    if (!slide.met_seam()) return;
    judgement.exercised = true;
    mark_reached(judgement, slide_over_seam);
    judgement.margin = std::min(judgement.margin, slide.comparison().margin());
    judgement.violation = slide.comparison().violation("seam-snag", "between sliding over tiles and over one slab");
  }
};

}  // namespace

const Property& no_phantom_hits() {
  static const NoPhantomHits property;
  return property;
}

}  // namespace tickcheck
