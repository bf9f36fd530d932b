#include "app/game_doctor/game_doctor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/game_doctor/examinations.hpp"

namespace tickcheck::play {
namespace {

struct GameProcedure {
  const char* topic;
  void (*examine)(GameUnderTest&, GameRemarks&);
  bool is_basic = false;  // a mistake here would make every later answer wrong
};

constexpr GameProcedure game_procedures[] = {
    {"ticks", examine_tick_counts, true}, {"fresh start", examine_repeats, true},
    {"player", examine_marks, true},      {"from", examine_from},
    {"buttons", examine_buttons},         {"frames", examine_frames},
    {"gravity", examine_gravity},         {"solids", examine_solids, true},
    {"tolerance", examine_sinking},
};

Examination follow(const GameProcedure& procedure, GameUnderTest& game) {
  Examination examination{procedure.topic};
  try {
    procedure.examine(game, examination.remarks);
  } catch (const EngineFault& fault) {
    examination.remarks.push_back(
        {Severity::Mistake, "no-trace", fmt::format("a plain play got no trace: {}", fault.what())});
  }
  return examination;
}

bool has_mistake(const Examination& examination) {
  return std::ranges::count(examination.remarks, Severity::Mistake, &Remark::severity) > 0;
}

bool is_near(const BodyAt& a, const BodyAt& b, double epsilon) {
  const auto close = [&](double x, double y) { return x == y || std::abs(x - y) <= epsilon; };
  return a.id == b.id && std::ranges::equal(a.shape.numbers, b.shape.numbers, close);
}

}  // namespace

Hold GameUnderTest::tour() const {
  Hold hold{wait(settling_seconds)};
  for (std::size_t button = 0; button < greeting_.buttons.size(); ++button) {
    append(hold, {greeting_.ticks_in(0.25), Buttons{1} << button});
    append(hold, wait(1));
  }
  return hold;
}

std::size_t first_unlike_tick(const std::vector<Tick>& a, const std::vector<Tick>& b, double epsilon) {
  const auto same_body = [&](const BodyAt& x, const BodyAt& y) { return is_near(x, y, epsilon); };
  const auto [in_a, in_b] = std::ranges::mismatch(a, b, [&](const Tick& x, const Tick& y) {
    return x.state == y.state && x.removed == y.removed && x.added == y.added &&
           std::ranges::equal(x.bodies, y.bodies, same_body);
  });
  return in_a == a.end() && in_b == b.end() ? std::string::npos : static_cast<std::size_t>(in_a - a.begin());
}

Diagnosis diagnose_game(GameProcess& game) {
  Diagnosis diagnosis{.examinations = {{"protocol"}}};
  try {
    GameUnderTest tested(game);
    diagnosis.engine = tested.greeting().engine.name;
    bool basics_hold = true;
    for (const GameProcedure& procedure : game_procedures) {
      diagnosis.examinations.push_back(basics_hold ? follow(procedure, tested)
                                                   : Examination{procedure.topic, {}, "mend the mistake above first"});
      if (procedure.is_basic && has_mistake(diagnosis.examinations.back())) basics_hold = false;
    }
    for (const std::string& slip : game.slips()) {
      diagnosis.examinations.front().remarks.push_back({Severity::Doubt, "unknown-name", slip});
    }
  } catch (const EngineUnusable& error) {
    diagnosis.examinations.front().remarks.push_back({Severity::Mistake, "protocol", error.what()});
    diagnosis.engine_gave_out = true;
  }
  return diagnosis;
}

}  // namespace tickcheck::play
