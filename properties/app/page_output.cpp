#include "app/page_output.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <ostream>

#include "app/report_output.hpp"
#include "support/files.hpp"
#include "support/unicode.hpp"

namespace tickcheck {
namespace {

// One slip of the hand would otherwise put a page in place of the finding or the level that it shows.
void refuse_to_replace_data(const std::filesystem::path& path) {
  if (path.extension() == ".html" || path.extension() == ".htm" || !holds_data(path)) return;
  throw InputError(fmt::format("{} exists, and is not named .html, so it is not replaced", printable(path.string())));
}

}  // namespace

void PageOutput::declare(Flags& flags, const std::string& name, const std::string& help) {
  flags.once({name, "PAGE.html", help}, [this](const std::string& path) {
    if (path == "-") throw InputError("needs a file; /dev/stdout is standard output");
    require_writable_file(path);
    refuse_to_replace_data(path);
    path_ = path;
  });
}

void PageOutput::write(const std::string& page, const Context& context) const {
  write_file(path_, page);
  context.err << "tickcheck: wrote " << printable(path_) << '\n';
}

}  // namespace tickcheck
