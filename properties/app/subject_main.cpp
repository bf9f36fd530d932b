#include "app/subject_main.hpp"

#include <algorithm>
#include <iostream>

#include "engines/host/isolated.hpp"
#include "engines/host/process_engine.hpp"
#include "report/report.hpp"
#include "support/escape.hpp"

namespace tickcheck {
namespace {

// It is listed under the name that it greets by, which is the one that its findings hold.
EngineEntry entry_of(const Subject& subject) {
  if (!subject.make_engine) throw InputError("tickcheck::subject() gives no make_engine");
  const auto engine =
      make_isolated([&] { return subject.make_engine(subject.options); }, default_timeout_s, default_start_timeout_s);
  EngineEntry entry{engine->greeting().name, "the engine of this program", {}, subject.make_engine};
  for (const auto& [name, value] : subject.options) entry.options.push_back({name, value, {}, ""});
  return entry;
}

int report_failure(const std::exception& error, ExitStatus status) {
  std::cerr << "tickcheck: " << printable_lines(error.what()) << '\n';
  return static_cast<int>(status);
}

}  // namespace

int run_with_subject(Subject (*make_subject)(), const SubjectProgram& program) {
  try {
    const Subject made = make_subject();
    return program({.engines = {entry_of(made)}}, detail::properties_of(made));
  } catch (const InputError& error) {
    return report_failure(error, ExitStatus::BadInput);
  } catch (const std::exception& error) {
    return report_failure(error, ExitStatus::NoConclusion);
  }
}

}  // namespace tickcheck
