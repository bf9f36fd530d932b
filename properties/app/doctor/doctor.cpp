#include "app/doctor/doctor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "app/doctor/examinations.hpp"

namespace tickcheck {
namespace {

using doctor::EngineUnderTest;

struct Procedure {
  const char* topic;
  void (*examine)(EngineUnderTest&, doctor::Remarks&);
  bool is_basic = false;  // a mistake here would make every later answer wrong
};

constexpr Procedure procedures[] = {
    {"fresh start", doctor::examine_fresh_start, true},
    {"positions", doctor::examine_positions, true},
    {"velocities", doctor::examine_velocities, true},
    {"walls", doctor::examine_walls, true},
    {"inputs", doctor::examine_inputs},
    {"settings", doctor::examine_settings},
    {"features", doctor::examine_features},
    {"creation order", doctor::examine_creation_order},
    {"limits", doctor::examine_limits},
    {"clock", doctor::examine_clock},
    {"floors", doctor::examine_floors},
    {"tolerance", doctor::examine_tolerance},  // last, so that it covers only what no other key explains
};

Examination follow(const Procedure& procedure, EngineUnderTest& engine) {
  Examination examination{procedure.topic};
  try {
    procedure.examine(engine, examination.remarks);
  } catch (const doctor::NotTried& reason) {
    examination.not_tried = reason.what();
  } catch (const doctor::Mistaken& mistake) {
    examination.remarks.push_back(mistake.remark());
  } catch (const EngineFault& fault) {
    examination.remarks.push_back(
        {Severity::Mistake, "no-trace", fmt::format("a plain scenario got no trace: {}", fault.what())});
  }
  return examination;
}

void follow_all(EngineUnderTest& engine, Diagnosis& diagnosis) {
  bool basics_hold = true;
  for (const Procedure& procedure : procedures) {
    diagnosis.examinations.push_back(basics_hold ? follow(procedure, engine)
                                                 : Examination{procedure.topic, {}, "mend the mistake above first"});
    if (procedure.is_basic) basics_hold = diagnosis.count(Severity::Mistake) == 0;
  }
}

}  // namespace

int Diagnosis::count(Severity severity) const {
  std::ptrdiff_t total = 0;
  for (const Examination& each : examinations) total += std::ranges::count(each.remarks, severity, &Remark::severity);
  return static_cast<int>(total);
}

Diagnosis diagnose(const std::function<std::unique_ptr<Engine>()>& make) {
  Diagnosis diagnosis{.examinations = {{"protocol"}}};
  try {
    EngineUnderTest engine(make);
    diagnosis.engine = engine.greeting().name;
    follow_all(engine, diagnosis);
    if (diagnosis.count(Severity::Mistake) == 0) diagnosis.greeting = engine.greeting();
  } catch (const EngineUnusable& error) {
    diagnosis.examinations.front().remarks.push_back({Severity::Mistake, "protocol", error.what()});
    diagnosis.engine_gave_out = true;
  }
  return diagnosis;
}

}  // namespace tickcheck
