// Compiles and runs the code in docs/game.md.
#include <gtest/gtest.h>

#include <filesystem>

#include "helpers/scratch_folder.hpp"
#include "manual_includes.inc"

namespace {

TEST(Manual, TheCodeOfTheGamePageDoesWhatItSays) {
  // What the page leaves to the reader.
  int frames = 0;
  int boxes_drawn = 0;
  const auto window_is_open = [&] { return ++frames <= 90; };
  const auto space_is_down = [&] { return frames == 40; };
  const auto draw = [&](const auto& /*box*/) { ++boxes_drawn; };
  const tickcheck::ScratchFolder folder;
  const std::string path = folder.path("played.json");

#include "manual_code.inc"

  EXPECT_EQ(coins, 1);
  EXPECT_GT(boxes_drawn, 180);
  EXPECT_EQ(loaded.world().tick(), game.world().tick());
  EXPECT_TRUE(recorded.faithful);
  EXPECT_TRUE(std::filesystem::exists(path));
}

}  // namespace
