#include "properties/checks/written.hpp"

namespace tickcheck::sketch {
namespace {

// After one step of 10 px.
std::string drawn_at(double x, double alpha, RenderKind kind = RenderKind::Interpolate,
                     const std::vector<Input>& inputs = {}, double end = 10) {
  Trace trace = path(1, {{end, 0}});
  trace.frames = {{.steps = 1, .alpha = alpha, .render = {{1, {x, 0}}}}};
  Greeting engine = able;
  engine.render = kind;
  return outcome("smooth-render",
                 {{{.bodies = {mover(1, {0, 0, 4, 4}, {600, 0})}, .inputs = inputs, .frames_ms = Frames{20}}, trace}},
                 engine);
}

TEST(SmoothRender, WantsTheDrawingAlphaOfTheWayThroughTheLastTick) {
  EXPECT_EQ(drawn_at(2, 0.2), "held");
  EXPECT_EQ(drawn_at(8, 0.2), "drawn-elsewhere");
  EXPECT_EQ(drawn_at(10, 0.2), "drawn-elsewhere");
  EXPECT_EQ(drawn_at(0, 0), "idle");
}

TEST(SmoothRender, OrThatFarPastIt) {
  EXPECT_EQ(drawn_at(12, 0.2, RenderKind::Extrapolate), "held");
  EXPECT_EQ(drawn_at(2, 0.2, RenderKind::Extrapolate), "drawn-elsewhere");
}

TEST(SmoothRender, WantsAlphaFromZeroToUnderOne) {
  EXPECT_EQ(drawn_at(10, 1), "bad-alpha");
  EXPECT_EQ(drawn_at(-1, -0.1), "bad-alpha");
}

// Two frames of 1.2 steps each, with a body that stands still.
std::string second_frame(const Frame& frame, ClockKind clock = ClockKind::Exact) {
  Trace trace = path(1, {{0, 0}, {0, 0}});
  trace.frames = {{.steps = 1, .alpha = 0.2, .render = {{1, {}}}}, frame};
  Greeting engine = able;
  engine.clock = clock;
  return outcome("smooth-render", {{{.bodies = {mover(1, {0, 0, 4, 4})}, .frames_ms = Frames{20, 20}}, trace}}, engine);
}

TEST(SmoothRender, WantsAlphaToMoveOnByTheTimeOfTheFrame) {
  EXPECT_EQ(second_frame({.steps = 1, .alpha = 0.4, .render = {{1, {}}}}), "idle");
  const Frame stale{.steps = 1, .alpha = 0.2, .render = {{1, {}}}};
  EXPECT_EQ(second_frame(stale), "alpha-off-clock");
  EXPECT_EQ(second_frame(stale, ClockKind::CatchUp), "alpha-off-clock");
  EXPECT_EQ(second_frame(stale, ClockKind::Smoothed), "idle");
}

TEST(SmoothRender, WantsEveryLivingBodyDrawn) { EXPECT_EQ(second_frame({.steps = 1, .alpha = 0.4}), "not-drawn"); }

TEST(SmoothRender, ATeleportIsDrawnAtEitherEndOfItsOwnMoveButNotOnTheWay) {
  const std::vector<Input> jump{teleport(1, 1, {400, 0})};
  for (const double x : {400, 402, 410}) EXPECT_EQ(drawn_at(x, 0.2, RenderKind::Interpolate, jump, 410), "held") << x;
  EXPECT_EQ(drawn_at(82, 0.2, RenderKind::Interpolate, jump, 410), "smeared");
  EXPECT_EQ(drawn_at(492, 0.2, RenderKind::Extrapolate, jump, 410), "smeared");
}

}  // namespace
}  // namespace tickcheck::sketch
