#include "engines/host/message.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <new>

#include "formats/coverage_json.hpp"
#include "formats/finding_json.hpp"
#include "formats/greeting_json.hpp"
#include "formats/trace_json.hpp"
#include "model/names.hpp"
#include "support/descriptor.hpp"
#include "support/json_fields.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {

static void write_json(JsonWriter& json, const FailedKind& kind) {
  json.begin_object().member("finding", kind.finding).member("failed", kind.failed).end();
}

static void read_json(JsonReader& json, FailedKind& kind) {
  read_object(json, Author::Program, {field("finding", kind.finding), field("failed", kind.failed)});
}

static void write_json(JsonWriter& json, const KindCount& count) {
  json.begin_object().member("kind", count.kind).member("failed", count.failed);
  json.member("worst_size", count.worst_size).member("unit", count.unit).end();
}

static void read_json(JsonReader& json, KindCount& count) {
  read_object(json, Author::Program,
              {field("kind", count.kind), field("failed", count.failed),
               field<read_any_number>("worst_size", count.worst_size), field("unit", count.unit)});
}

static void write_json(JsonWriter& json, const Doubt& doubt) {
  json.begin_object().member("kind", doubt.kind).member("message", doubt.message).member("world", doubt.world).end();
}

static void read_json(JsonReader& json, Doubt& doubt) {
  read_object(json, Author::Program,
              {field("kind", doubt.kind), field("message", doubt.message), field("world", doubt.world)});
}

namespace {

// In the order of EngineFault::Cause.
constexpr std::array<std::string_view, 3> fault_kinds = {"error", "crash", "hang"};

void write_result(JsonWriter& json, const CheckResult& result) {
  json.key("result").begin_object().member("property", result.property).member("verdict", result.verdict);
  json.member("cases", result.cases).member("exercised", result.exercised).member("failed", result.failed);
  json.member("worst_size", result.worst_size).member("seconds", result.seconds).member("message", result.message);
  json.member("coverage", result.coverage).list("counts", result.counts);
  json.list("kinds", result.kinds).list("doubts", result.doubts).member("stopped_early", result.stopped_early).end();
}

void read_result(JsonReader& json, std::optional<CheckResult>& into) {
  CheckResult& result = into.emplace();
  read_object(json, Author::Program,
              {field("property", result.property), field("verdict", result.verdict), field("cases", result.cases),
               field("exercised", result.exercised), field("failed", result.failed),
               field<read_any_number>("worst_size", result.worst_size), field("seconds", result.seconds),
               field("message", result.message), list_field<SIZE_MAX>("kinds", result.kinds),
               list_field<SIZE_MAX>("doubts", result.doubts), field("stopped_early", result.stopped_early),
               field("coverage", result.coverage), list_field<SIZE_MAX>("counts", result.counts)});
  if (!result.kinds.empty()) result.finding = result.kinds.front().finding;
}

[[noreturn]] void rethrow(std::string_view kind, const std::string& what) {
  if (kind == "input") throw InputError(what);
  if (kind == "memory") throw std::bad_alloc();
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
                 field("draft", message.draft), field("thrown", thrown), field("what", what)});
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
  json.member("trace", message.trace).member("is_progress", message.is_progress).member("draft", message.draft);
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
  } catch (const std::bad_alloc&) {
    send_error("memory", "");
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
