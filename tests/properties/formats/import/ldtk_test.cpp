#include "properties/formats/import/importing.hpp"

namespace tickcheck {
namespace {

using testing::HasSubstr;
using LdtkProject = Importing;

const std::string grid_layer = R"({"__identifier": "Grid", "__type": "IntGrid", "__cWid": 2, "__cHei": 2,
    "__gridSize": 8, "__pxTotalOffsetX": 100, "__pxTotalOffsetY": 0, "intGridCsv": [1, 0, 2, 3],
    "autoLayerTiles": [{"px": [8, 0]}]})";
const std::string other_layers = R"({"__identifier": "Paint", "__type": "Tiles", "__gridSize": 8, "intGridCsv": [],
    "gridTiles": [{"px": [8, 0]}, {"px": [8, 0]}, {"px": [11, 2]}]},
    {"__identifier": "Doors", "__type": "Entities", "__gridSize": 8,
    "entityInstances": [{"px": [20, 40], "__pivot": [0.5, 1], "width": 4, "height": 30}]})";

std::string ldtk_level(const std::string& name, const std::string& layers) {
  return R"({"identifier": ")" + name + R"(", "externalRelPath": null, "layerInstances": [)" + layers + "]}";
}

std::string ldtk_project(const std::string& levels, const std::string& worlds = "") {
  return R"({"jsonVersion": "1.5.3", "levels": [)" + levels + R"(], "worlds": [)" + worlds + R"(],
      "defs": {"layers": [{"identifier": "Grid", "intGridValues": [{"value": 1, "identifier": "dirt"},
      {"value": 2, "identifier": "ladder"}, {"value": 3, "identifier": null}, {"value": 4, "identifier": "ice"}]}]}})";
}

const std::string cave_project = ldtk_project(ldtk_level("Cave", other_layers + "," + grid_layer));

TEST_F(LdtkProject, TakesTheIntGridAndListsItsValues) {
  EXPECT_EQ(boxes(cave_project), (Boxes{{100, 0, 8, 8}, {100, 8, 8, 8}, {108, 8, 8, 8}}));
  EXPECT_THAT(notes, HasSubstr(R"(1 "dirt" (1 cell), 2 "ladder" (1 cell), 3 (1 cell), 4 "ice" (0 cells))"));
}

TEST_F(LdtkProject, ValuesArePickedByNameOrNumber) {
  choices.layers.solid = {"Grid:Dirt, 3,ice"};
  EXPECT_EQ(boxes(cave_project), (Boxes{{100, 0, 8, 8}, {108, 8, 8, 8}}));
  choices.layers.solid = {"Grid:lava"};
  expect_refused(cave_project, R"("Grid" has no value "lava"; it has 1 "dirt")");
  choices.layers = {.one_way = {"Grid:ladder"}};
  std::vector<bool> one_way;
  for (const Body& body : import(cave_project).bodies) one_way.push_back(body.one_way);
  EXPECT_EQ(one_way, (std::vector{false, true, false}));
}

TEST_F(LdtkProject, TilesAndEntitiesCanBeSolid) {
  choices.layers.solid = {"Paint", "Doors"};
  EXPECT_EQ(boxes(cave_project), (Boxes{{8, 0, 8, 8}, {18, 10, 4, 30}}));
}

TEST_F(LdtkProject, LevelsAreFoundInEveryWorld) {
  const std::string project =
      ldtk_project("", R"({"identifier": "Day", "levels": [)" + ldtk_level("Cave", grid_layer) +
                           R"(]}, {"identifier": "Night", "levels": [)" + ldtk_level("Hill", grid_layer) + "," +
                           ldtk_level("Cave", other_layers) + "]}");
  EXPECT_EQ(boxes(project).size(), 3U);
  EXPECT_THAT(notes, HasSubstr(R"(took the first level; --level picks one of "Day/Cave", "Night/Hill", "Night/Cave")"));
  choices.level = "night/cave";
  EXPECT_EQ(boxes(project), (Boxes{{8, 0, 8, 8}}));
  choices.level = "Hill";
  EXPECT_EQ(boxes(project).size(), 3U);
  choices.level = "Cave";
  expect_refused(project, R"(more than one level is called "Cave"; choose from "Day/Cave", "Night/Cave")");
  choices.level = "Sea";
  expect_refused(project, R"(no level is called "Sea")");
}

TEST_F(LdtkProject, ALevelCanBeInAFileOfItsOwn) {
  const std::string project =
      ldtk_project(R"({"identifier": "Cave", "layerInstances": null, "externalRelPath": "in/Cave.ldtkl"})");
  expect_refused(project, "maps/in: its level maps/in/Cave.ldtkl: cannot be read");
  files["maps/in/Cave.ldtkl"] = ldtk_level("Cave", grid_layer);
  EXPECT_EQ(boxes(project), boxes(cave_project));
  EXPECT_EQ(boxes(ldtk_level("Cave", grid_layer)), boxes(cave_project));
}

TEST_F(LdtkProject, DamageIsNamedWithItsPlace) {
  const auto with = [](const std::string& fields) {
    return ldtk_project(
        ldtk_level("A", R"({"__identifier": "A", "__type": "IntGrid", "__gridSize": 8, )" + fields + "}"));
  };
  expect_refused(with(R"("__cWid": 99999, "__cHei": 99999, "intGridCsv": [1])"),
                 "levels[0].layerInstances[0]: expected 99999 x 99999 cells in intGridCsv, but found 1");
  expect_refused(with(R"("intGrid": [])"), "LDtk 0.8 or later");
  expect_refused(ldtk_project(""), "has no levels");
  expect_refused(cave_project.substr(0, 200), "cut off");
}

}  // namespace
}  // namespace tickcheck
