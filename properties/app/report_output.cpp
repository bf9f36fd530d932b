#include "app/report_output.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <ostream>

#include "report/terminal.hpp"
#include "support/escape.hpp"
#include "support/files.hpp"
#include "support/unicode.hpp"

namespace tickcheck {
namespace {

// With the report's name left out, the flag takes the level or the scenario that follows it.
void refuse_to_replace_with_junit(const std::filesystem::path& path) {
  if (path.extension() == ".xml" || !holds_data(path)) return;
  std::string head(256, ' ');
  std::ifstream(path).read(head.data(), std::ssize(head));
  if (head.find("<testsuite") != std::string::npos) return;
  throw InputError(fmt::format("{} exists, and is neither a JUnit file nor named .xml, so it is not replaced",
                               printable(path.string())));
}

// A pipe or a device would get each version, one after the other.
bool can_be_rewritten(const std::filesystem::path& path) {
  std::error_code missing;
  return !path.string().starts_with("/dev/") &&
         (std::filesystem::is_regular_file(path, missing) || !std::filesystem::exists(path, missing));
}

void write_junit_for_now(const std::string& path, const Report& report) {
  if (path.empty() || !can_be_rewritten(path)) return;
  try {
    require_writable_file(path);
    refuse_to_replace_with_junit(path);
    write_file(path, format_report_junit(report));
  } catch (const InputError&) {
    return;  // the flag itself, or the last write, says what is wrong
  }
}

}  // namespace

void write_junit_of_no_report(const Flags& flags, const std::string& reason) {
  write_junit_for_now(flags.given("--junit").value_or(""),
                      {.engine = "tickcheck", .properties = {{{.property = "run", .message = reason}}}});
}

void require_writable_file(const std::string& file) {
  const std::filesystem::path path = file;
  std::error_code missing;
  if (!path.has_filename() || std::filesystem::is_directory(path, missing)) {
    throw InputError(fmt::format("\"{}\" does not name a file", printable(path.string())));
  }
  if (!std::filesystem::exists(path, missing)) require_writable_folder(path.parent_path());
}

bool holds_data(const std::string& file) {
  const std::filesystem::path path = file;
  std::error_code missing;
  return path.parent_path() != "/dev" && std::filesystem::is_regular_file(path, missing) &&
         !std::filesystem::is_empty(path, missing);
}

void require_writable_folder(const std::string& folder) {
  std::error_code missing;
  std::filesystem::path nearest = folder;
  while (nearest.has_relative_path() && !std::filesystem::exists(nearest, missing)) nearest = nearest.parent_path();
  if (nearest.empty()) nearest = ".";
  const std::string shown = printable(nearest.string());
  if (!std::filesystem::is_directory(nearest, missing)) throw InputError(shown + ": a file, not a directory");
  if (::access(nearest.c_str(), W_OK | X_OK) != 0) throw InputError(shown + ": this directory cannot be written");
}

void ReportOutput::declare(Flags& flags) {
  flags.toggle("--json", "Print the report as JSON", json_);
  flags.once({"--junit", "FILE", "Also write the report as JUnit XML"}, [this](const std::string& path) {
    require_writable_file(path);
    refuse_to_replace_with_junit(path);
    junit_path_ = path;
  });
}

void ReportOutput::print_property(const Report& report, const PropertyReport& property, const Context& context) const {
  for (const Doubt& doubt : property.result.doubts) {
    context.err << "tickcheck: " << printable(property.result.property) << ": " << printable_lines(doubt.message)
                << '\n';
  }
  if (!json_ && property.result.verdict == Verdict::Fail)
    context.out << describe_failure(report, property) << '\n' << std::flush;
}

void ReportOutput::note_progress(const Report& report) const { write_junit_for_now(junit_path_, report); }

void ReportOutput::print_flags_to_accept(const Report& report, const Context& context) const {
  (json_ ? context.err : context.out) << describe_flags_to_accept(report);
}

ExitStatus ReportOutput::finish(const Report& report, const Context& context) const {
  context.out << (json_ ? format_report_json(report) : describe_verdicts(report)) << std::flush;
  return conclude(report);
}

ExitStatus ReportOutput::conclude(const Report& report) const {
  if (!junit_path_.empty()) write_file(junit_path_, format_report_junit(report));
  return exit_status(report);
}

}  // namespace tickcheck
