#include "checks/contact/crushes.hpp"

#include "properties/checks/written.hpp"

namespace tickcheck::sketch {
namespace {

const Event crate_is_crushed{EventType::Crushed, 2};

std::string crushing(const Body& behind_the_crate, const Trace& trace) {
  const tickcheck::Run run{
      {.bodies = {platform(1, {-20, 0, 20, 4}, {60, 0}), mover(2, {0, 0, 4, 4}), behind_the_crate}, .ticks = 3}, trace};
  const Judgement judgement = judge_crushes(Timeline(run, able));
  return judgement.violation ? judgement.violation->kind : judgement.exercised ? "held" : "idle";
}

TEST(Crushes, AreReportedOnceAndAtMostATickLate) {
  const Body back = wall(3, {4, -10, 4, 24});
  const Trace squeeze =
      ticks({{at(1, -19, 0), at(2, 0, 0)}, {at(1, -18, 0), at(2, 0, 0)}, {at(1, -17, 0), at(2, 0, 0)}});
  EXPECT_EQ(crushing(back, saying(squeeze, 1, {crate_is_crushed})), "held");
  EXPECT_EQ(crushing(back, saying(squeeze, 2, {crate_is_crushed})), "held");
  EXPECT_EQ(crushing(back, squeeze), "crush-unreported");
  EXPECT_EQ(crushing(back, saying(saying(squeeze, 1, {crate_is_crushed}), 2, {crate_is_crushed})), "crushed-twice");
}

TEST(Crushes, APushWithRoomToGiveWayIsNone) {
  const Body far_off = wall(3, {400, -10, 4, 24});
  const Trace push = ticks({{at(1, -19, 0), at(2, 1, 0)}, {at(1, -18, 0), at(2, 2, 0)}, {at(1, -17, 0), at(2, 3, 0)}});
  EXPECT_EQ(crushing(far_off, push), "idle");
  EXPECT_EQ(crushing(far_off, saying(push, 1, {crate_is_crushed})), "phantom-crush");
}

}  // namespace
}  // namespace tickcheck::sketch
