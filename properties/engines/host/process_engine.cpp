#include "engines/host/process_engine.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "engines/host/protocol_process.hpp"
#include "formats/greeting_json.hpp"
#include "formats/scenario_json.hpp"
#include "formats/trace_json.hpp"
#include "model/validate.hpp"

namespace tickcheck {
namespace {

std::size_t most_answer_bytes(const Scenario& scenario) {
  constexpr double bytes_per_entry = 600;  // a body's state, its events, and where it is drawn
  return usual_line_bytes + static_cast<std::size_t>(bytes_per_entry * trace_size(scenario));
}

class JsonLinesEngine final : public ProcessEngine {
 public:
  explicit JsonLinesEngine(ProcessSettings settings)
      : process_(std::move(settings), {"engine", "scenario"}, [this](std::string_view line) { read_greeting(line); }) {}

  Greeting greeting() const override {
    if (!greeting_) process_.start();
    return *greeting_;
  }

  std::vector<std::string> greeting_slips() const override {
    if (!greeting_) process_.start();
    return slips_in_greeting(greeting_line_);
  }

  Options options() const override { return process_.settings.options; }
  void set_timeout(double timeout_s) override { process_.settings.timeout_s = timeout_s; }
  void set_start_timeout(double timeout_s) override { process_.settings.start_timeout_s = timeout_s; }
  const std::vector<double>& last_step_ms() const override { return step_ms_; }
  std::string log() const override { return process_.log(); }

  Trace run(const Scenario& scenario) override {
    step_ms_.clear();
    EngineReply reply;
    process_.ask(format_scenario_line(scenario, greeting()), process_.settings.timeout_s, most_answer_bytes(scenario),
                 [&](std::string_view line) { reply = parse_reply(line, "answer"); });
    if (reply.error) throw_error_answer(*reply.error);
    step_ms_ = std::move(reply.step_ms);
    return std::move(reply.trace);
  }

 private:
  void read_greeting(std::string_view line) {
    const Greeting said = parse_greeting(line, "greeting");
    if (greeting_ && said != *greeting_) process_.give_up("gave another greeting when it was started again");
    greeting_ = said;
    greeting_line_ = line;
  }

  mutable ProtocolProcess process_;  // asking for the greeting starts it
  std::optional<Greeting> greeting_;
  std::string greeting_line_;
  std::vector<double> step_ms_;
};

}  // namespace

std::unique_ptr<ProcessEngine> make_process_engine(ProcessSettings settings) {
  return std::make_unique<JsonLinesEngine>(std::move(settings));
}

}  // namespace tickcheck
