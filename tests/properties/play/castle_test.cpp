// The search on a long level, with most faults behind its key and its door.
#include <algorithm>

#include "playing.hpp"
#include "support/files.hpp"

namespace tickcheck {
namespace {

struct CastleFault {
  std::string name;
  std::string kind;
  double left;  // of where it is, in px
  double right;
};

const std::vector<CastleFault> castle_faults{
    {"dash-through-wall", "no-tunneling:crossed-wall", 1700, 1720},
    {"soft-boulder", "no-tunneling:ends-inside", 1990, 2050},
    {"fast-fall", "no-tunneling:crossed-one-way", 950, 1110},
    {"bad-portal", "no-tunneling:stays-inside", 280, 340},
    {"bottomless-pit", "in-bounds:left-bounds", 1850, 2400},
    {"glue", "never-stuck:stuck", 1780, 1860},
    {"endless-scene", "never-stuck:busy-for-ever", 2280, 2300},
    {"lost-key", "rules:broken-rule", 600, 760},
    {"crash", "rules:engine-crash", 1455, 1505},
    {"hang", "rules:engine-hang", 1560, 1592},
    {"error", "rules:engine-error", 1285, 1330},
    {"noise", "determinism:differs", 2165, 2245},
    {"kept-coin", "determinism:differs", 1420, 1436},
    {"frame-conveyor", "frame-independence:frame-times", 1890, 1970},
};

class Castle : public Playing {
 protected:
  void expect_found(const CastleFault& fault, const ProgramResult& result, const std::string& game) const {
    const Failures all = failures(result);
    const auto found = std::ranges::find_if(all, [&](const auto& each) {
      const double x = nlohmann::json::parse(read_text(each.second["finding"]))["at"]["position"][0];
      return each.first == fault.kind && x >= fault.left && x <= fault.right;
    });
    ASSERT_NE(found, all.end()) << fault.name << "\n" << result.out;
    const auto replay_on = [&](const std::string& command) {
      return call({"replay", found->second["finding"], "--game-cmd", command, "--timeout", "2"}).status;
    };
    EXPECT_EQ(replay_on(game), 1) << fault.name;
    EXPECT_EQ(replay_on(castle()), 0) << fault.name;
  }
};

TEST_F(Castle, GivesNoFindingWhileItsFaultsAreOff) {
  const ProgramResult result = play(castle(), 500);
  EXPECT_EQ(result.status, 0) << result.out;
  EXPECT_GT(row(result, "frame-independence")["exercised"], 0);
}

TEST_F(Castle, GivesOneResultForOneSeed) {
  const auto searched = [&](const std::string& out) {
    play(castle(), 150, {"--out", out});
    return read_text(out + "/play/search.archive");
  };
  EXPECT_EQ(searched("first"), searched("second"));
}

TEST_F(Castle, ShowsFaultsThatNeedItsKey) {
  const std::string game = castle("lost-key error kept-coin");
  const ProgramResult result = play(game, 800, {"--shrink-for", "0"});
  for (const CastleFault& fault : castle_faults) {
    if (game.find(fault.name) != std::string::npos) expect_found(fault, result, game);
  }
}

using FullCastle = Castle;

// The noise would make every play beyond it a matter of luck, so it has a run of its own.
TEST_F(FullCastle, ShowsAllOfItsOtherFaultsInOneRun) {
  std::vector<CastleFault> faults = castle_faults;
  std::erase_if(faults, [](const CastleFault& fault) { return fault.name == "noise"; });
  std::string names;
  for (const CastleFault& fault : faults) names += fault.name + ' ';
  const ProgramResult result = play(castle(names), 5000, {"--goal", "exit", "--timeout", "2", "--shrink-for", "10"});
  for (const CastleFault& fault : faults) expect_found(fault, result, castle(names));
  EXPECT_EQ(row(result, "goal:exit")["verdict"], "pass");
  EXPECT_LE(failures(result).size(), 18) << "a fault may show in a few places, but not in many";
}

TEST_F(FullCastle, ShowsItsNoise) {
  const ProgramResult result = play(castle("noise"), 1500, {"--shrink-for", "0"});
  expect_found(*std::ranges::find(castle_faults, "noise", &CastleFault::name), result, castle("noise"));
}

TEST_F(FullCastle, IsFinishedWithNoFindingWhileItsFaultsAreOff) {
  EXPECT_EQ(play(castle(), 5000, {"--goal", "exit", "--shrink-for", "5"}).status, 0);
}

}  // namespace
}  // namespace tickcheck
