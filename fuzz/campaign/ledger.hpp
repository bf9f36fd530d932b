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

class Review;

class Ledger {
 public:
  using Say = std::function<void(const std::string&)>;

  // The settings outlive it.
  Ledger(const CampaignSettings& settings, Say say);
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;
  ~Ledger();

  // Takes up the saved findings of this engine for these targets, to be tried again.
  void resume(const std::vector<Effort>& targets);
  // Passes over one whose cause is known.
  void add(FuzzFinding found);

  // Moves on the trying and shrinking, of one finding at a time, and saves what a full disk refused.
  void tend();
  // The process to wait for; null when every finding is settled.
  Job* busy_job();
  // Keeps what shrinking has reached so far.
  void stop();

  std::size_t failing() const;
  std::vector<CampaignFinding> findings() const;

 private:
  bool is_ours(const FuzzFinding& found, const std::vector<Effort>& targets) const;
  void save(CampaignFinding& entry);
  void settle();

  const CampaignSettings& settings_;
  Say say_;
  std::map<std::string, CampaignFinding> by_cause_;
  std::deque<std::string> to_review_;  // the first is under review, if any is
  std::unique_ptr<Review> review_;
  Elapsed since_saving_;
  bool told_of_full_disk_ = false;
};

// Such as "textbook-5f3a09c1": engines, options and levels that share a folder keep apart by it.
std::string engine_stamp(const CampaignSettings& settings);

}  // namespace tickcheck
