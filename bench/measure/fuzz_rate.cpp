#include "measure/fuzz_rate.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>
#include <istream>
#include <ostream>

#include "campaign/result.hpp"
#include "formats/greeting_json.hpp"
#include "formats/scenario_json.hpp"
#include "formats/trace_json.hpp"
#include "support/conversation.hpp"
#include "support/files.hpp"
#include "support/json_writer.hpp"

namespace tickcheck::bench {

double measure_fuzz_rate(const std::string& fuzzer, const Arguments& engine_flags, double seconds) {
  std::string out = std::filesystem::temp_directory_path() / "tickcheck-pace-XXXXXX";
  if (::mkdtemp(out.data()) == nullptr) throw EngineUnusable("cannot make " + out);
  Arguments words = {"sh",     "-c",     R"(exec "$@" >"$0/report.json")",
                     out,      fuzzer,   "fuzz",
                     "--json", "--jobs", "1",
                     "--seed", "1",      "--target",
                     "worlds", "--for",  fmt::format("{:.0f}s", seconds),
                     "--out",  out};
  words.insert(words.end(), engine_flags.begin(), engine_flags.end());
  Conversation campaign(run_executable(words));
  campaign.finish_within(seconds + 300);
  const std::string report = read_text(out + "/report.json");
  std::filesystem::remove_all(out);
  if (!campaign.end().is_clean())
    throw EngineUnusable(with_log("the campaign did not pass", campaign.log().last_lines()));
  const FuzzCounts worlds = parse_campaign_json(report, "the campaign's report").targets.at(0);
  return static_cast<double>(worlds.cases) / worlds.seconds;
}

void answer_scenarios(Engine& engine, std::istream& in, std::ostream& out) {
  out << format_greeting_line(engine.greeting()) << std::flush;
  for (std::string line; std::getline(in, line);) {
    std::string answer = JsonWriter(JsonLayout::Inline).value(engine.run(parse_scenario(line, "input"))).finish();
    std::erase(answer, '\n');
    out << answer << '\n' << std::flush;
  }
}

}  // namespace tickcheck::bench
