#include "subject/subject_main.hpp"

#include <algorithm>
#include <iostream>

#include "engines/isolated/isolated.hpp"
#include "engines/process/process_engine.hpp"
#include "formats/suggest.hpp"
#include "report/escape.hpp"
#include "report/report.hpp"

namespace tickcheck {
namespace {

// It is listed under the name that it greets by, which is the one that its findings hold.
EngineEntry entry_of(const Subject& subject) {
  if (!subject.make_engine) throw InputError("tickcheck::subject() gives no make_engine");
  const auto engine = make_isolated([&] { return subject.make_engine(subject.options); }, default_timeout_s);
  EngineEntry entry{engine->greeting().name, "the engine of this program", {}, subject.make_engine};
  for (const auto& [name, value] : subject.options) entry.options.push_back({name, value, {}, ""});
  return entry;
}

int report_failure(const std::exception& error, ExitStatus status) {
  std::cerr << "tickcheck: " << printable_lines(error.what()) << '\n';
  return static_cast<int>(status);
}

}  // namespace

std::vector<const Property*> detail::properties_of(const Subject& subject) {
  std::vector<const Property*> all(builtin_properties().begin(), builtin_properties().end());
  for (const std::shared_ptr<const Property>& own : subject.properties) {
    const std::string_view name = own ? own->name() : "";
    // It becomes part of the names of files and of tests.
    if (name.empty() || name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string_view::npos) {
      throw InputError("a property's name takes lower-case letters, digits and hyphens, but is " + in_quotes(name));
    }
    if (std::ranges::count(all, name, &Property::name) > 0)
      throw InputError("two properties are named " + in_quotes(name));
    all.push_back(own.get());
  }
  return all;
}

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
