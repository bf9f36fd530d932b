// Which of the failed cases of a search are blamed on the engine. The rules are those of `check`.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "campaign/sighting.hpp"
#include "runner/confirm.hpp"
#include "support/stopwatch.hpp"

namespace tickcheck {

struct BlameSettings {
  CheckSettings check{};                        // of these, the earlier build, the epsilon and the tolerance count
  std::function<void(const Sighting&)> tell{};  // gets a new sighting at once, and more cases of it within moments
};

// For one property. All that it is given must outlive it.
class Blamer {
 public:
  Blamer(const Property& property, Engine& engine, const Greeting& greeting, const BlameSettings& settings);
  Blamer(const Blamer&) = delete;
  Blamer& operator=(const Blamer&) = delete;
  ~Blamer() = default;

  // To be called with every case, failed or not.
  bool blames(const Evaluation& tried);

 private:
  Blame blame_of(const Evaluation& failed);
  void note(const Violation& violation, Blame blame);
  void try_earlier_build(const Scenario& scenario);
  void tell();

  const Property& property_;
  const BlameSettings& settings_;
  std::optional<EarlierBuild> earlier_;
  Confirmer confirmer_;
  std::int64_t cases_ = 0;
  std::set<std::pair<std::string, Blame>> met_;
  std::optional<std::string> standing_in_doubt_;  // a kind, while the earlier build has given no trace
  int probes_ = 0;
  std::vector<Sighting> untold_;
  Stopwatch since_telling_;
};

// One case that failed in this way.
Sighting sighting_of(std::string_view property, const Violation& violation, Blame blame);
Blame blame_for(Confirmation::Is confirmation);

}  // namespace tickcheck
