#include "app/property_choice.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checks/expectations.hpp"
#include "support/suggest.hpp"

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
  const std::string_view without_cases = lists != ExpectLists::Given ? expectations().name() : "";
  if (lists == ExpectLists::NotJudged && wanted_.contains(std::string(without_cases))) {
    throw InputError("only `check` runs the property expectations, on scenarios that have an `expect` list");
  }
  std::vector<std::string_view> names;
  for (const Property* property : context.all_properties()) names.push_back(property->name());
  std::vector<ChosenProperty> chosen;
  for (const PropertyReport& each : choose_among(names, context, without_cases)) {
    chosen.push_back({&context.property(each.result.property), each.asked_for, each.known});
  }
  return chosen;
}

std::vector<PropertyReport> PropertyChoice::choose_among(const std::vector<std::string_view>& names,
                                                         const Context& context, std::string_view on_request) const {
  const auto require_known = [&](std::string_view name) {
    if (std::ranges::count(names, name) == 0) throw InputError(unknown_name("property", name, names));
  };
  std::ranges::for_each(wanted_, require_known);
  std::ranges::for_each(skipped_, require_known);
  for (const std::string& fault : known_faults_) require_known(property_of_fault(fault));
  std::vector<PropertyReport> chosen;
  for (const std::string_view each : names) {
    const std::string name(each);
    const KnownFaults known = known_faults_of(name, known_faults_);
    if (((wanted_.empty() && name != on_request) || wanted_.contains(name)) && !skipped_.contains(name)) {
      chosen.push_back({{.property = name}, wanted_.contains(name), known});
    } else if (!known.empty()) {
      context.warn(fmt::format("--expect-fail {} has no effect, since that property is not run", name));
    }
  }
  if (chosen.empty()) throw InputError("--skip leaves no property to run");
  return chosen;
}

}  // namespace tickcheck
