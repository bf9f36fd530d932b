// The flags that choose among the properties.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "app/flags.hpp"
#include "app/program.hpp"

namespace tickcheck {

struct ChosenProperty {
  const Property* property = nullptr;
  bool asked_for = false;
  KnownFaults known;
};

// Whether a command can judge the `expect` lists of scenarios, and whether it was given any.
enum class ExpectLists { NotJudged, NoneGiven, Given };

class PropertyChoice {
 public:
  // --property and --skip.
  void declare(Flags& flags);
  void declare_with_expect_fail(Flags& flags);

  // In the order of the context's list. Throws InputError for an unknown name, and if none is left.
  std::vector<ChosenProperty> choose(const Context& context, ExpectLists lists = ExpectLists::NotJudged) const;
  // Likewise among other names. Each result has only its name. The one that is `on_request` runs only if it is named.
  std::vector<PropertyReport> choose_among(const std::vector<std::string_view>& names, const Context& context,
                                           std::string_view on_request = "") const;
  // The values of --expect-fail.
  const std::vector<std::string>& known_faults() const { return known_faults_; }

 private:
  std::set<std::string> wanted_;
  std::set<std::string> skipped_;
  std::vector<std::string> known_faults_;
};

}  // namespace tickcheck
