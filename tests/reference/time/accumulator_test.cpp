#include "tickcheck/reference/accumulator.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <stdexcept>

namespace tickcheck::reference {
namespace {

using namespace std::chrono_literals;

std::int64_t ticks_after(double tick_hz, int frames, double frame_ms) {
  Accumulator accumulator(tick_hz);
  for (int frame = 0; frame < frames; ++frame) accumulator.add(Milliseconds(frame_ms));
  return accumulator.due();
}

TEST(Accumulator, AMinuteOfTwentyMillisecondFramesIs3600Ticks) {
  EXPECT_EQ(ticks_after(60, 3000, 20), 3600);
  EXPECT_EQ(ticks_after(60, 2999, 20), 3598);
}

TEST(Accumulator, FractionalRatesAreExactToTheNanosecond) {
  struct Case {
    double tick_hz;
    std::chrono::nanoseconds time;
    std::int64_t ticks;
  };
  for (const Case& given : {Case{62.5, 16ms, 1}, Case{59.94, 50'000s, 2'997'000}, Case{60000.0 / 1001, 1001s, 60'000},
                            Case{1000.0 / 33, 33ms, 1}, Case{0.001, 1000s, 1}, Case{1e6, 1us, 1}}) {
    Accumulator accumulator(given.tick_hz);
    accumulator.add(given.time - 1ns);
    EXPECT_EQ(accumulator.due(), given.ticks - 1) << given.tick_hz;
    accumulator.add(1ns);
    EXPECT_EQ(accumulator.due(), given.ticks) << given.tick_hz;
    EXPECT_EQ(accumulator.alpha(), 0) << given.tick_hz;
  }
}

TEST(Accumulator, FramesOfAThousandOverNMillisecondsRunTheirTicksOnTime) {
  for (const int tick_hz : {30, 50, 60, 120, 144}) {
    for (int frame_hz = 1; frame_hz <= 360; ++frame_hz) {
      Accumulator accumulator(tick_hz);
      for (int frame = 1; frame <= 400; ++frame) {
        accumulator.add(Milliseconds(1000.0 / frame_hz));
        ASSERT_EQ(accumulator.due(), frame * tick_hz / frame_hz) << tick_hz << " Hz at " << frame_hz << " fps";
      }
    }
  }
}

TEST(Accumulator, RoundingDoesNotAddUpOverHours) {
  Accumulator accumulator(60);
  for (int frame = 0; frame < 144 * 7200; ++frame) accumulator.add(Milliseconds(1000.0 / 144));
  EXPECT_EQ(accumulator.due(), 60 * 7200);
  EXPECT_LT(accumulator.alpha(), 1e-7);
}

TEST(Accumulator, FramesShorterThanANanosecondAddUpToNoMoreThanTheyAre) {
  EXPECT_EQ(ticks_after(1e6, 100'000, 1e-7), 10);
}

TEST(Accumulator, AnyRateKeepsTime) {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const double tick_hz = std::exp(std::uniform_real_distribution(-6.9, 13.8)(random));
    Accumulator accumulator(tick_hz);
    accumulator.add(1000s);
    ASSERT_NEAR(static_cast<double>(accumulator.due()) + accumulator.alpha(), tick_hz * 1000, 2e-6) << tick_hz;
  }
}

TEST(Accumulator, TakesNoMoreThanAskedAndKeepsTheRest) {
  Accumulator accumulator(100);
  accumulator.add(55ms);
  EXPECT_EQ(accumulator.take(-1), 0);
  EXPECT_EQ(accumulator.take(2), 2);
  EXPECT_DOUBLE_EQ(accumulator.clear().count(), 35);
  EXPECT_EQ(accumulator.take(), 0);
  EXPECT_EQ(accumulator.alpha(), 0);
}

TEST(Accumulator, EndlessTimeDoesNotOverflow) { EXPECT_EQ(ticks_after(1e6, 100'000, INFINITY), std::int64_t{1} << 60); }

TEST(Accumulator, RefusesABadRate) {
  for (const double tick_hz : {0.0, -60.0, 2e6, std::nan(""), HUGE_VAL}) {
    EXPECT_THROW(Accumulator{tick_hz}, std::invalid_argument) << tick_hz;
  }
}

}  // namespace
}  // namespace tickcheck::reference
