// The flags that say where a report goes, and in what form.
#pragma once

#include <string>

#include "app/flags.hpp"
#include "app/program.hpp"

namespace tickcheck {

class ReportOutput {
 public:
  // --json and --junit.
  void declare(Flags& flags);

  // Called as soon as a property is done, so that a long run shows a failure at once.
  void print_property(const Report& report, const PropertyReport& property, const Context& context) const;
  // Brings the JUnit file up to date with a run that is not over, in case it never is.
  void note_progress(const Report& report) const;
  void print_flags_to_accept(const Report& report, const Context& context) const;
  ExitStatus finish(const Report& report, const Context& context) const;
  // For a command that prints a report of its own: all of `finish` but the printing.
  ExitStatus conclude(const Report& report) const;
  bool is_json() const { return json_; }

 private:
  bool json_ = false;
  std::string junit_path_;
};

// Puts one error in the file that --junit names, if any, so that it never tells of an earlier run. A file that the flag
// would refuse is left alone.
void write_junit_of_no_report(const Flags& flags, const std::string& reason);

// Throws InputError now, before a long run, if files cannot be made in this folder. It need not exist yet.
void require_writable_folder(const std::string& folder);
void require_writable_file(const std::string& file);
// Whether writing it would replace something.
bool holds_data(const std::string& file);

}  // namespace tickcheck
