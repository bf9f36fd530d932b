#include <fmt/core.h>

#include <ostream>

#include "cli/command.hpp"
#include "cli/engine_choice.hpp"
#include "cli/input_files.hpp"
#include "formats/trace_json.hpp"
#include "model/fit.hpp"

namespace tickcheck {
namespace {

// What lies outside an engine's limits can still be run, and may be just what the user wants to see.
void require_runnable(const LoadedScenario& file, const Greeting& engine, const Context& context) {
  Greeting without_limits = engine;
  without_limits.limits = {};
  without_limits.clock = ClockKind::Exact;
  if (const auto reason = misfit(file.scenario, without_limits)) {
    throw InputError(fmt::format("{} cannot be sent to {}: {}", file.source, engine.name, *reason));
  }
  if (const auto reason = misfit(file.scenario, engine)) {
    context.warn(fmt::format("{} is outside what {} is built for: {}", file.source, engine.name, *reason));
  }
}

class RunCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    inputs_.declare(flags, "SCENARIO", "The scenario, or a finding; - is standard input");
    engine_choice_.declare(flags);
  }

  ExitStatus run(const Context& context) override {
    const LoadedScenario file = inputs_.load_one(context);
    const std::unique_ptr<Engine> engine = engine_choice_.make_isolated(context);
    const Greeting greeting = engine->greeting();
    require_runnable(file, greeting, context);
    try {
      context.out << format_trace(engine->run(file.scenario));
    } catch (const EngineFault& fault) {
      throw EngineUnusable(fmt::format("{} gave no trace for {}: {}", greeting.name, file.source, fault.what()));
    }
    print_engine_log(*engine, context);
    return ExitStatus::Held;
  }

 private:
  InputFiles inputs_;
  EngineChoice engine_choice_;
};

}  // namespace

std::unique_ptr<Command> make_run_command() { return std::make_unique<RunCommand>(); }

}  // namespace tickcheck
