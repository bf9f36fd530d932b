// Correct games with habits of their own. The doctor must name each habit, and print a greeting that `check` accepts.
#include <gmock/gmock.h>

#include <map>

#include "helpers/starter_fixture.hpp"

namespace tickcheck {
namespace {

struct RealGame {
  std::string name;
  std::vector<TextEdit> edits;
  std::map<std::string, nlohmann::json> measured;  // by JSON pointer; each is one suggestion
};

std::ostream& operator<<(std::ostream& out, const RealGame& game) { return out << game.name; }

// Python that runs for each axis of each body, before it moves.
TextEdit before_moving(const std::string& line) {
  const std::string move = "self.move(body, axis, body.velocity[axis] * self.step_s)";
  return {move, "v = body.velocity; " + line + "\n                " + move};
}

TextEdit declaring(const std::string& keys) { return {R"("kill"])", R"("kill"], )" + keys}; }

std::vector<RealGame> real_games() {
  const TextEdit heavy = declaring(R"("fixed": {"gravity": [0, 900]}, "limits": {"max_speed": 400})");
  const TextEdit brakes =
      before_moving("v[0] -= (axis == 0) * max(-1300 * self.step_s, min(v[0], 1300 * self.step_s))");
  const std::string count_time = "self.unspent_s += min(max(frame_s, 0), self.max_frame_s)";
  const auto timing = [&](const std::string& line) { return TextEdit{count_time, line + "\n        " + count_time}; };
  return {
      {"plain", {}, {}},
      {"brakes", {brakes}, {{"/damping", true}}},
      {"brakes_and_caps_its_run",
       {before_moving("v[0] = max(-200, min(v[0], 200))"), brakes},
       {{"/damping", true}, {"/limits/max_speed", 178}}},
      {"brakes_under_heavy_gravity", {brakes, heavy}, {{"/damping", true}}},
      {"light_damping", {before_moving("v[axis] /= 1 + 0.1 * self.step_s")}, {{"/damping", true}}},
      {"heavy_damping", {before_moving("v[axis] *= 0.85 ** (60 * self.step_s)")}, {{"/damping", true}}},
      {"slow_game", {before_moving("v[0] = max(-90, min(v[0], 90))")}, {{"/limits/max_speed", 90}}},
      {"one_small_player", {declaring(R"("limits": {"max_size": 10, "max_movers": 1})")}, {}},
      {"heavy_gravity", {heavy}, {}},
      {"terminal_velocity_at_max_speed",
       {heavy, before_moving("v[1] = min(v[1], 400)")},
       {{"/limits/max_fall_speed", 400}}},
      {"low_terminal_velocity",
       {declaring(R"("fixed": {"gravity": [0, 900]})"), before_moving("v[1] = min(v[1], 160)")},
       {{"/limits/max_fall_speed", 160}}},
      {"averages_frames",
       {timing("self.last = getattr(self, 'last', [])[-3:] + [min(max(frame_s, 0), self.max_frame_s)]; "
               "frame_s = sum(self.last) / len(self.last)")},
       {{"/clock", "smoothed"}}},
      {"snaps_frames",
       {timing("frame_s = 1 / 60 if abs(frame_s - 1 / 60) < 0.0002 else frame_s")},
       {{"/clock", "smoothed"}}},
      {"sinks_into_floors",
       {{"gap(body, wall, axis) if distance > 0", "gap(body, wall, axis) + 0.04 * axis if distance > 0"},
        {"> -rounding:", "> -0.041 * (axis == 0) - rounding:"}},
       {{"/tolerance", 0.1}}},
      {"rounds_heights",
       {{R"("position": list(body.position))",
         R"("position": [body.position[0], round(body.position[1] * 12.5) / 12.5])"}},
       {{"/tolerance", 0.1}}},
  };
}

class DoctorOnARealGame : public StarterFixture, public testing::WithParamInterface<RealGame> {
 protected:
  static std::string last_line(const std::string& text) { return text.substr(text.rfind('\n', text.size() - 2) + 1); }
};

TEST_P(DoctorOnARealGame, NamesItsHabitsAndNoOthers) {
  const RealGame& game = GetParam();
  write_python_starter(game.edits);
  const ProgramResult doctor = call({"doctor", "--engine-cmd", python_command});
  ASSERT_EQ(doctor.status, 0) << doctor.out;
  EXPECT_THAT(doctor.out,
              testing::Not(testing::ContainsRegex("doubt|(velocities|walls|features|tolerance) +not tried")));
  std::size_t suggestions = 0;
  for (std::size_t at = 0; (at = doctor.out.find("suggestion:", at + 1)) != std::string::npos;) ++suggestions;
  EXPECT_EQ(suggestions, game.measured.size()) << doctor.out;

  const nlohmann::json greeting = nlohmann::json::parse(last_line(doctor.out));
  for (const auto& [key, value] : game.measured) {
    EXPECT_EQ(greeting.value(nlohmann::json::json_pointer(key), nlohmann::json()), value) << doctor.out;
  }
}

class PastedGreeting : public DoctorOnARealGame {};

TEST_P(PastedGreeting, PassesCheck) {
  write_python_starter(GetParam().edits);
  const std::string line = last_line(call({"doctor", "--engine-cmd", python_command}).out);
  std::string adapter = content_of("tickcheck_adapter.py");
  const std::size_t start = adapter.find(R"({"protocol")");
  folder.write("tickcheck_adapter.py", adapter.replace(start, adapter.find('\n', start) - start, line));
  EXPECT_THAT(call({"doctor", "--engine-cmd", python_command}).out, testing::Not(testing::HasSubstr("suggestion:")));
  const ProgramResult check = call({"check", "--engine-cmd", python_command, "--cases", "60", "--seed", "1"});
  EXPECT_EQ(check.status, 0) << check.out;
}

INSTANTIATE_TEST_SUITE_P(Each, DoctorOnARealGame, testing::ValuesIn(real_games()),
                         [](const auto& each) { return each.param.name; });

INSTANTIATE_TEST_SUITE_P(Full, PastedGreeting, testing::ValuesIn(real_games()),
                         [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace tickcheck
