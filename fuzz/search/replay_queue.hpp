// The entries of a corpus that a worker has yet to run. It runs them between its own cases, so that a large corpus or a
// slow engine cannot keep it from searching.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "campaign/corpus.hpp"
#include "support/dice.hpp"
#include "support/stopwatch.hpp"

namespace tickcheck::fuzz {

class ReplayQueue {
 public:
  // With `sanitizes`, the entries that wait for the sanitizers come first, and all at once.
  ReplayQueue(Corpus corpus, bool sanitizes, std::uint64_t seed);

  // The name of the next entry, if replaying has had no more time than searching.
  std::optional<std::string> take_due(double replayed_s, double searched_s);
  // For an entry that this worker has made.
  void pass_over(const std::string& name) { met_.insert(name); }

  bool is_empty() const { return first_.empty() && rest_.empty(); }
  // How many of its entries come first.
  std::size_t urgent() const { return first_.size(); }

 private:
  // Finds what other workers have added, too.
  void look_again();

  Corpus corpus_;
  bool sanitizes_;
  Dice dice_;
  std::set<std::string> met_;
  std::vector<std::string> first_;
  std::vector<std::string> rest_;
  Stopwatch since_looking_;
};

}  // namespace tickcheck::fuzz
