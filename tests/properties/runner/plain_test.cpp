// The plain reference holds the properties, and the tuned one gives its bits.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "engines/builtin.hpp"
#include "engines/plain/plain_engine.hpp"
#include "formats/scenario_json.hpp"
#include "model/fit.hpp"
#include "runner/evaluate.hpp"
#include "support/files.hpp"
#include "tickcheck/gtest.hpp"

namespace tickcheck {
namespace {

std::unique_ptr<Engine> make_plain() { return builtin_catalog().make("plain", {}); }

TICKCHECK_PROPERTY_TESTS(PlainReference, make_plain, {.cases = 200});

// The worlds are those that the properties generate, each in its turn.
void expect_the_same_bits(int worlds, std::uint64_t first_seed) {
  const auto plain = make_plain();
  const auto tuned = builtin_catalog().make("reference", {});
  const Greeting greeting = plain->greeting();
  const auto properties = builtin_properties();
  int with_contacts = 0;
  std::uint64_t seed = first_seed;
  for (int compared = 0; compared < worlds && !testing::Test::HasFailure(); ++seed) {
    const Property& property = *properties[seed % properties.size()];
    if (property.why_skipped(greeting)) continue;
    const Scenario scenario = property.generate({.seed = seed}, greeting);
    if (misfit(scenario, greeting) || !starts_apart(scenario)) continue;
    const Trace trace = plain->run(scenario);
    const auto place = where_twins_differ(trace, tuned->run(scenario));
    EXPECT_EQ(place, std::nullopt) << "seed " << seed << "\n" << format_scenario(scenario);
    ++compared;
    with_contacts += std::ranges::any_of(trace.ticks, [](const Tick& tick) {
      return std::ranges::count(tick.events, EventType::Contact, &Event::type) > 0;
    });
  }
  EXPECT_GT(with_contacts, worlds / 2);
}

TEST(Twins, AgreeOnEveryBit) { expect_the_same_bits(5000, 1); }
TEST(FullTwins, AgreeOnAMillionWorlds) { expect_the_same_bits(1'000'000, 1'000'000); }

TEST(Twins, ADifferenceOfOneBitOrOneEventIsSeen) {
  const Trace trace{.ticks = {{}, {.bodies = {{1, {2, 3}}}}}, .frames = {{.steps = 2}}};
  Trace other = trace;
  other.frames[0].alpha = 0.5;
  EXPECT_EQ(where_twins_differ(trace, other), std::nullopt);
  other.ticks[1].events.push_back({EventType::Contact, 1, 2});
  EXPECT_EQ(where_twins_differ(trace, other), "the events of tick 2");
  other.ticks[1].bodies[0].position.x += 0x1p-32;
  EXPECT_EQ(where_twins_differ(trace, other), "the bodies of tick 2");
  other.frames[0].steps = 1;
  EXPECT_EQ(where_twins_differ(trace, other), "the steps of frame 1");
}

// Each section of the page is headed by a property, and has a world and some lines of the source.
TEST(PlainPage, ShowsTrueWorldsAndTrueLines) {
  std::string source;
  for (const auto& file : std::filesystem::directory_iterator(PROJECT_FOLDER "/reference/plain"))
    source += read_text(file.path());
  std::istringstream page(read_text(PROJECT_FOLDER "/docs/plain.md"));
  std::string property;
  int worlds = 0;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("## ") && line.ends_with('`'))
      property = line.substr(line.find('`') + 1, line.size() - line.find('`') - 2);
    if (line == "```cpp") {
      while (std::getline(page, line) && line != "```") EXPECT_NE(source.find(line), std::string::npos) << line;
    } else if (line == "```json" && std::getline(page, line, '`')) {
      const auto fails_on = [&](const char* name) {
        const auto engine = builtin_catalog().make(name, {});
        return evaluate(*find_property(property), *engine, engine->greeting(), parse_scenario(line, property)).failed();
      };
      EXPECT_FALSE(fails_on("plain")) << property;
      EXPECT_EQ(fails_on("textbook"), property != "bounded-steps") << property;
      ++worlds;
    }
  }
  EXPECT_EQ(worlds, 6);
}

TEST(PlainSource, IsAtMost800Lines) {
  std::ptrdiff_t lines = 0;
  for (const auto& file : std::filesystem::directory_iterator(PROJECT_FOLDER "/reference/plain"))
    lines += std::ranges::count(read_bytes(file.path()), '\n');
  EXPECT_GT(lines, 0);
  EXPECT_LE(lines, 800);
}

}  // namespace
}  // namespace tickcheck
