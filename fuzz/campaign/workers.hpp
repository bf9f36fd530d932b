// The processes that do a campaign's searching, on this machine or on others.
#pragma once

#include <memory>
#include <vector>

#include "campaign/corpus.hpp"
#include "campaign/triage.hpp"

namespace tickcheck {

// What a campaign shares with its workers. They add their counts to the result, and their findings to the triage.
struct CampaignState {
  const CampaignSettings& settings;
  std::vector<TargetListing> targets;  // in the order of the result's
  CampaignResult& result;
  Triage& triage;
  Triage::Say say;
  std::string sanitized{};  // as in FuzzerListing

  // Below a campaign's folder.
  std::filesystem::path corpus_path(const std::string& target) const {
    return std::filesystem::path("corpus") / engine_stamp(settings) / target;
  }
  Corpus corpus(const std::string& target) const { return Corpus(settings.out / corpus_path(target)); }

  void complain_of_corpus(const std::string& cause) const {
    if (!result.corpus_problem.empty()) return;
    result.corpus_problem = "the corpus could not be saved, and new inputs are lost while that lasts: " + cause;
    say("warning: " + result.corpus_problem);
  }
};

class Workers {
 public:
  virtual ~Workers() = default;

  // Gathers what is done, and starts what there is time for. It never waits. Throws EngineUnusable.
  virtual void update(double seconds_left) = 0;
  // Empty once the time is up and all is gathered.
  virtual std::vector<Conversation*> processes() = 0;
  // Ends all at once, and gathers what it can.
  virtual void stop() = 0;
};

std::unique_ptr<Workers> make_local_workers(const CampaignState& state);
std::unique_ptr<Workers> make_remote_workers(const CampaignState& state);

}  // namespace tickcheck
