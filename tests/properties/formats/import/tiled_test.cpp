#include "properties/formats/import/importing.hpp"

namespace tickcheck {
namespace {

using testing::HasSubstr;
using TiledMap = Importing;

std::string tmx(const std::string& content, const std::string& attributes = R"(orientation="orthogonal")") {
  return "<map tilewidth=\"16\" tileheight=\"8\" " + attributes + ">\n" + content + "</map>";
}

std::string tmj(const std::string& layers, const std::string& tilesets = "") {
  return R"({"layers": [)" + layers + R"(], "tilewidth": 16, "tileheight": 8, "tilesets": [)" + tilesets + "]}";
}

std::string cell_layer(const std::string& gid, const std::string& name = "A", const std::string& more = "") {
  return "<layer name=\"" + name + R"(" width="1" height="1">)" + more + R"(<data encoding="csv">)" + gid +
         "</data></layer>";
}

std::string packed_tmx(const std::string& method, const std::string& data,
                       const std::string& size = R"(width="3" height="2")") {
  return tmx("<layer name=\"A\" " + size + R"(><data encoding="base64" compression=")" + method + "\">\n " + data +
             "\n</data></layer>");
}

std::string objects_tmx(const std::string& objects, const std::string& tileset = "") {
  return tmx(tileset + "<objectgroup name=\"A\">" + objects + "</objectgroup>");
}

// The cells 1, 0, 2 (flipped), 0, 3, 0.
const std::map<std::string, std::string> packed_cells = {{"", "AQAAAAAAAAACAACAAAAAAAMAAAAAAAAA"},
                                                         {"zlib", "eJxjZIAAJgaGBhDNDOUDAAboAIc="},
                                                         {"gzip", "H4sIAAAAAAACA2NkgAAmBoYGEM0M5QMAkKihixgAAAA="},
                                                         {"zstd", "KLUv/SAYnQAAgsEDCfAZA/87J6VMAX/9zh8BAA=="}};
const Boxes three_cells = {{0, 0, 16, 8}, {32, 0, 16, 8}, {16, 8, 16, 8}};

// Its one tile is solid in a corner.
const std::string corner_tileset = R"(<tileset firstgid="1" tilewidth="16" tileheight="8">
  <tile id="0"><objectgroup><object x="1" y="2" width="3" height="5"/></objectgroup></tile></tileset>)";

TEST_F(TiledMap, EveryEncodingGivesTheSameBoxes) {
  for (const auto& [method, data] : packed_cells) {
    EXPECT_EQ(boxes(packed_tmx(method, data)), three_cells) << method;
    std::string json = R"({"encoding": "base64", "height": 2, "type": "tilelayer", "width": 3, "data": ")";
    json.append(data).append(R"(", "compression": ")").append(method).append(R"("})");
    EXPECT_EQ(boxes(tmj(json)), three_cells);
  }
  const std::string layer = R"(<layer width="3" height="2">)";
  EXPECT_EQ(boxes(tmx(layer + "<data encoding=\"csv\">\r\n1,0,2147483650,\r\n0,3,0\r\n</data></layer>")), three_cells);
  EXPECT_EQ(
      boxes(tmx(layer + R"(<data><tile gid="1"/><tile/><tile gid="2"/><tile/><tile gid="3"/><tile/></data></layer>)")),
      three_cells);
  EXPECT_EQ(
      boxes(tmj(R"({"data": [1, 0, 2147483650, 268435456, 3, 0], "height": 2, "type": "tilelayer", "width": 3})")),
      three_cells);
}

TEST_F(TiledMap, ChunksAndOffsetsAddUp) {
  const Boxes expected = {{-16 + 101, 32 + 22, 16, 8}};
  EXPECT_EQ(boxes(tmx(R"(<group offsetx="100" offsety="20"><layer width="1" height="1" offsetx="1" offsety="2">
      <data encoding="csv"><chunk x="-2" y="4" width="2" height="1">0,1</chunk></data></layer></group>
      <layer width="9" height="9"><data encoding="csv"/></layer>)",
                      R"(infinite="1")")),
            expected);
  EXPECT_EQ(boxes(tmj(R"({"type": "group", "offsetx": 100, "offsety": 20, "layers": [{"type": "tilelayer", "offsetx": 1,
      "offsety": 2, "width": 9, "height": 9, "chunks": [{"x": -2, "y": 4, "width": 2, "height": 1, "data": [0, 1]}]}]},
      {"type": "tilelayer", "width": 9, "height": 9, "chunks": []}, {"type": "imagelayer"})")),
            expected);
}

TEST_F(TiledMap, CollisionBoxesFollowTheFlips) {
  const auto flipped = [&](std::uint32_t flags) {
    return boxes(tmx(corner_tileset + cell_layer(std::to_string(flags + 1))));
  };
  EXPECT_EQ(flipped(0), (Boxes{{1, 2, 3, 5}}));
  EXPECT_EQ(flipped(0x80000000), (Boxes{{12, 2, 3, 5}}));
  EXPECT_EQ(flipped(0x40000000), (Boxes{{1, 1, 3, 5}}));
  // Turned, the tile is 8 wide and 16 high, and still stands on the bottom of its cell.
  EXPECT_EQ(flipped(0x20000000), (Boxes{{2, -7, 5, 3}}));
  EXPECT_EQ(flipped(0x60000000), (Boxes{{2, 4, 5, 3}}));
}

TEST_F(TiledMap, ATileIsAsLargeAsItIsDrawn) {
  const std::string tileset = R"(<tileset firstgid="1" tilewidth="32" tileheight="32")";
  EXPECT_EQ(boxes(tmx(tileset + R"(><tileoffset x="1" y="2"/></tileset>)" + cell_layer("1"))),
            (Boxes{{1, -22, 32, 32}}));
  EXPECT_EQ(boxes(tmx(tileset + R"( tilerendersize="grid"/>)" + cell_layer("1"))), (Boxes{{0, 0, 16, 8}}));
  EXPECT_EQ(boxes(tmx(tileset + R"( tilerendersize="grid" fillmode="preserve-aspect-fit"/>)" + cell_layer("1"))),
            (Boxes{{4, 0, 8, 8}}));
  EXPECT_EQ(boxes(tmx(tileset + R"(><tile id="0"><image width="5" height="6"/></tile></tileset>)" + cell_layer("1"))),
            (Boxes{{0, 2, 5, 6}}));
}

TEST_F(TiledMap, EitherFormatCanPointToTilesetsOfTheOther) {
  files["sets/a.tsx"] = corner_tileset;
  files["maps/b.json"] = R"({"tilewidth": 16, "tileheight": 8, "tiles": [{"id": 1, "objectgroup": {"objects":
      [{"x": 0, "y": 6, "width": 16, "height": 2}, {"ellipse": true, "width": 2, "height": 2}]}}]})";
  files["maps/old.json"] = R"({"tiles": {"1": {"objectgroup": {"objects": [{"width": 2, "height": 3}]}}}})";
  EXPECT_EQ(boxes(tmx(R"(<tileset firstgid="1" source="..\sets\a.tsx"/><tileset firstgid="5" source="b.json"/>)" +
                      cell_layer("6"))),
            (Boxes{{0, 6, 16, 2}}));
  EXPECT_THAT(warnings, HasSubstr("1 ellipse"));
  EXPECT_EQ(boxes(tmj(R"({"type": "tilelayer", "width": 2, "height": 1, "data": [1, 6]})",
                      R"({"firstgid": 1, "source": "..\/sets\/a.tsx"}, {"firstgid": 5, "source": "old.json"})")),
            (Boxes{{1, 2, 3, 5}, {16, 0, 2, 3}}));
}

TEST_F(TiledMap, ObjectsAreBoxesWhereTheyCanBeAndCountedWhereNot) {
  EXPECT_EQ(boxes(objects_tmx(R"(<object x="1.5" y="2" width="3" height="4"/>
      <object x="10" y="20" width="3" height="4" rotation="90"/><object x="10" y="20" width="3" height="4" rotation="-90"/>
      <object x="5" y="5"><polygon points="0,0 0,-2 4,-2 4,0"/></object>
      <object><polygon points="0,0 4,4 4,0 0,4"/></object><object><polygon points="0,0 4,4 4,0"/></object>
      <object><polyline points="0,0 1,1"/></object><object width="2" height="2"><capsule/></object><object><point/></object>
      <object width="2" height="2"><text>hi</text></object><object width="3" height="4" rotation="30"/><object width="3"/>)")),
            (Boxes{{1.5, 2, 3, 4}, {6, 20, 4, 3}, {10, 17, 4, 3}, {5, 3, 4, 2}}));
  EXPECT_THAT(warnings,
              HasSubstr("2 polygons, 1 polyline, 1 capsule, 1 point, 1 text, 1 rotated box, 1 zero-size box"));
  expect_refused(objects_tmx("<object><ellipse/></object>"), "1 ellipse");
}

TEST_F(TiledMap, TileObjectsAreAnchoredScaledAndTurned) {
  EXPECT_EQ(boxes(objects_tmx(R"(<object gid="2" x="100" y="50"/><object gid="1" x="100" y="50" width="32" height="16"/>
      <object gid="2" x="100" y="50" rotation="90"/>)",
                              corner_tileset)),
            (Boxes{{100, 42, 16, 8}, {102, 38, 6, 10}, {100, 50, 8, 16}}));
  const auto aligned = [&](const std::string& how) {
    return boxes(objects_tmx(R"(<object gid="1"/>)", R"(<tileset firstgid="1" objectalignment=")" + how + "\"/>"));
  };
  EXPECT_EQ(aligned("topleft"), (Boxes{{0, 0, 16, 8}}));
  EXPECT_EQ(aligned("center"), (Boxes{{-8, -4, 16, 8}}));
  EXPECT_EQ(aligned("bottomright"), (Boxes{{-16, -8, 16, 8}}));
}

TEST_F(TiledMap, TemplatesGiveWhatAnObjectLeavesUnsaid) {
  files["maps/t/set.tsx"] = corner_tileset;
  files["maps/t/tile.tx"] =
      R"(<template><tileset firstgid="1" source="set.tsx"/><object gid="1" width="16" height="8"/></template>)";
  files["maps/wall.tj"] = R"({"object": {"width": 5, "height": 6}})";
  files["maps/ball.tx"] = R"(<template><object width="5" height="6"><ellipse/></object></template>)";
  EXPECT_EQ(boxes(objects_tmx(R"(<object template="t/tile.tx" y="8"/><object template="wall.tj" x="1" width="9"/>
      <object template="ball.tx"/>)")),
            (Boxes{{1, 2, 3, 5}, {1, 0, 9, 6}}));
  EXPECT_THAT(warnings, HasSubstr("1 ellipse"));
}

TEST_F(TiledMap, AMissingFileIsNamed) {
  const std::string tilesets = R"(<tileset firstgid="1"/><tileset firstgid="9" source="gone.tsx"/>)";
  expect_refused(tmx(tilesets + cell_layer("9")), "maps/in: its tileset maps/gone.tsx: cannot be read");
  expect_refused(objects_tmx(R"(<object template="gone.tx"/>)"), "its template maps/gone.tx");
  EXPECT_EQ(boxes(tmx(tilesets + cell_layer("8"))).size(), 1U);
  EXPECT_THAT(warnings, HasSubstr("gone.tsx"));
}

TEST_F(TiledMap, TakesTheObviousLayerOrAsks) {
  const std::string mark = R"(<properties><property name="Solid" type="bool" value="true"/></properties>)";
  import(tmx(cell_layer("1", "Collision") + cell_layer("1", "B", mark)));
  EXPECT_EQ(notes,
            "maps/in: layer \"B\" gives 1 box; taken as solid since a property marks it so (--solid names others)\n"
            "maps/in: not taken as solid: \"Collision\"\n");
  EXPECT_EQ(boxes(tmx(cell_layer("1", "Wall shadows") + cell_layer("1", "Collision Layer 2"))).size(), 1U);
  EXPECT_THAT(notes, HasSubstr("Collision Layer 2"));
  expect_refused(tmx(cell_layer("1", "Sky") + cell_layer("1", "Ground")),
                 "--solid LAYER; the layers are:\n\"Sky\": 1 tile\n\"Ground\": 1 tile");
}

TEST_F(TiledMap, LayersAreNamedByThemselvesOrTheirGroups) {
  const std::string map =
      tmx("<group name=\"G\">" + cell_layer("1", "A") + cell_layer("1", "B:1") + "</group>" + cell_layer("1", "A"));
  for (const auto& [name, count] : std::map<std::string, std::size_t>{{"G", 2}, {"A", 2}, {"g/a", 1}, {"B:1", 1}}) {
    choices.layers.solid = {name, name};
    EXPECT_EQ(boxes(map).size(), count) << name;
  }
  choices.layers = {.solid = {"G"}, .one_way = {"B:1"}};
  EXPECT_THAT(import(map).bodies,
              testing::ElementsAre(testing::Field(&Body::one_way, false), testing::Field(&Body::one_way, true)));
  choices.layers = {.solid = {"C"}};
  expect_refused(map, "no layer is called \"C\"; the layers are:\n\"G/A\"");
  choices.layers = {.solid = {"A:1"}};
  expect_refused(map, "is no IntGrid layer");
}

TEST_F(TiledMap, DamageIsNamedWithItsPlace) {
  expect_refused(tmx(cell_layer("1"), R"(orientation="isometric")"),
                 "\"isometric\", so boxes cannot stand for its 1 tile");
  expect_refused("<map>\n<layer>", "maps/in:2:7: damaged XML");
  expect_refused(corner_tileset, "expected a Tiled map, but found \"tileset\"");
  expect_refused(objects_tmx(R"(<object x="1,5"/>)"), "maps/in:2:23: <object> x: expected a number, but found \"1,5\"");
  expect_refused(tmx(cell_layer("x")), "layer \"A\": cell 1: expected a tile id");
  expect_refused(tmx(cell_layer("")), "expected 1 x 1 = 1 cells, but found 0");
  expect_refused(packed_tmx("zlib", "eJxjZIAAJgaG"), "its zlib data is damaged: it is cut off");
  expect_refused(packed_tmx("zstd", "AAAAAAAAAAAA"), "its zstd data is damaged");
  expect_refused(packed_tmx("lz4", "AAAA"), "unknown compression");
  expect_refused(packed_tmx("", "AA*A"), "holds a character that base64 does not use");
  expect_refused(objects_tmx(R"(<object x="2e6" width="1" height="1"/>)"), "is out of range");
}

TEST_F(TiledMap, LimitsAreCheckedBeforeAnythingIsUnpacked) {
  for (const auto& [method, data] : packed_cells) {
    expect_refused(packed_tmx(method, data, R"(width="1" height="1")"), "but found more");
    expect_refused(packed_tmx(method, data, R"(width="2000000000" height="2000000000")"), "too many cells");
    expect_refused(packed_tmx(method, data, R"(width="-3" height="-2")"), "negative size");
  }
  expect_refused(tmx(repeated("<group>", 5000) + repeated("</group>", 5000)), "nested too deep");
  expect_refused(tmj(repeated(R"({"type": "group", "layers": [)", 26) + repeated("]}", 26)), "nested too deep");
  const std::string shapes = repeated(R"(<object width="1" height="1"/>)", 1500);
  expect_refused(
      tmx("<tileset firstgid=\"1\"><tile id=\"0\"><objectgroup>" + shapes + "</objectgroup></tile></tileset>" +
          R"(<layer width="1500" height="1"><data encoding="csv">)" + repeated("1,", 1500) + "</data></layer>"),
      "too many solid boxes");
}

}  // namespace
}  // namespace tickcheck
