// What a campaign is to do.
#pragma once

#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "campaign/fuzzer.hpp"
#include "tickcheck/check.hpp"

namespace tickcheck {

struct CampaignSettings {
  Fuzzer fuzzer;
  std::string out;
  double seconds = 0;
  int jobs = 1;
  bool jobs_given = false;  // if not, each host uses all of its own cores
  std::uint64_t seed = 1;
  std::set<std::string> targets;  // empty for all that suit the engine
  std::string hosts_file;
  std::optional<Scenario> grow_from;  // a level or a capture that every case keeps to
  std::string grow_from_stamp;        // its fingerprint, or empty

  Greeting greeting;                        // with the epsilon and the tolerance that are to be used
  std::optional<Greeting> stated_greeting;  // as the engine gave it, if that may differ
  Options options;
  bool external = false;                    // the engine is a command
  std::vector<const Property*> properties;  // those that the fuzzer's flags choose, less those that the engine skips
  std::function<std::unique_ptr<Engine>()> make_engine;
  std::function<std::unique_ptr<Engine>()> make_earlier_build;  // empty if there is none
  std::optional<double> epsilon;  // these two as the user gave them, for the earlier build
  std::optional<double> tolerance;

  std::ostream* progress = nullptr;
  int terminal_columns = 0;
};

}  // namespace tickcheck
