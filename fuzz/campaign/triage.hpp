// A campaign's findings, one for each cause. Each is saved as soon as it is found, and again once it is shrunk. One
// that proves to be no fault of the engine, or the same as another, is withdrawn.
#pragma once

#include <deque>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <set>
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
  // What a worker sent, or died of. Ignores a finding whose cause is known.
  void add(FuzzFinding found);
  // The same for one of another campaign, which comes with its sightings.
  void adopt(FuzzFinding found);
  void note(const std::vector<Sighting>& sightings);

  // Goes on with rechecking the findings, one at a time, and tries again to save those that a full disk refused. Those
  // that still wait share the time that is left.
  void update(double seconds_left = std::numeric_limits<double>::infinity());
  // The process to wait for; null when every finding is settled.
  FuzzProcess* running_process();
  // Keeps what shrinking has reached so far.
  void stop();

  std::size_t failing() const;
  std::vector<CampaignFinding> findings() const;
  std::vector<Sighting> sightings() const;

 private:
  struct Entry : CampaignFinding {
    bool on_trial = false;               // it is not saved or told of until it is confirmed
    std::optional<FuzzFinding> spare{};  // came while it waited, and takes its place if it does not fail
  };

  struct Excuse {
    Sighting sighting;
    bool for_any_property = false;
  };

  bool is_ours(const FuzzFinding& found, const std::vector<FuzzCounts>& targets) const;
  bool is_waiting(const std::string& cause) const;
  bool is_covered(const std::string& cause) const;
  std::string path_for(const std::string& cause) const;
  void announce(Entry& entry);
  void save(Entry& entry);
  void save_the_rest();
  void settle();
  void keep(const std::string& cause, FuzzFinding simplest);
  void acquit(const std::string& cause, const std::optional<Sighting>& excuse);
  void leave_unconfirmed(const std::string& cause);
  void withdraw(const std::string& cause);
  void withdraw_circumstances();

  const CampaignSettings& settings_;
  Say say_;
  std::map<std::string, Entry> by_cause_;
  std::map<std::string, Entry>
      displaced_;                          // an earlier night's that no longer count, where a fresh one has their cause
  std::set<std::string> merged_;           // causes that proved to be another's
  std::map<std::string, Excuse> excuses_;  // by cause, for fresh findings that were withdrawn
  std::vector<Sighting> sightings_;
  std::deque<std::string> to_recheck_;  // causes; the first may be running
  std::unique_ptr<Recheck> recheck_;
  double turn_s_ = 0;  // how long it may run
  Stopwatch since_saving_;
  bool told_of_full_disk_ = false;
};

// Such as "textbook-5f3a09c1": engines, options and levels that share a folder keep apart by it.
std::string engine_stamp(const CampaignSettings& settings);

}  // namespace tickcheck
