// The tilesets and templates that a map points to. Each file is read once.
#pragma once

#include <map>
#include <string>
#include <variant>

#include "formats/level/linked_files.hpp"
#include "formats/tiled/document.hpp"

namespace tickcheck::tiled {

// A document, with the path that its own links start from.
template <typename Document>
struct Located {
  const Document& document;
  const std::string& path;
};

class Library {
 public:
  explicit Library(LinkReader read_link) : read_link_(std::move(read_link)) {}

  // `holder` is the file that names it. Both throw InputError, as often as they are asked.
  Located<Tileset> tileset(const Tileset& entry, const std::string& holder);
  Located<Template> template_of(const Object& object, const std::string& holder);

 private:
  // By path: the document, or why it cannot be read.
  template <typename Document>
  using Shelf = std::map<std::string, std::variant<Document, std::string>>;

  template <typename Document>
  Located<Document> load(Shelf<Document>& shelf, std::string_view what, const std::string& link,
                         const std::string& holder);

  LinkReader read_link_;
  Shelf<Tileset> tilesets_;
  Shelf<Template> templates_;
};

}  // namespace tickcheck::tiled
