#include <gmock/gmock.h>

#include "kit_fixture.hpp"

namespace tickcheck {
namespace {

struct KitMistake {
  const char* name;
  const char* remark;  // the only one
  std::vector<TextEdit> in_game;
  std::vector<TextEdit> in_kit{};
};

void PrintTo(const KitMistake& mistake, std::ostream* out) { *out << mistake.name; }

TextEdit player_box(const std::string& box) {
  return {"box: game.player }", "box: (([x, y, w, h]) => " + box + ")(game.player) }"};
}
TextEdit solid_boxes(const std::string& box) {
  return {"(box) => ({ box })", "([x, y, w, h]) => ({ box: " + box + " })"};
}
TextEdit in_tick(const std::string& members) { return {"state: { key: game.hasKey },", members + ","}; }
TextEdit in_greeting(const std::string& members) {
  return {R"(levels: ["room"],)", R"(levels: ["room"], )" + members + ","};
}

const KitMistake kit_mistakes[] = {
    {"LeftOver", "mistake left-over", {{"new Game(),", "(globalThis.game ||= new Game()),"}}},
    {"Unseeded",
     "mistake unseeded",
     {{"[32, 152,", "[32 + Math.random(), 152,"}},
     {{"Math.random = seededRandom(seed);", ""}}},
    {"NoButtons", "mistake dead-buttons", {{"game.update(buttons)", "game.update(new Set())"}}},
    {"MisspeltButton", "doubt dead-button", {{R"("right", "jump"])", R"("right", "jmup"])"}}},
    {"NeverReleased",
     "doubt never-released",
     {{"game.update(buttons)", "game.update((game.down = new Set([...(game.down ?? []), ...buttons])))"}}},
    {"YUp", "doubt y-up", {player_box("[x, -y - h, w, h]"), solid_boxes("[x, -y - h, w, h]")}},
    {"Centre", "mistake centre", {player_box("[x + w / 2, y + h / 2, w, h]")}},
    {"Feet", "mistake centre", {player_box("[x + w / 2, y + h, w, h]")}},
    {"NoFloor", "doubt no-floor", {{"game.walls.map", "game.walls.slice(1).map"}}},
    {"SolidsInTiles", "doubt no-floor", {solid_boxes("[x / 16, y / 16, w / 16, h / 16]")}},
    {"NoSolids", "mistake no-floor", {{"game.walls.map", "[].map"}}},
    {"SpriteBox", "mistake starts-inside", {player_box("[x - 4, y - 4, w + 8, h + 8]")}},
    {"OutsideBounds", "mistake starts-outside", {in_greeting("bounds: () => [0, 0, 20, 11]")}},
    {"Sinks", "suggestion tolerance", {player_box("[x, y + 0.5, w, h]")}},
    {"OneTickARun", "mistake tick-count", {}, {{"Array(count)", "Array(1)"}}},
    {"FromIgnored", "mistake from", {}, {{"if (taken >= from) ", ""}}},
    {"FromSkipsTicks", "mistake from", {}, {{"[taken, over] = [0,", "[taken, over] = [from - 1,"}}},
    {"NoPlayer", "mistake no-player", {{"id: 1", "id: 7"}}},
    {"AlwaysPlaced", "mistake always-placed", {{"id: 1", "placed: true, id: 1"}}},
    {"AlwaysOver", "mistake always-over", {in_tick("over: true")}},
    {"TimerInState", "doubt restless-state", {in_tick("state: { time: (game.time = (game.time ?? 0) + 1) }")}},
    {"FramesIgnored", "mistake frames", {in_greeting(R"(greeting: { features: ["loop"] })")}},
    {"Throws", "mistake no-trace", {{"new Game(),", "new Gmae(),"}}},
};

class GameDoctor : public KitFixture, public testing::WithParamInterface<KitMistake> {};

TEST_P(GameDoctor, Names) {
  init("javascript-game");
  for (const TextEdit& change : GetParam().in_game) edit("tickcheck_game.mjs", change);
  for (const TextEdit& change : GetParam().in_kit) edit("tickcheck_kit.mjs", change);
  EXPECT_THAT(remarks(), testing::ElementsAre(GetParam().remark));
}

INSTANTIATE_TEST_SUITE_P(Mistakes, GameDoctor, testing::ValuesIn(kit_mistakes), testing::PrintToStringParamName());

using GameDoctorSpares = KitFixture;

TEST_F(GameDoctorSpares, SeededRandomNumbersAndADeclaredTolerance) {
  init("javascript-game");
  edit("tickcheck_game.mjs", {"[32, 152,", "[32 + Math.floor(9 * Math.random()), 152,"});
  edit("tickcheck_game.mjs", player_box("[x, y + 0.5, w, h]"));
  edit("tickcheck_game.mjs", in_greeting("greeting: { tolerance: 0.5 }"));
  const ProgramResult examined = call({"doctor", "--game-cmd", command});
  EXPECT_EQ(examined.status, 0);
  EXPECT_THAT(examined.out, testing::HasSubstr("The kit is sound"));
}

TEST_F(GameDoctorSpares, AGameSeenFromAbove) {
  init("javascript-game");
  edit("tickcheck_game.mjs", {"[32, 152,", "[60, 60,"});
  edit("tickcheck_game.mjs",
       {"this.fallSpeed += 0.5;", R"(this.fallSpeed = buttons.has("jump") ? -5 : 0.9 * this.fallSpeed;)"});
  EXPECT_THAT(remarks(), testing::IsEmpty());
}

}  // namespace
}  // namespace tickcheck
