#include "formats/scenario_json.hpp"
#include "helpers/program_fixture.hpp"

namespace tickcheck {
namespace {

using testing::HasSubstr;

class ImportedFiles : public ProgramFixture {
 protected:
  ImportedFiles() {
    folder.write("maps/level.txt", R"(<map tilewidth="16" tileheight="16"><tileset firstgid="1" source="../set.tsx"/>
        <layer name="Rock" width="3" height="1"><data encoding="csv">1,0,1</data></layer>
        <layer name="Ledge" width="3" height="1"><data encoding="csv">0,1,0</data></layer></map>)");
    folder.write("set.tsx", "<tileset/>");
    folder.write("stutter.json", "Application,MsBetweenPresents\ngame,20\ngame,80\nother,5\n");
  }

  static std::vector<std::string> with_both(std::vector<std::string> words) {
    words.insert(words.end(), {"--solid", "Rock", "stutter.json", "maps/level.txt", "--process", "game"});
    return words;
  }
};

TEST_F(ImportedFiles, ALevelAndACaptureMakeOneScenarioWhateverTheirNames) {
  const ProgramResult result = call(with_both({"import", "--one-way", "Ledge"}));
  EXPECT_EQ(parse_scenario(result.out, ""), parse_scenario(R"({"frames_ms": [20, 80], "bodies": [
      {"id": 1, "kind": "static", "box": [0, 0, 16, 16]}, {"id": 2, "kind": "static", "box": [32, 0, 16, 16]},
      {"id": 3, "kind": "static", "box": [16, 0, 16, 16], "one_way": true}]})",
                                                           ""));
  EXPECT_THAT(result.err, HasSubstr("2 frames"));
}

TEST_F(ImportedFiles, OtherCommandsTakeTheSameFlags) {
  EXPECT_EQ(call(with_both({"run"})).json()["ticks"].size(), 6U);
  EXPECT_EQ(call(with_both({"loops"})).status, 0);
  EXPECT_EQ(call(with_both({"check", "--cases", "30", "--seed", "1", "--property", "no-tunneling"})).status, 0);
}

TEST_F(ImportedFiles, ACaptureGivesItsFramesToAScenario) {
  folder.write("world", R"({"bodies": [{"id": 1, "box": [0, 0, 1, 1]}], "ticks": 1})");
  EXPECT_EQ(call({"run", "world", "stutter.json", "--process", "game"}).json()["ticks"].size(), 6U);
}

TEST_F(ImportedFiles, RefusesWhatMakesNoSingleScenario) {
  expect_refusal(with_both({"import", "maps/level.txt"}), "only a capture can be given with another file");
  expect_refusal({"check", "--solid", "Rock"}, "--solid is for a level, but none of the files is one");
  expect_refusal(with_both({"import", "--level", "A"}), "--level is for an LDtk project");
}

TEST_F(ImportedFiles, ALinkToWhatIsNoOrdinaryFileIsRefused) {
  std::filesystem::remove("set.tsx");
  std::filesystem::create_directory("set.tsx");
  expect_refusal(with_both({"import"}), "its tileset set.tsx: cannot be read");
}

}  // namespace
}  // namespace tickcheck
