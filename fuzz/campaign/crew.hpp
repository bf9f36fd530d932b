// Those that do a campaign's searching: workers on this machine, or shards on others.
#pragma once

#include <memory>
#include <vector>

#include "campaign/corpus.hpp"
#include "campaign/ledger.hpp"

namespace tickcheck {

// What a crew works with. It adds to the result's counts and to the ledger.
struct Worksite {
  const CampaignSettings& settings;
  std::vector<TargetListing> targets;  // in the order of the result's
  CampaignResult& result;
  Ledger& ledger;
  Ledger::Say say;

  // Below a campaign's folder.
  std::filesystem::path corpus_path(const std::string& target) const {
    return std::filesystem::path("corpus") / engine_stamp(settings) / target;
  }
  Corpus corpus(const std::string& target) const { return Corpus(settings.out / corpus_path(target)); }
};

class Crew {
 public:
  virtual ~Crew() = default;

  // Gathers what is done, and starts what there is time for. It never waits. Throws EngineUnusable.
  virtual void tend(double seconds_left) = 0;
  // Empty once the time is up and all is gathered.
  virtual std::vector<Job*> jobs() = 0;
  // Ends all at once, and gathers what it can.
  virtual void stop() = 0;
};

std::unique_ptr<Crew> make_local_crew(const Worksite& site);
std::unique_ptr<Crew> make_remote_crew(const Worksite& site);

}  // namespace tickcheck
