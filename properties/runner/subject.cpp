#include "tickcheck/subject.hpp"

#include <algorithm>

#include "support/suggest.hpp"

namespace tickcheck {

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

}  // namespace tickcheck
