// Trying a finding again and shrinking it, in a process of its own.
#pragma once

#include <optional>

#include "campaign/settings.hpp"

namespace tickcheck {

class BaseScenario;

class Recheck {
 public:
  Recheck(const CampaignSettings& settings, FuzzFinding found);

  FuzzProcess& process() { return worker_ ? worker_->process() : *process_; }
  // False once it has ended, or has had its time.
  bool is_running();
  // Ends it. Gives the simplest form that was reached, or none if the finding is sure to fail no more.
  std::optional<FuzzFinding> conclude();

 private:
  void take_news();

  FuzzFinding best_;
  bool failed_again_ = false;
  double most_seconds_;
  std::optional<Worker> worker_;        // for a finding that needs the fuzzer
  std::optional<FuzzProcess> process_;  // for any other
};

// The finding as `check` would have shrunk it, or as it is if it is shrunk already. None if it holds.
std::optional<Finding> shrink_again(const Property& property, Engine& engine, const Greeting& greeting,
                                    const FuzzFinding& found, const BaseScenario* base_scenario = nullptr);

}  // namespace tickcheck
