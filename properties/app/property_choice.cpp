#include "app/property_choice.hpp"

#include <fmt/core.h>

#include "checks/expectations.hpp"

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
  flags.repeated({"--expect-fail", "NAME[:KIND]", "Accept a known fault, and fail once it is gone (repeatable)"},
                 [this](const std::string& fault) { known_faults_.push_back(fault); });
}

std::vector<ChosenProperty> PropertyChoice::choose(const Context& context, ExpectLists lists) const {
  for (const auto* names : {&wanted_, &skipped_}) {
    for (const std::string& name : *names) context.property(name);
  }
  for (const std::string& fault : known_faults_) context.property(property_of_fault(fault));
  std::vector<ChosenProperty> chosen;
  for (const Property* property : context.all_properties()) {
    const std::string name(property->name());
    const KnownFaults known = known_faults_of(name, known_faults_);
    const bool has_no_cases = property == &expectations() && lists != ExpectLists::Given;
    if (has_no_cases && lists == ExpectLists::NotJudged && wanted_.contains(name)) {
      throw InputError("only `check` runs the property expectations, on scenarios that have an `expect` list");
    }
    if (((wanted_.empty() && !has_no_cases) || wanted_.contains(name)) && !skipped_.contains(name)) {
      chosen.push_back({property, wanted_.contains(name), known});
    } else if (!known.empty()) {
      context.warn(fmt::format("--expect-fail {} has no effect, since that property is not run", name));
    }
  }
  if (chosen.empty()) throw InputError("--skip leaves no property to run");
  return chosen;
}

}  // namespace tickcheck
