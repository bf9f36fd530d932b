#include "checks/contact/surroundings.hpp"

namespace tickcheck {
namespace {

Interval combined(double a, double b) { return Interval::of(a * b).hull(a).hull(b); }

// Holds the top-left corner's path, and the path that it would take if nothing were in the way.
Rect own_path(const Step& step) {
  Rect path = Rect::spanning(step.from, step.to);
  for (const int axis : both_axes) {
    if (!step.free_move[axis].is_bounded()) continue;
    path.low[axis] = std::min(path.low[axis], step.from[axis] + step.free_move[axis].low);
    path.high[axis] = std::max(path.high[axis], step.from[axis] + step.free_move[axis].high);
  }
  return path;
}

class Survey {
 public:
  Survey(const Motion& motion, std::span<Step> steps, int mover, double allowed_depth)
      : motion_(motion),
        timeline_(motion.timeline()),
        steps_(steps),
        mover_(mover),
        step_(steps[mover]),
        body_(*timeline_.actor(mover).body),
        allowed_depth_(allowed_depth),
        slack_(contact_slack(timeline_)),
        margin_(slack_ + timeline_.engine().step_height),
        path_(own_path(step_)),
        window_(motion.window(mover).joined(path_)) {}

  void run() {
    std::vector<int> walls;
    timeline_.for_each_static(motion_.tick(), area(), [&](int wall) {
      if (may_block(body_, *timeline_.actor(wall).body)) walls.push_back(wall);
    });
    // What lies behind a face cannot be reached, so the faces are found first.
    for (const int wall : walls) {
      if (const std::optional<Face> face = face_of(wall)) stop_at(*face);
    }
    for (const int wall : walls) {
      if (Rect::of(timeline_.actor(wall).body->box).touches(area())) add(wall);
    }
    motion_.any_mover_near(area(), [&](int other) {
      const Actor& actor = timeline_.actor(other);
      if (other == mover_ || !may_block(body_, *actor.body)) return false;
      if (!motion_.move(other).range.swept_by(actor.size()).touches(area())) return false;
      ++step_.movers_near;
      add(other);
      return step_.movers_near > 2;  // a crowd is not judged, so the rest of it need not be listed
    });
  }

 private:
  Rect area() const { return window_.swept_by(body_.box.size).grown(margin_); }
  bool is_mover(int other) const { return other < timeline_.movers(); }
  Vec2 start_of(int other) const {
    return is_mover(other) ? motion_.move(other).from : timeline_.actor(other).body->box.position;
  }
  Vec2 end_of(int other) const { return is_mover(other) ? motion_.move(other).to : start_of(other); }

  bool surely_blocks(int other) const {
    if (!is_mover(other)) return timeline_.surely_stands(motion_.tick(), other);
    return steps_[other].is_active && (!timeline_.actor(other).is_dynamic() || timeline_.engine().has(Feature::Pairs));
  }

  std::optional<Face> face_of(int other) const {
    if (!surely_blocks(other)) return std::nullopt;
    const Body& solid = *timeline_.actor(other).body;
    // All in the other's frame.
    const Rect obstacle = Rect{{}, solid.box.size}.minkowski_difference(body_.box.size);
    const Vec2 from = step_.from - start_of(other);
    const Vec2 to = step_.to - end_of(other);
    const Rect path = (is_mover(other) ? path_.minus(own_path(steps_[other]))
                                       : window_.minus({solid.box.position, solid.box.position}))
                          .grown(margin_);
    for (const int axis : both_axes) {
      const int across = 1 - axis;
      if (path.low[across] <= obstacle.low[across] || path.high[across] >= obstacle.high[across]) continue;
      const double sign = from[axis] < obstacle.centre()[axis] ? 1 : -1;
      const double plane = sign > 0 ? obstacle.low[axis] : obstacle.high[axis];
      const Face face{.other = other,
                      .is_mover = is_mover(other),
                      .axis = axis,
                      .sign = sign,
                      .gap = (plane - from[axis]) * sign,
                      .gap_after = (plane - to[axis]) * sign,
                      .restitution = combined(body_.restitution, solid.restitution),
                      .friction = combined(body_.friction, solid.friction)};
      const bool is_solid = !solid.one_way || (axis == 1 && sign > 0 && face.gap >= -rounding);
      if (is_solid && face.gap >= -allowed_depth_ && face.gap_after >= -slack_) return face;
    }
    return std::nullopt;
  }

  void stop_at(const Face& face) {
    const double plane = step_.from[face.axis] + face.sign * std::max(face.gap, 0.0);
    for (Rect* rect : {&window_, &path_}) {
      if (face.sign > 0) rect->high[face.axis] = std::min(rect->high[face.axis], plane);
      if (face.sign < 0) rect->low[face.axis] = std::max(rect->low[face.axis], plane);
    }
  }

  void add(int other) {
    if (const std::optional<Face> face = face_of(other)) return step_.faces.push_back(*face);
    step_.corners.push_back(other);
    const Vec2 size = timeline_.actor(other).size();
    const bool begins_inside = overlap_depth({step_.from, body_.box.size}, {start_of(other), size}) > allowed_depth_;
    const bool ends_inside = overlap_depth({step_.to, body_.box.size}, {end_of(other), size}) > slack_;
    const bool passes_one_way =
        timeline_.actor(other).body->one_way && !is_mover(other) && step_.move().y < 0 && step_.free_move[1].high < 0;
    step_.begins_inside = step_.begins_inside || (begins_inside && !passes_one_way);
    step_.is_overlapping = step_.is_overlapping || ((begins_inside || ends_inside) && !passes_one_way);
  }

  static constexpr double rounding = 1e-7;  // px

  const Motion& motion_;
  const Timeline& timeline_;
  std::span<Step> steps_;
  int mover_;
  Step& step_;
  const Body& body_;
  double allowed_depth_;
  double slack_;
  double margin_;  // px from a corner within which an engine may treat it as one
  Rect path_;
  Rect window_;  // also holds where a bounce or a push may have taken it
};

}  // namespace

void find_surroundings(const Motion& motion, std::span<Step> steps, int mover, double allowed_depth) {
  Survey(motion, steps, mover, allowed_depth).run();
}

}  // namespace tickcheck
