#include "engines/samples/mutant/shift.hpp"

#include <cmath>
#include <limits>

#include "engines/samples/mutant/obstacles.hpp"

namespace tickcheck::mutant {
namespace {

// Room is handed back from the front, and pushes are handed on from the rear. Both only take a least or a greatest,
// so the order of the list counts for nothing.
class Shift {
 public:
  Shift(Pieces& pieces, Heading heading, Fault fault)
      : pieces_(pieces), heading_(heading), fault_(fault), travels_(pieces.size()) {}

  std::vector<Press> run(double longest_wish) {
    line_up();
    for (const std::size_t mover : rear_first_) find_obstacles(mover, longest_wish);
    std::for_each(rear_first_.rbegin(), rear_first_.rend(), [this](std::size_t mover) { measure_room(mover); });
    for (const std::size_t mover : rear_first_) go(mover);
    return presses();
  }

 private:
  struct Obstacle {
    std::size_t index = 0;
    double gap = 0;
  };

  // All in px along the heading.
  struct Travel {
    double wish = 0;
    double pushed = 0;
    double forced = 0;  // a push that pays no heed to the room
    double room = std::numeric_limits<double>::infinity();
    double gone = 0;
    std::vector<Obstacle> obstacles;
  };

  void line_up() {
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      if (pieces_[i].is(Kind::Static)) continue;
      travels_[i].wish = std::max(0.0, pieces_[i].wish[heading_.axis] * heading_.sign);
      rear_first_.push_back(i);
    }
    std::ranges::sort(rear_first_, {},
                      [&](std::size_t i) { return pieces_[i].box.position[heading_.axis] * heading_.sign; });
  }

  void find_obstacles(std::size_t mover, double within) {
    if (!in_broadphase(pieces_, mover, fault_)) return;
    for (std::size_t other = 0; other < pieces_.size(); ++other) {
      const auto gap = gap_ahead(pieces_[mover], pieces_[other], heading_, fault_);
      if (!gap || *gap >= within || other == mover || !in_broadphase(pieces_, other, fault_)) continue;
      travels_[mover].obstacles.push_back({other, *gap});
      if (fault_ == Fault::FirstListedWallWins && pieces_[other].is(Kind::Static) && *gap < travels_[mover].wish)
        return;
    }
  }

  // How far a piece can get out of the way.
  double give(std::size_t index) const {
    if (!pieces_[index].is(Kind::Dynamic)) return travels_[index].wish;
    if (fault_ == Fault::PushIgnoresWalls) return std::numeric_limits<double>::infinity();
    if (fault_ == Fault::LeaderLeftBehind && travels_[index].wish > 0) return 0;
    return travels_[index].room;
  }

  void measure_room(std::size_t mover) {
    if (pieces_[mover].is(Kind::Kinematic)) return;
    Travel& travel = travels_[mover];
    for (const auto [other, gap] : travel.obstacles)
      travel.room = std::min(travel.room, std::max(0.0, gap + give(other)));
  }

  void go(std::size_t mover) {
    Travel& travel = travels_[mover];
    travel.gone = std::max(travel.forced, std::min(travel.room, std::max(travel.wish, travel.pushed)));
    const bool drops_it = fault_ == Fault::BlockedMoveDropped && travel.gone < travel.wish;
    if (!drops_it) pieces_[mover].box.position[heading_.axis] += travel.gone * heading_.sign;
    if (travel.gone == 0) return;
    const bool forces =
        fault_ == (pieces_[mover].is(Kind::Kinematic) ? Fault::CrushIgnoresWalls : Fault::PushIgnoresWalls);
    for (const auto [other, gap] : travel.obstacles) {
      if (!pieces_[other].is(Kind::Dynamic)) continue;
      double& push = forces ? travels_[other].forced : travels_[other].pushed;
      push = std::max(push, travel.gone - gap);
    }
  }

  std::vector<Press> presses() const {
    std::vector<Press> found;
    for (const std::size_t mover : rear_first_) {
      const Travel& travel = travels_[mover];
      const double urge = std::max(travel.wish, travel.pushed);
      for (const auto [other, gap] : travel.obstacles) {
        const Travel& ahead = travels_[other];
        const double depth = travel.gone - gap - ahead.gone;
        if (urge == 0 || depth < -sliver || urge - gap <= std::min(ahead.wish, ahead.gone)) continue;
        const bool pushes_back = pieces_[other].wish[heading_.axis] * heading_.sign < 0;
        const bool shoves =
            gap <= sliver && pieces_[other].is(Kind::Dynamic) && !pushes_back && ahead.gone >= urge - sliver;
        found.push_back({mover, other, pieces_[mover].is(Kind::Kinematic) && depth > sliver, shoves});
        if (fault_ == Fault::OneContactATick) break;
      }
    }
    return found;
  }

  Pieces& pieces_;
  Heading heading_;
  Fault fault_;
  std::vector<Travel> travels_;
  std::vector<std::size_t> rear_first_;
};

}  // namespace

std::vector<Press> shift(Pieces& pieces, Heading heading, Fault fault) {
  double longest_wish = 0;
  for (const Piece& piece : pieces) longest_wish = std::max(longest_wish, piece.wish[heading.axis] * heading.sign);
  if (longest_wish == 0) return {};
  std::vector<Press> presses = Shift(pieces, heading, fault).run(longest_wish);
  const auto rank = [&](std::size_t index) {
    return fault == Fault::ContactsInListOrder ? static_cast<BodyId>(index) : pieces[index].id;
  };
  std::ranges::sort(presses, {}, [&](const Press& press) { return std::pair(rank(press.behind), rank(press.ahead)); });
  return presses;
}

}  // namespace tickcheck::mutant
