#include "engines/host/message.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "formats/finding_json.hpp"
#include "formats/greeting_json.hpp"
#include "formats/trace_json.hpp"
#include "model/names.hpp"
#include "support/descriptor.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {
namespace {

// In the order of EngineFault::Cause.
constexpr std::array<std::string_view, 3> fault_kinds = {"error", "crash", "hang"};

void write_result(JsonWriter& json, const CheckResult& result) {
  json.key("result").begin_object().member("property", result.property).member("verdict", result.verdict);
  json.member("cases", result.cases).member("exercised", result.exercised).member("failed", result.failed);
  json.member("worst_size", result.worst_size).member("seconds", result.seconds).member("message", result.message);
  json.member("finding", result.finding).end();
}

void read_result(JsonReader& json, std::optional<CheckResult>& into) {
  CheckResult& result = into.emplace();
  read_object(json, Author::Program,
              {field("property", result.property), field("verdict", result.verdict), field("cases", result.cases),
               field("exercised", result.exercised), field("failed", result.failed),
               field<read_any_number>("worst_size", result.worst_size), field("seconds", result.seconds),
               field("message", result.message), field("finding", result.finding)});
}

[[noreturn]] void rethrow(std::string_view kind, const std::string& what) {
  if (kind == "input") throw InputError(what);
  const auto* const fault = std::ranges::find(fault_kinds, kind);
  if (fault == fault_kinds.end()) throw EngineUnusable(what);
  throw EngineFault(static_cast<EngineFault::Cause>(fault - fault_kinds.begin()), what);
}

}  // namespace

WorkerMessage parse_worker_message(std::string_view line) {
  WorkerMessage message;
  std::string thrown;
  std::string what;
  try {
    JsonReader json(line, "message");
    read_object(json, Author::Program,
                {field("greeting", message.greeting), field("options", message.options), field("trace", message.trace),
                 field<read_result>("result", message.result), field("is_progress", message.is_progress),
                 field("thrown", thrown), field("what", what)});
  } catch (const InputError& error) {
    throw EngineUnusable(std::string("the engine gave what cannot be used: ") + error.what());
  }
  if (!thrown.empty()) rethrow(thrown, what);
  return message;
}

WorkerOutbox::WorkerOutbox() : descriptor_(::dup(STDOUT_FILENO)) { ::dup2(STDERR_FILENO, STDOUT_FILENO); }

void WorkerOutbox::send(const WorkerMessage& message) const {
  JsonWriter json(JsonLayout::Inline);
  json.begin_object().member("greeting", message.greeting).member("options", message.options);
  json.member("trace", message.trace).member("is_progress", message.is_progress);
  if (message.result) write_result(json, *message.result);
  send_line(json.end().finish());
}

void WorkerOutbox::send_outcome(const std::function<WorkerMessage()>& work) const {
  try {
    send(work());
  } catch (const InputError& error) {
    send_error("input", error.what());
  } catch (const EngineUnusable& error) {
    send_error("unusable", error.what());
  } catch (const EngineFault& fault) {
    send_error(fault_kinds.at(static_cast<std::size_t>(fault.cause())), fault.what());
  } catch (const std::exception& error) {
    send_error("error", error.what());
  }
}

void WorkerOutbox::send_error(std::string_view kind, std::string_view what) const {
  send_line(JsonWriter(JsonLayout::Inline).begin_object().member("thrown", kind).member("what", what).end().finish());
}

void WorkerOutbox::send_line(std::string_view line) const {
  std::fflush(stdout);
  if (!write_all(descriptor_, line)) ::_exit(1);
}

}  // namespace tickcheck
