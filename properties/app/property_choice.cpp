#include "app/property_choice.hpp"

#include <fmt/core.h>

namespace tickcheck {
namespace {

Flags::Handler add_name_to(std::set<std::string>& names) {
  return [&names](const std::string& name) { names.insert(name); };
}

}  // namespace

void PropertyChoice::declare(Flags& flags) {
  flags.repeated({"--property", "NAME", "Run only this property (repeatable)"}, add_name_to(wanted_));
  flags.repeated({"--skip", "NAME", "Leave this property out (repeatable)"}, add_name_to(skipped_));
}

void PropertyChoice::declare_with_expect_fail(Flags& flags) {
  declare(flags);
  flags.repeated({"--expect-fail", "NAME", "Accept a known fault, and fail once it is gone (repeatable)"},
                 add_name_to(expected_to_fail_));
}

std::vector<ChosenProperty> PropertyChoice::choose(const Context& context) const {
  for (const auto* names : {&wanted_, &skipped_, &expected_to_fail_}) {
    for (const std::string& name : *names) context.property(name);
  }
  std::vector<ChosenProperty> chosen;
  for (const Property* property : context.properties) {
    const std::string name(property->name());
    if ((wanted_.empty() || wanted_.contains(name)) && !skipped_.contains(name)) {
      chosen.push_back({property, wanted_.contains(name), expected_to_fail_.contains(name)});
    } else if (expected_to_fail_.contains(name)) {
      context.warn(fmt::format("--expect-fail {} has no effect, since that property is not run", name));
    }
  }
  if (chosen.empty()) throw InputError("--skip leaves no property to run");
  return chosen;
}

}  // namespace tickcheck
