// Files as people really make them, which a reader could take for something else.
#include "properties/formats/import/importing.hpp"

namespace tickcheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class OrdinaryFiles : public Importing {
 protected:
  static std::string map_of(const std::string& content) {
    return R"(<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">)" + content + "</map>";
  }
  static std::string collides(const std::string& truth) {
    return R"(<properties><property name="collides" type="bool" value=")" + truth + R"("/></properties>)";
  }
  static std::string row_called(const std::string& name, const std::string& tiles, const std::string& more = "") {
    return R"(<layer width="3" height="1" name=")" + name + R"(">)" + more + R"(<data encoding="csv">)" + tiles +
           "</data></layer>";
  }
};

TEST_F(OrdinaryFiles, ARowWhoseFrameNumberIsAWordIsNoFrame) {
  for (const std::string word : {"Total:", "Summe", "\u5408\u8A08", "max", ""}) {
    EXPECT_THAT(frames("frame;frame_ms\n1;16,7\n2;16,5\n3;17\n" + word + ";50,2\n"), ElementsAre(16.7, 16.5, 17));
    EXPECT_THAT(warnings, HasSubstr(":5: left out a row of totals"));
  }
  EXPECT_THAT(frames("scene,frame_ms\nmenu,16\n1,17\ncave,18\n"), ElementsAre(16, 17, 18));
}

TEST_F(OrdinaryFiles, TheTimeOfOneFrameOutranksARunningTotal) {
  EXPECT_THAT(frames("frame,time_ms,dt_ms\n1,2.1,16.7\n2,2.2,16.5\n3,9.5,40\n"), ElementsAre(16.7, 16.5, 40));
  expect_refused("frame,time_ms\n1,16\n2,16\n3,16\n4,17\n5,17\n", "call the column frame_ms");
}

TEST_F(OrdinaryFiles, AColumnThatNamesItsUnitOutranksOneThatDoesNot) {
  EXPECT_THAT(frames("frame,deltaTime,deltaMS\n1,1.002,16.7\n2,2.004,33.4\n"), ElementsAre(16.7, 33.4));
}

TEST_F(OrdinaryFiles, MarkedTilesAreSolidBesideTheWallsAndWhatIsLeftOutIsNamed) {
  const std::string tileset =
      R"(<tileset firstgid="1" tilewidth="8" tileheight="8"><tile id="0">)" + collides("true") + "</tile></tileset>";
  EXPECT_EQ(boxes(map_of(tileset + row_called("Ground", "1,2,0") + row_called("Walls", "0,0,2") +
                         row_called("Sky", "2,2,2"))),
            (Boxes{{0, 0, 8, 8}, {16, 0, 8, 8}}));
  EXPECT_THAT(notes, HasSubstr("not taken as solid: \"Sky\""));
}

TEST_F(OrdinaryFiles, AnObjectThatSaysItDoesNotCollideIsNoWall) {
  EXPECT_EQ(boxes(map_of(
                R"(<objectgroup name="Collisions"><object width="4" height="4"/><object x="9" width="4" height="4">)" +
                collides("false") + "</object></objectgroup>")),
            (Boxes{{0, 0, 4, 4}}));
}

TEST_F(OrdinaryFiles, APaceThatNoGameHasIsRefusedWhateverTheHeaderSays) {
  expect_refused("application,frametime\ngame,0.0167\ngame,0.0165\ngame,0.25\n", "takes 0.0167 ms, as no game's does");
  expect_refused("frame,frame_us\n1,\"16,700\"\n2,\"16,512\"\n3,\"250,250\"\n", "a comma may stand between thousands");
  expect_refused("frame,frame_ms\n1,16700\n2,16512\n3,17003\n", "as no game's does");
  EXPECT_THAT(frames("frame,frame_ms\n1,16\n2,9000\n3,0.01\n"), ElementsAre(16, 9000, 0.01));
}

TEST_F(OrdinaryFiles, ARowOfUnitsIsNoFrame) {
  for (const std::string units : {"-,,-", "#,name,us"})
    EXPECT_THAT(frames("frame,scene,frame_us\n" + units + "\n1,menu,16700\n2,menu,250250\n"),
                ElementsAre(16.7, 250.25));
}

TEST_F(OrdinaryFiles, GeneratedFramesThatNoColumnNamesGetAWarning) {
  const auto warnings_for = [&](const std::string& column, const std::string& value) {
    frames("Application,MsBetweenPresents," + column + "\n" + repeated("game.exe,8.3," + value + "\n", 6));
    return warnings;
  };
  EXPECT_THAT(warnings_for("MsBetweenSimulationStart", "16.6"), HasSubstr("generated frames"));
  EXPECT_THAT(warnings_for("Frame Gen Multiplier", "2"), HasSubstr("generated frames"));
  EXPECT_EQ(warnings_for("MsBetweenSimulationStart", "8.4"), "");
  EXPECT_EQ(warnings_for("Frame Gen Multiplier", "1"), "");
}

TEST_F(OrdinaryFiles, ATilesOwnPropertySaysWhetherItIsSolid) {
  const std::string tileset = R"(<tileset firstgid="1" tilewidth="8" tileheight="8"><tile id="0">)" + collides("true") +
                              R"(</tile><tile id="1">)" + collides("false") + "</tile></tileset>";
  EXPECT_EQ(boxes(map_of(tileset + row_called("World", "3,2,1"))), (Boxes{{16, 0, 8, 8}}));
  EXPECT_EQ(boxes(map_of(tileset + row_called("World", "3,2,0"))), (Boxes{{0, 0, 8, 8}}));
  EXPECT_EQ(
      boxes(
          R"({"tilewidth": 8, "tileheight": 8, "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [2, 1]}],
      "tilesets": [{"firstgid": 1, "tiles": [{"id": 0, "properties": [{"name": "collides", "value": true}]}]}]})"),
      (Boxes{{8, 0, 8, 8}}));
}

TEST_F(OrdinaryFiles, ALayerThatSaysItDoesNotCollideIsNotTakenUnlessItIsNamed) {
  const std::string map = map_of(row_called("Walls", "1,0,0", collides("false")));
  expect_refused(map, "say what is solid");
  choices.layers.solid = {"Walls"};
  EXPECT_EQ(boxes(map).size(), 1);
}

TEST_F(OrdinaryFiles, ALayerNamedForCollisionOutranksOneNamedForWalls) {
  EXPECT_EQ(boxes(map_of(row_called("wall", "1,1,1") + row_called("collision", "0,0,1"))), (Boxes{{16, 0, 8, 8}}));
  expect_refused(map_of(row_called("wall", "1,1,1") + row_called("collision", "0,0,0")), "say what is solid");
}

TEST_F(OrdinaryFiles, AGuessedLayerThatFillsTheMapGetsAWarning) {
  boxes(map_of(R"(<layer width="8" height="8" name="wall"><data encoding="csv">)" + repeated("1,", 63) +
               "1</data></layer>"));
  EXPECT_THAT(warnings, HasSubstr("fills the whole map"));
}

TEST_F(OrdinaryFiles, ALayerIsFoundInAnyLetterCaseOfAnyAlphabet) {
  for (const std::string name : {"W\u00C4NDE", "\u0421\u0422\u0415\u041D\u0410"}) {
    choices.layers.solid = {name};
    EXPECT_EQ(
        boxes(map_of(row_called("W\u00E4nde", "1,0,0") + row_called("\u0441\u0442\u0435\u043D\u0430", "0,1,0"))).size(),
        1);
  }
}

}  // namespace
}  // namespace tickcheck
