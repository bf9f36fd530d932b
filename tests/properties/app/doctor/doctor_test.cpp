#include "app/doctor/doctor.hpp"

#include <gmock/gmock.h>

#include <utility>

#include "correct_engines/correct_engines.hpp"
#include "formats/greeting_json.hpp"
#include "helpers/starter_fixture.hpp"

namespace tickcheck {
namespace {

std::vector<std::string> remarks_of(const Diagnosis& diagnosis, Severity severity) {
  std::vector<std::string> found;
  for (const Examination& examination : diagnosis.examinations) {
    for (const Remark& remark : examination.remarks) {
      if (remark.severity == severity) found.push_back(remark.kind + ": " + remark.message);
    }
  }
  return found;
}

void expect_clean_bill(const std::string& name, const std::function<std::unique_ptr<Engine>()>& make) {
  const Diagnosis diagnosis = diagnose(make);
  for (const Severity severity : {Severity::Mistake, Severity::Doubt, Severity::Suggestion}) {
    EXPECT_THAT(remarks_of(diagnosis, severity), testing::IsEmpty()) << name;
  }
  for (const Examination& examination : diagnosis.examinations) {
    EXPECT_TRUE(examination.not_tried.empty() || examination.topic == "creation order")
        << name << ": " << examination.not_tried;
  }
}

TEST(Doctor, GivesCorrectEnginesACleanBill) {
  for (const std::string& name : correct::engine_names())
    expect_clean_bill(name, [&] { return correct::make_engine(name); });
}

TEST(Doctor, GivesOurAdaptersACleanBill) {
  const Catalog catalog = builtin_catalog();
  for (const char* name : {"reference", "mutant", "box2d"}) {
    if (catalog.find(name)->make) expect_clean_bill(name, [&] { return catalog.make(name); });
  }
  for (const char* way : {"discrete", "swept", "substep", "speed-cap"}) {
    expect_clean_bill(way, [&] { return catalog.make("textbook", {{"collision", way}}); });
  }
}

TEST(Doctor, DoesNotBlameTheAdapterForAPlantedFault) {
  const Catalog catalog = builtin_catalog();
  for (const MutantListing& mutant : catalog.mutants) {
    if (mutant.name == "accumulator-outlives-world") continue;  // from outside, the same as an adapter that keeps state
    const Diagnosis diagnosis = diagnose([&] { return catalog.make("mutant", {{"fault", mutant.name}}); });
    EXPECT_THAT(remarks_of(diagnosis, Severity::Mistake), testing::IsEmpty()) << mutant.name;
    if (mutant.name == "smooth-faces-rub") continue;  // from outside, the same as braking on the ground
    if (mutant.name == "gap-on-the-left") continue;   // and this, as a skin of half a pixel
    // A key in the greeting would hide the fault from `check`.
    EXPECT_THAT(remarks_of(diagnosis, Severity::Suggestion), testing::IsEmpty()) << mutant.name;
  }
}

// An engine whose author has not yet declared its habits.
class Undeclared final : public Engine {
 public:
  explicit Undeclared(const std::string& name) : engine_(correct::make_engine(name)) {
    said = engine_->greeting();
    said.tolerance = Greeting().tolerance;
    said.step_height = 0;
    said.damping = false;
    said.limits.max_fall_speed.reset();
    if (said.clock == ClockKind::Smoothed) said.clock = ClockKind::Exact;
  }

  Greeting greeting() const override { return said; }
  Trace run(const Scenario& scenario) override { return engine_->run(scenario); }

  Greeting said;

 private:
  std::unique_ptr<Engine> engine_;
};

TEST(Doctor, MeasuresTheHabitsOfEachCorrectEngine) {
  for (const std::string& name : correct::engine_names()) {
    SCOPED_TRACE(name);
    const Diagnosis diagnosis = diagnose([&] { return std::make_unique<Undeclared>(name); });
    ASSERT_TRUE(diagnosis.greeting);
    Greeting own = correct::make_engine(name)->greeting();
    EXPECT_LE(diagnosis.greeting->tolerance, 2 * own.tolerance);
    own.tolerance = diagnosis.greeting->tolerance;
    EXPECT_EQ(format_greeting_line(*diagnosis.greeting), format_greeting_line(own));
  }
}

TEST(FullDoctor, MeasuresAGreetingOnWhichACorrectEnginePasses) {
  for (const std::string& name : correct::engine_names()) {
    Undeclared engine(name);
    const Greeting measured = diagnose([&] { return std::make_unique<Undeclared>(name); }).greeting.value();
    if (std::exchange(engine.said, measured) == measured) continue;
    for (const Property* property : builtin_properties()) {
      const CheckResult result = check(*property, engine, {.cases = 200});
      EXPECT_NE(result.verdict, Verdict::Fail) << name << ", " << result.property << ": " << result.message;
    }
  }
}

struct Slip {
  std::string name;
  std::vector<TextEdit> edits;
  std::string remark;  // its severity and kind
  std::string words;
  int status = 1;
};

std::ostream& operator<<(std::ostream& out, const Slip& slip) { return out << slip.name; }

TextEdit reporting(const std::string& position) {
  return {R"("position": list(body.position))", R"("position": )" + position};
}
TextEdit naming(const std::string& feature) { return {R"("kill"])", R"("kill", ")" + feature + R"("])"}; }
TextEdit stepping(const std::string& distance) { return {"body.velocity[axis] * self.step_s)", distance + ")"}; }

std::vector<Slip> slips() {
  const TextEdit half_off = {R"(spec["box"][:2])", R"([spec["box"][i] - spec["box"][i + 2] / 2 for i in (0, 1)])"};
  const TextEdit centres = reporting("[p + s / 2 for p, s in zip(body.position, body.size)]");
  std::vector<Slip> all = {
      {"metres_out", {reporting("[p / 32 for p in body.position]")}, "mistake units", "32 times too small"},
      {"metres_in", {stepping("body.velocity[axis] * self.step_s * 32")}, "mistake units", "metres"},
      {"pixels_a_tick", {stepping("body.velocity[axis]")}, "mistake units", "not pixels a tick"},
      {"centre_out", {centres}, "mistake centre", "that is its centre"},
      {"centre_in", {half_off}, "mistake centre", "taken for its centre"},
      {"centre_both_ways", {half_off, centres}, "mistake centre", "taken for centres"},
      {"y_flipped", {reporting("[body.position[0], 600 - body.position[1]]")}, "mistake y-up", "y points up"},
      {"y_velocity", {stepping("body.velocity[axis] * self.step_s * (1 - 2 * axis)")}, "mistake y-up", "y points up"},
      {"y_gravity", {{"+= self.gravity", "-= self.gravity"}}, "mistake y-up", "rises"},
      {"bottom_corner",
       {{R"(spec["box"][:2])", R"([spec["box"][0], spec["box"][1] - spec["box"][3]])"},
        reporting("[body.position[0], body.position[1] + body.size[1]]")},
       "mistake y-up",
       "bottom-left"},
      {"no_flush", {{"json.loads(line))), flush=True)", "json.loads(line))))"}}, "mistake protocol", "flush", 3},
      {"misspelt_feature", {naming("evnts")}, "doubt unknown-name", R"(did you mean "events")", 0},
      {"misspelt_key",
       {{R"("kill"])", R"("kill"], "limit": {})"}},
       "doubt unknown-name",
       R"(did you mean "limits")",
       0},
      {"walls_kept",
       {{"self.walls = [Body", "self.walls = Game.walls = getattr(Game, 'walls', []) + [Body"}},
       "mistake state-kept",
       "state is kept"},
      {"time_kept",
       {{"self.unspent_s = 0.0", "self.unspent_s = getattr(Game, 'left', 0)"},
        {"        return int(steps)", "        Game.left = self.unspent_s\n        return int(steps)"}},
       "mistake state-kept",
       "state is kept"},
      {"sorted",
       {naming("pairs"),
        {"for wall in self.walls", "for wall in self.walls + [other for other in self.movers if other is not body]"},
        {"    game = Game(scenario)",
         "    scenario['bodies'].sort(key=lambda body: body['id'])\n    game = Game(scenario)"}},
       "doubt sorted",
       "list order",
       0},
      {"no_copy", {reporting("body.position")}, "mistake trace", "a copy"},
      {"indices", {{R"({"id": body.id)", R"({"id": 1)"}}, "mistake trace", "not listed"},
      {"no_walls", {{"for wall in self.walls", "for wall in []"}}, "mistake walls", "create the static bodies"},
      {"own_gravity", {{R"(scenario.get("gravity", [0, 0]))", "[0, 980]"}}, "mistake gravity", "fixed"},
      {"own_rate", {{R"(scenario["tick_hz"])", "60"}}, "mistake tick-rate", "fixed"},
      {"no_gravity", {{R"(scenario.get("gravity", [0, 0]))", "[0, 0]"}}, "mistake feature", "`gravity`"},
      {"no_kill", {{R"(if "kill" in command)", "if False"}}, "mistake feature", "`kill`"},
      {"no_loop", {{R"(scenario.get("frames_ms", []))", "[]"}}, "mistake feature", "`loop`"},
      {"seconds", {{"steps_due(frame_ms / 1000)", "steps_due(frame_ms)"}}, "mistake units", "milliseconds"},
      {"ticks_from_0", {{"len(ticks) + 1", "len(ticks)"}}, "doubt inputs", "count from 1", 0},
      {"crash", {{"game.step()", "game.stop()"}}, "mistake no-trace", "AttributeError"},
      {"skin",
       {{"max(room, 0) if", "max(room - 0.3, 0) if"}, {"room < abs(distance)", "room < abs(distance) + 0.3"}},
       "suggestion tolerance",
       R"("tolerance": 0.5)",
       0},
      {"speed_cap", {stepping("min(body.velocity[axis], 900) * self.step_s")}, "suggestion max_speed", "900}", 0},
      {"sleeps",
       {stepping("(abs(body.velocity[axis]) > 3) * body.velocity[axis] * self.step_s")},
       "suggestion min_speed",
       "4}",
       0},
      {"whole_pixels", {reporting("[round(p) for p in body.position]")}, "suggestion grid", R"({"grid": 1})", 0},
      {"single_precision",
       {{"import sys", "import sys, array"},
        {"body.position[axis] += distance",
         "body.position[axis] = array.array('f', [body.position[axis] + distance])[0]"}},
       "suggestion max_coordinate",
       "strays",
       0},
      {"no_small_bodies",
       {{"        self.velocity:", "        assert min(self.size) >= 1\n        self.velocity:"}},
       "suggestion min_size",
       "1}",
       0},
  };
  for (std::string feature :
       {"pairs", "damage", "events", "kinematic", "materials", "layers", "sensors", "one-way", "teleport", "spawn",
        "frame-inputs", "time-control", "rollback", "render", "ai", "local-time", "changing-walls"}) {
    std::string name = "lacks_" + feature;
    std::ranges::replace(name, '-', '_');
    all.push_back({name, {naming(feature)}, "mistake feature", "names the feature `" + feature + "`"});
  }
  return all;
}

class DoctorOnASlip : public StarterFixture, public testing::WithParamInterface<Slip> {};

TEST_P(DoctorOnASlip, NamesIt) {
  const Slip& slip = GetParam();
  write_python_starter(slip.edits);
  const std::string command = std::string("env -u PYTHONUNBUFFERED ") + python_command;
  const ProgramResult result =
      call({"doctor", "--engine-cmd", command, "--json", "--timeout", slip.status == 3 ? "1.5" : "30"});
  const nlohmann::json diagnosis = result.json();
  std::vector<std::string> remarks;
  for (const auto& topic : diagnosis["topics"]) {
    for (const auto& remark : topic["remarks"]) {
      remarks.push_back(remark["severity"].get<std::string>() + " " + remark["kind"].get<std::string>() + ": " +
                        remark["message"].get<std::string>());
    }
  }
  EXPECT_THAT(remarks, testing::Contains(
                           testing::AllOf(testing::StartsWith(slip.remark + ":"), testing::HasSubstr(slip.words))));
  EXPECT_EQ(result.status, slip.status) << result.out;
}

INSTANTIATE_TEST_SUITE_P(Each, DoctorOnASlip, testing::ValuesIn(slips()),
                         [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace tickcheck
