#include <gmock/gmock.h>

#include "kit_fixture.hpp"

namespace tickcheck {
namespace {

using testing::HasSubstr;

class Kits : public KitFixture {
 protected:
  // `noise` makes the game print what would pass for an answer.
  void expect_to_pass(const std::string& kit, const std::string& file, const TextEdit& noise) {
    init(kit);
    edit(file, noise);
    prepare();
    EXPECT_THAT(remarks(), testing::IsEmpty());
    plays = "60";  // also in Godot, since a goal takes more plays than a fault by the start
    const ProgramResult played = play({"--goal", "exit"});
    EXPECT_EQ(played.status, 0) << played.out << played.err;
  }

  void expect_to_fail(const std::string& kit, const std::string& file, const TextEdit& fault,
                      const std::string& property, const std::string& words = "") {
    init(kit);
    edit(file, fault);
    prepare();
    const ProgramResult played = play({"--property", property});
    EXPECT_EQ(played.status, 1) << played.out << played.err;
    EXPECT_THAT(played.out, HasSubstr(words));
  }
};

using FullKits = Kits;

// It is reported, and stops nobody.
const TextEdit ghost_wall{"game.walls.map", "[...game.walls, [60, 16, 8, 148]].map"};

TEST_F(Kits, JavaScriptPasses) {
  expect_to_pass("javascript-game", "tickcheck_game.mjs", {"new Game(),", "(console.log('{}'), new Game()),"});
}

TEST_F(Kits, JavaScriptReportsAWallThatIsIgnored) {
  expect_to_fail("javascript-game", "tickcheck_game.mjs", ghost_wall, "no-tunneling");
}

TEST_F(Kits, JavaScriptTakesFramesThroughTheGamesOwnLoop) {
  const std::string loop = R"(frame(game, seconds, takeTick) {
      game.unspent = (game.unspent ?? 1e-9) + seconds;
      for (; game.unspent >= 1 / 60; game.unspent -= 1 / 60) takeTick(1 / 60);
      game.fallSpeed *= 0.9;
    },
    solids:)";
  expect_to_fail("javascript-game", "tickcheck_game.mjs", {"solids:", loop}, "frame-independence");
}

TEST_F(Kits, AFindingGetsAPageAndAPlaceOnTheMap) {
  init("javascript-game");
  edit("tickcheck_game.mjs", ghost_wall);
  edit("tickcheck_game.mjs", {R"(["room"])", R"(["</script><b>"])"});
  const std::string finding = play({"--property", "no-tunneling", "--json"}).json()["properties"][0]["finding"];
  const std::filesystem::path page = std::filesystem::path(finding).replace_extension(".html");
  EXPECT_THAT(content_of(page), HasSubstr("no-tunneling fails on my-game, in level &lt;/script&gt;"));
  const std::string map = content_of("tickcheck-out/play/index.html");
  EXPECT_THAT(map, HasSubstr(R"(class="marker fail" href=")" + page.filename().string()));
  EXPECT_EQ(call({"view", finding, "-o", "viewed.html"}).status, 0);
  for (const std::string& text : {map, content_of("viewed.html")}) {
    EXPECT_THAT(text, testing::AllOf(HasSubstr(R"("solids":)"), testing::Not(HasSubstr("</script><b>"))));
  }
  expect_refusal({"view", finding, "-o", "viewed.html", "--beside", "reference"}, "takes no engine");
}

TEST_F(Kits, AreWrittenWholeOrNotAtAll) {
  folder.write("tickcheck_kit.py", "mine");
  expect_refusal({"init", "pygame"}, "tickcheck_kit.py exists already");
  EXPECT_EQ(content_of("tickcheck_kit.py"), "mine");
  EXPECT_FALSE(std::filesystem::exists("tickcheck_game.py"));
}

TEST_F(Kits, TheExamplePlatformerPasses) {
  command = "'" PROGRAMS_FOLDER "/platformer_headless'";
  EXPECT_THAT(remarks(), testing::IsEmpty());
  const ProgramResult played = play();
  EXPECT_EQ(played.status, 0) << played.out << played.err;
}

TEST_F(FullKits, PygamePasses) {
  expect_to_pass("pygame", "tickcheck_game.py", {"return Game()", "print('{}', flush=True); return Game()"});
}

TEST_F(FullKits, PygameReportsAnException) {
  expect_to_fail("pygame", "tickcheck_game.py", {"self.fall_speed = -7.5", "raise KeyError('no legs')"}, "rules",
                 "no legs");
}

const TextEdit lua_noise{"local function new_game()", "local function new_game() print('{}') io.write('{}\\n')"};

TEST_F(FullKits, LuaPasses) { expect_to_pass("lua", "tickcheck_game.lua", lua_noise); }
TEST_F(FullKits, LovePasses) { expect_to_pass("love", "tickcheck_game.lua", lua_noise); }

TEST_F(FullKits, LoveDrawsNothingAndPressesKeys) {
  const std::string handler = R"(function love.keypressed(key)
      love.graphics.newFont(12):setFilter("nearest")
      if love.keyboard.isDown("x", key) then error("pressed at " .. love.graphics.getWidth()) end
    end
    kit.serve()";
  expect_to_fail("love", "tickcheck_game.lua", {"kit.serve(", handler}, "rules", "pressed at 800");
}

TEST_F(FullKits, CSharpPasses) {
  expect_to_pass("csharp-game", "TickcheckGame.cs",
                 {"=> new Game(),", R"(=> { Console.WriteLine("{}"); return new Game(); },)"});
  command = "LC_ALL=de_DE.UTF-8 " + command;
  EXPECT_THAT(remarks(), testing::IsEmpty());
}

TEST_F(FullKits, CppPasses) {
  expect_to_pass("cpp-game", "tickcheck_game.cpp",
                 {"return std::make_unique", R"(std::cout << "{}" << std::endl; return std::make_unique)"});
}

const TextEdit godot_noise{"Vector2.ZERO\n", "Vector2.ZERO\nfunc _ready():\n\tprint('{}')\n"};

TEST_F(FullKits, GodotPasses) { expect_to_pass("godot", "tickcheck_demo.tscn", godot_noise); }

TEST_F(FullKits, GodotReadsTheTilesThatADashSkips) {
  const std::string dash = "\tposition.x -= 30 * Input.get_action_strength('ui_left')\n\tvelocity = move_and_slide";
  expect_to_fail("godot", "tickcheck_demo.tscn", {"\tvelocity = move_and_slide", dash}, "no-tunneling");
}

TEST_F(FullKits, GodotFollowsTilesAndBodiesThatGo) {
  const std::string dig =
      "\tif position.x > 100:\n\t\t$'../Tiles'.set_cell(10, 10, -1)\n"
      "\t\tif has_node('../Ramp'):\n\t\t\t$'../Ramp'.queue_free()\n\tvelocity = move_and_slide";
  init("godot");
  edit("tickcheck_demo.tscn", {"\tvelocity = move_and_slide", dig});
  const ProgramResult played = play({"--property", "no-tunneling"});
  EXPECT_EQ(played.status, 0) << played.out << played.err;
}

TEST_F(FullKits, GodotTakesARuleFromAScriptThatExtendsIt) {
  init("godot");
  folder.write("mine.gd",
               "extends 'res://tickcheck_kit.gd'\nfunc describe(tick):\n"
               "\tif player.position.x > 100:\n\t\ttick.broken = 'too far'\n");
  command.replace(command.find("tickcheck_kit"), std::string_view("tickcheck_kit").size(), "mine");
  EXPECT_THAT(play({"--property", "rules"}).out, HasSubstr("too far"));
}

TEST_F(FullKits, GodotNamesAPlayerThatIsNotThere) {
  init("godot");
  edit("tickcheck_demo.tscn", {R"(name="Player")", R"(name="Hero")"});
  edit("tickcheck_demo.tscn", {R"(parent="Player")", R"(parent="Hero")"});
  EXPECT_THAT(call({"doctor", "--game-cmd", command}).out, HasSubstr("name it with --player=NAME"));
}

}  // namespace
}  // namespace tickcheck
