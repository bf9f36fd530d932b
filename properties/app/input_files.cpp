#include "app/input_files.hpp"

#include <fmt/core.h>

#include <ostream>

#include "formats/import/file_kind.hpp"
#include "support/escape.hpp"

namespace tickcheck {

void InputFiles::declare(Flags& flags, const std::string& name, const std::string& help) {
  flags.files(name, help, paths_);
  flags.repeated({"--solid", "LAYER", "A level's layer that is solid; LAYER:VALUE,VALUE picks IntGrid values"},
                 [this](const std::string& layer) { choices_.layers.solid.push_back(layer); });
  flags.repeated({"--one-way", "LAYER", "Likewise, but solid only from above"},
                 [this](const std::string& layer) { choices_.layers.one_way.push_back(layer); });
  flags.text({"--level", "NAME", "The level of an LDtk project (default: the first)"}, choices_.level);
  flags.text({"--process", "NAME", "The process in a frame-time capture, by name or id"}, choices_.process);
}

std::vector<LoadedScenario> InputFiles::load(const Context& context) const {
  const auto note = [&](std::string_view text) { context.err << "tickcheck: " << printable_lines(text) << '\n'; };
  Importer importer(choices_, {note, [&](std::string_view text) { context.warn(text); }});
  for (const std::string& path : paths_)
    importer.add(only_file_ ? only_file_->text : read_input_text(path), path, disk_link_reader());
  return std::move(importer).finish();
}

LoadedScenario InputFiles::load_one(const Context& context) const {
  std::vector<LoadedScenario> loaded = load(context);
  if (loaded.size() == 1) return std::move(loaded.front());
  if (paths_.size() == 1) throw InputError(fmt::format("expected one scenario, but the file has {}", loaded.size()));
  throw InputError(fmt::format("expected one file, but got {}{}", paths_.size(),
                               paths_.empty() ? "" : "; only a capture can be given with another file"));
}

std::optional<Scenario> InputFiles::load_one_if_given(const Context& context) const {
  if (!paths_.empty()) return load_one(context).scenario;
  load(context);  // it refuses a flag that applies to no file
  return std::nullopt;
}

const InputFiles::Text* InputFiles::read_only_file() {
  if (paths_.size() != 1) return nullptr;
  return &only_file_.emplace(Text{paths_.front(), read_input_text(paths_.front())});
}

}  // namespace tickcheck
