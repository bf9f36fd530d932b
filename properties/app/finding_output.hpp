// Saving what a property found. What cannot be written gets a warning, since a full disk must not hide the failure.
#pragma once

#include <map>
#include <span>
#include <string>

#include "app/engine_choice.hpp"

namespace tickcheck {

// The scenarios that the cases were grown from, and the name of each.
struct GrownFrom {
  std::span<const Scenario> scenarios;
  std::span<const std::string> names;
};

// Saves each finding and its page, and notes in `property` where they are and how to replay them. It also saves the
// world on which the property threw, if it did. A page shows the level that its case was cut from, if one is given.
void save_findings(PropertyReport& property, const EngineChoice& engine, const std::string& folder,
                   const Context& context, GrownFrom levels = {});

// The findings that are still being shrunk. They are on disk, so that they outlast a run that is interrupted.
class DraftFindings {
 public:
  DraftFindings(std::string folder, bool external) : folder_(std::move(folder)), external_(external) {}

  // It takes the place of the last draft of its kind.
  void save(Finding finding);
  // Removes each draft whose place a saved finding has taken.
  void retire(const PropertyReport& property);

 private:
  std::string folder_;
  bool external_;
  std::map<std::string, std::string> paths_;  // by kind; only files that were not there before
};

}  // namespace tickcheck
