#include "helpers/program_fixture.hpp"
#include "properties/report/pages/pages.hpp"
#include "report/pages/finding_page.hpp"
#include "report/pages/html.hpp"
#include "report/pages/page_files.hpp"
#include "support/files.hpp"

namespace tickcheck {
namespace {

class PageCommands : public ProgramFixture {
 protected:
  PageCommands() {
    folder.write("shot.json", R"({"frames_ms": [20, 20], "bodies": [{"id": 1, "kind": "static", "box": [9, 0, 1, 9]},
                                  {"id": 2, "box": [0, 0, 4, 4], "velocity": [6000, 0]}]})");
  }

  nlohmann::json check_textbook() const {
    const ProgramResult result =
        call({"check", "--engine", "textbook", "--property", "no-tunneling", "--seed", "1", "--json"});
    return result.json()["properties"][0];
  }

  nlohmann::json view(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"view", "-o", "pages/page.html"});
    const ProgramResult result = call(arguments);
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(result.out, "");
    return data_of(read_text("pages/page.html"));
  }

  static double x_after_first_tick(const nlohmann::json& trace) {
    return trace["ticks"][0]["bodies"][0]["position"][0];
  }
};

TEST_F(PageCommands, CheckWritesAPageBesideEachFindingAndNamesIt) {
  const nlohmann::json result = check_textbook();
  const std::string finding = result["finding"];
  EXPECT_EQ(result["page"], finding.substr(0, finding.size() - 4) + "html");
  EXPECT_EQ(data_of(read_text(result["page"]))["finding"], nlohmann::json::parse(read_text(finding)));
  EXPECT_THAT(call({"check", "--engine", "textbook", "--property", "no-tunneling"}).out,
              testing::ContainsRegex("Watch it: +tickcheck-out/no-tunneling-[0-9a-f]+\\.html"));
}

TEST_F(PageCommands, APageThatCannotBeWrittenDoesNotHideItsFinding) {
  const nlohmann::json first = check_textbook();
  std::filesystem::remove_all("tickcheck-out");
  std::filesystem::create_directories(first["page"].get<std::string>() + "/in the way");
  const nlohmann::json second = check_textbook();
  EXPECT_EQ(second["finding"], first["finding"]);
  EXPECT_FALSE(second.contains("page"));
}

TEST_F(PageCommands, AUsersFileWithAPagesNameIsKept) {
  const Finding finding{.scenarios = {Scenario{}}};
  const std::string page = save_finding_page(finding, "shot.json");
  EXPECT_EQ(save_finding_page(finding, "shot.json"), page) << "our own is replaced";
  folder.write(page, "mine");
  EXPECT_THROW(save_finding_page(finding, "shot.json"), InputError);
  remove_page(page);
  EXPECT_EQ(read_text(page), "mine");
}

TEST_F(PageCommands, AnIndexReplacesOnlyAPageOfOurs) {
  EXPECT_EQ(index_page_path("out"), "out/index.html");
  const std::string start =
      "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n<title>A</title><style>";
  for (const std::string& ours : {Html("A", "sheet.css").finish(), start + "/* What every page shares. The player's"}) {
    folder.write("out/index.html", ours);
    EXPECT_EQ(index_page_path("out"), "out/index.html");
  }
  for (const std::string& theirs : {start + "body {}</style>tickcheck", std::string()}) {
    folder.write("out/index.html", theirs);
    EXPECT_EQ(index_page_path("out"), "out/tickcheck-index.html");
  }
  std::filesystem::remove("out/index.html");
  std::filesystem::create_symlink("not built yet", "out/index.html");
  EXPECT_EQ(index_page_path("out"), "out/tickcheck-index.html");
}

TEST_F(PageCommands, ViewShowsAFindingAsRecordedWithoutItsEngine) {
  const std::string finding = check_textbook()["finding"];
  catalog.engines.clear();
  EXPECT_EQ(view({finding})["finding"], nlohmann::json::parse(read_text(finding)));
}

TEST_F(PageCommands, ViewRunsAFindingsWorldOnAnEngineThatIsNamed) {
  const nlohmann::json shown = view({check_textbook()["finding"], "--engine", "reference"})["finding"];
  EXPECT_EQ(shown["engine"]["name"], "reference");
  EXPECT_EQ(shown["property"], "");
}

TEST_F(PageCommands, ViewRunsAScenarioWithTheReferenceBesideIt) {
  const nlohmann::json data = view({"shot.json", "--engine", "textbook", "--beside", "reference"});
  EXPECT_GT(x_after_first_tick(data["finding"]["traces"][0]), 10);
  EXPECT_EQ(x_after_first_tick(data["beside"]["trace"]), 5);
  EXPECT_FALSE(view({"shot.json"}).contains("beside"));
}

TEST_F(PageCommands, ViewRefusesWhatItCannotDoAndLosesNothing) {
  const std::string world = read_text("shot.json");
  expect_refusal({"view", "shot.json"}, "-o PAGE.html");
  expect_refusal({"view", "shot.json", "-o", "shot.json"}, "shot.json exists");
  expect_refusal({"view", "shot.json", "-o", "."}, "does not name a file");
  expect_refusal({"view", "none.json", "-o", "page.html"}, "none.json");
  expect_refusal({"view", "shot.json", "-o", "page.html", "--beside", "refrence"}, "refrence");
  EXPECT_EQ(read_text("shot.json"), world);
  EXPECT_THAT(folder.names(), testing::ElementsAre("shot.json"));
}

TEST_F(PageCommands, LoopsWritesAPageAndStillPrints) {
  EXPECT_EQ(call({"loops", "shot.json", "--json", "--page", "loops.html"}).json()["frames"], 2);
  EXPECT_EQ(all_between(read_text("loops.html"), R"(<td class="spark">)", "</td>").size(), 8);
}

TEST_F(PageCommands, CompareWritesAPageWhoseLinksLeadToItsFindings) {
  call({"compare", "--engine", "textbook", "--property", "no-tunneling", "--cases", "50", "--page", "site/table.html"});
  const std::vector<std::string> links = links_of(read_text("site/table.html"));
  ASSERT_FALSE(links.empty());
  for (const std::string& link : links) {
    EXPECT_EQ(data_of(read_text("site/" + link))["finding"]["property"], "no-tunneling");
  }
}

}  // namespace
}  // namespace tickcheck
