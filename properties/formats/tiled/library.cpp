#include "formats/tiled/library.hpp"

#include <fmt/core.h>

#include "support/unicode.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck::tiled {

template <typename Document>
Located<Document> Library::load(Shelf<Document>& shelf, std::string_view what, const std::string& link,
                                const std::string& holder) {
  const auto [entry, is_new] = shelf.try_emplace(follow_link(holder, link));
  auto& [path, content] = *entry;
  try {
    if (is_new) content = parse<Document>(read_link_(path), path);
  } catch (const InputError& error) {
    content = fmt::format("{}: its {} {}", printable(holder), what, error.what());
  }
  if (const auto* failure = std::get_if<std::string>(&content)) throw InputError(*failure);
  return {std::get<Document>(content), path};
}

Located<Tileset> Library::tileset(const Tileset& entry, const std::string& holder) {
  if (entry.link.empty()) return {entry, holder};
  return load(tilesets_, "tileset", entry.link, holder);
}

Located<Template> Library::template_of(const Object& object, const std::string& holder) {
  return load(templates_, "template", object.template_link, holder);
}

}  // namespace tickcheck::tiled
