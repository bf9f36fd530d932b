// A campaign's findings, one for each cause. Each is saved as soon as it is found, and again once it is shrunk.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "campaign/result.hpp"
#include "campaign/settings.hpp"

namespace tickcheck {

class Recheck;

class Triage {
 public:
  using Say = std::function<void(const std::string&)>;

  // The settings outlive it.
  Triage(const CampaignSettings& settings, Say say);
  Triage(const Triage&) = delete;
  Triage& operator=(const Triage&) = delete;
  ~Triage();

  // Takes up the saved findings of this engine for these targets, to be tried again.
  void resume(const std::vector<FuzzCounts>& targets);
  // Ignores a finding whose cause is known.
  void add(FuzzFinding found);

  // Goes on with rechecking the findings, one at a time, and tries again to save those that a full disk refused.
  void update();
  // The process to wait for; null when every finding is settled.
  FuzzProcess* running_process();
  // Keeps what shrinking has reached so far.
  void stop();

  std::size_t failing() const;
  std::vector<CampaignFinding> findings() const;

 private:
  bool is_ours(const FuzzFinding& found, const std::vector<FuzzCounts>& targets) const;
  void save(CampaignFinding& entry);
  void settle();

  const CampaignSettings& settings_;
  Say say_;
  std::map<std::string, CampaignFinding> by_cause_;
  std::deque<std::string> to_recheck_;  // causes; the first may be running
  std::unique_ptr<Recheck> recheck_;
  Stopwatch since_saving_;
  bool told_of_full_disk_ = false;
};

// Such as "textbook-5f3a09c1": engines, options and levels that share a folder keep apart by it.
std::string engine_stamp(const CampaignSettings& settings);

}  // namespace tickcheck
