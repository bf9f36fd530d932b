// A child process that works for a campaign. Its answers are findings.
#pragma once

#include <utility>
#include <vector>

#include "campaign/fuzz_finding.hpp"
#include "campaign/sighting.hpp"
#include "support/conversation.hpp"

namespace tickcheck {

class FuzzProcess : public Conversation {
 public:
  explicit FuzzProcess(const Work& work);

  // Those that it has sent since the last call.
  std::vector<FuzzFinding> take_findings();
  // Those that `take_findings` has come upon since the last call.
  std::vector<Sighting> take_sightings() { return std::exchange(sightings_, {}); }

 private:
  std::vector<Sighting> sightings_;
};

// For a process that died in a case, with no report from a sanitizer or from libFuzzer.
FuzzFinding unreported_crash(FuzzProcess& process, std::string_view target, std::string input);

// To be called in the child.
void send_finding(const FuzzFinding& found);
void send_sighting(const Sighting& sighting);

}  // namespace tickcheck
