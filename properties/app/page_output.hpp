// The flag that names a page to write.
#pragma once

#include <string>

#include "app/flags.hpp"
#include "app/program.hpp"

namespace tickcheck {

class PageOutput {
 public:
  // A place that cannot be written is refused when parsing, before any long run.
  void declare(Flags& flags, const std::string& name, const std::string& help);

  bool wanted() const { return !path_.empty(); }
  const std::string& path() const { return path_; }
  // Throws InputError.
  void write(const std::string& page, const Context& context) const;

 private:
  std::string path_;
};

}  // namespace tickcheck
