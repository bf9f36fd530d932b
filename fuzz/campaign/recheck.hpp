// Confirming a finding and shrinking it, in a process of its own.
#pragma once

#include <optional>

#include "campaign/settings.hpp"
#include "campaign/sighting.hpp"

namespace tickcheck {

// With neither a finding nor an excuse, it did not fail; or, unless it is whole, nothing is known.
struct Rechecked {
  std::optional<FuzzFinding> simplest;
  std::optional<Sighting> excuse;  // it failed, but the engine is not to blame
  bool whole = false;
};

class Recheck {
 public:
  // A finding that is fresh has failed in this campaign.
  Recheck(const CampaignSettings& settings, FuzzFinding found, bool is_fresh);

  FuzzProcess& process() { return process_; }
  // False once it has ended, or has had its time.
  bool is_running();
  // Ends it.
  Rechecked conclude();

 private:
  void take_news();

  FuzzFinding best_;
  bool failed_again_ = false;
  double most_seconds_;
  FuzzProcess process_;
};

// The finding as `check` would have shrunk it. None if it holds.
std::optional<Finding> shrink_again(const Property& property, Engine& engine, const Greeting& greeting,
                                    const FuzzFinding& found);

}  // namespace tickcheck
