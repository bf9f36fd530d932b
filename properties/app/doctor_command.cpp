#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ostream>

#include "app/command.hpp"
#include "app/doctor/doctor.hpp"
#include "app/engine_choice.hpp"
#include "app/game_choice.hpp"
#include "app/game_doctor/game_doctor.hpp"
#include "engines/host/process_engine.hpp"
#include "formats/greeting_json.hpp"
#include "support/escape.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {
namespace {

std::string_view severity_name(Severity severity) {
  constexpr std::array<std::string_view, 3> names = {"mistake", "doubt", "suggestion"};
  return names.at(static_cast<std::size_t>(severity));
}

std::string diagnosis_json(const Diagnosis& diagnosis) {
  JsonWriter json;
  json.begin_object(JsonLayout::Lines).member("format", format_version).member("engine", diagnosis.engine);
  json.member("greeting", diagnosis.greeting);
  json.key("topics").begin_array(JsonLayout::Lines);
  for (const Examination& examination : diagnosis.examinations) {
    json.begin_object().member("name", examination.topic);
    if (!examination.not_tried.empty()) json.member("not_tried", examination.not_tried);
    json.key("remarks").begin_array();
    for (const Remark& remark : examination.remarks) {
      json.begin_object().member("severity", severity_name(remark.severity)).member("kind", remark.kind);
      json.member("message", remark.message).end();
    }
    json.end().end();
  }
  return json.end().end().finish();
}

std::string examination_text(const Examination& examination) {
  constexpr std::size_t topic_columns = 16;
  const auto line = [&](std::string_view text) {
    return fmt::format("{:<{}}{}\n", examination.topic, topic_columns,
                       printable_lines(text, std::string(topic_columns + 2, ' ')));
  };
  std::string text;
  for (const Remark& remark : examination.remarks)
    text += line(fmt::format("{}: {}", severity_name(remark.severity), remark.message));
  if (!examination.not_tried.empty()) text += line("not tried: " + examination.not_tried);
  return text.empty() ? line("ok") : text;
}

// The first topic is the protocol, and the second the plainest case.
bool was_examined(const Diagnosis& diagnosis) {
  return !diagnosis.engine_gave_out && diagnosis.examinations.at(1).not_tried.empty();
}

std::string conclusion(const Diagnosis& diagnosis, bool of_a_game) {
  const char* const glue = of_a_game ? "kit" : "adapter";
  const char* const command = of_a_game ? "play" : "check";
  const char* const subject = of_a_game ? "game" : "engine";
  if (diagnosis.count(Severity::Mistake) > 0) {
    return fmt::format("Mend the {} first: until then, `{}` would blame the {}.", glue, command, subject);
  }
  if (!was_examined(diagnosis)) return "Nothing could be tried within the engine's limits.";
  if (diagnosis.count(Severity::Doubt) + diagnosis.count(Severity::Suggestion) > 0) {
    return fmt::format("The {} shows no sure mistake. Read the remarks above, then run `{}`.", glue, command);
  }
  return fmt::format("The {} is sound: what `{}` finds is the {}'s.", glue, command, subject);
}

class DoctorCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    engine_choice_.declare(flags);
    game_choice_.declare_command(flags);
    flags.toggle("--json", "Print the result as JSON", json_);
  }

  ExitStatus run(const Context& context) override {
    const Diagnosis diagnosis = game_choice_.is_given() ? play::diagnose_game(*game_choice_.make()) : examine(context);
    if (json_) {
      context.out << diagnosis_json(diagnosis);
    } else {
      for (const Examination& examination : diagnosis.examinations) context.out << examination_text(examination);
      context.out << '\n' << conclusion(diagnosis, game_choice_.is_given()) << '\n';
      if (was_examined(diagnosis) && diagnosis.greeting) {
        context.out << "\nThe greeting as measured, ready to paste:\n" << format_greeting_line(*diagnosis.greeting);
      }
    }
    if (!was_examined(diagnosis)) return ExitStatus::NoConclusion;
    return diagnosis.count(Severity::Mistake) > 0 ? ExitStatus::Violated : ExitStatus::Held;
  }

 private:
  Diagnosis examine(const Context& context) const {
    std::vector<std::string> slips;
    Diagnosis diagnosis = diagnose([&] {
      std::unique_ptr<Engine> engine = engine_choice_.make_isolated(context);
      if (const auto* process = dynamic_cast<const ProcessEngine*>(engine.get())) slips = process->greeting_slips();
      return engine;
    });
    for (const std::string& slip : slips)
      diagnosis.examinations.front().remarks.push_back(
          {Severity::Doubt, "unknown-name", "the greeting has an " + slip});
    return diagnosis;
  }

  EngineChoice engine_choice_;
  GameChoice game_choice_{engine_choice_};
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_doctor_command() { return std::make_unique<DoctorCommand>(); }

}  // namespace tickcheck
