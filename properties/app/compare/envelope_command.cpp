#include <fmt/core.h>

#include <ostream>

#include "app/command.hpp"
#include "app/compare/envelope.hpp"
#include "app/engine_choice.hpp"
#include "report/progress.hpp"

namespace tickcheck {
namespace {

class EnvelopeCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    engine_choice_.declare(flags);
    flags.repeated({"--thickness", "PX", "Try a wall this thick (repeatable; default 1, 2, 4 and so on to 64)"},
                   [this](const std::string& text) { settings_.thicknesses.push_back(parse_positive(text)); });
    flags.once({"--size", "PX", "The side of the body that flies at it (default 8)"},
               [this](const std::string& text) { settings_.body_size = parse_positive(text); });
    flags.once({"--tick-hz", "HZ", "Steps a second (default 60, or the engine's fixed rate)"},
               [this](const std::string& text) { settings_.tick_hz = parse_positive(text); });
    flags.toggle("--json", "Print the speeds as JSON", json_);
  }

  ExitStatus run(const Context& context) override {
    const Envelope envelope = measure(context);
    context.out << (json_ ? format_envelope_json(envelope) : format_envelope_text(envelope));
    return ExitStatus::Held;
  }

 private:
  Envelope measure(const Context& context) {
    ProgressLine line(context.err, context.terminal_columns);
    settings_.on_progress = [&line](double thickness, double speed) {
      line.update([&] { return fmt::format("a wall of {} px: {} px/s", thickness, speed); });
    };
    return measure_envelope(*engine_choice_.make_isolated(context), settings_);
  }

  EngineChoice engine_choice_;
  EnvelopeSettings settings_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_envelope_command() { return std::make_unique<EnvelopeCommand>(); }

}  // namespace tickcheck
