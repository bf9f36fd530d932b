// One worker's search of a target. libFuzzer chooses the parent of each case and keeps the pool of them. This chooses
// how the next case is made, runs it, counts it, and saves it if it is new to the campaign.
#pragma once

#include <sys/time.h>

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "search/assignment.hpp"
#include "search/counters.hpp"
#include "search/replay_queue.hpp"

namespace tickcheck::fuzz {

// Its inputs are as Target::load gives them.
class Search final : private CounterGuide {
 public:
  explicit Search(const Assignment& assignment);

  // The case to run next. None leaves it to libFuzzer, which changes bytes.
  std::optional<std::string> next_case(std::string_view parent, Dice& dice, const Target::ChangeBytes& change);
  // True the less often, the slower the case is, so that slow ones get no more time than quick ones.
  bool is_worth_its_cost(std::string_view input, Dice& dice) const { return dice.unit() * target_.cost(input) < 1; }
  // Tells whether libFuzzer may take the case as a parent. Throws EngineUnusable.
  bool run(std::string_view input);
  bool has_urgent_entries() const { return queue_ && queue_->urgent() > 0; }
  bool has_found_anything() const { return !sent_causes_.empty(); }

 private:
  Allowance allowance() const override { return {case_seconds_, assignment_.case_timeout_s}; }
  void begin_stretched(std::string_view packed, bool may_time_out) override;
  void stop_clock() override;

  double longest_case_s() const;
  std::optional<std::string> next_of_corpus();
  std::optional<std::string> next_stretched(std::string_view parent, Dice& dice);
  std::optional<std::string> mutate(std::string_view parent, Dice& dice, const Target::ChangeBytes& change);
  void count(const Outcome& outcome, double seconds);
  // Tells whether the case is new, or is from the corpus.
  bool keep_if_new(std::string_view input, const Outcome& outcome);

  const Assignment& assignment_;
  Target& target_;
  WorkerStatus& status_;
  SearchHistory& history_;
  std::optional<Corpus> corpus_;
  std::optional<ReplayQueue> queue_;
  std::vector<std::string> stretched_parents_;
  std::vector<std::string> quick_parents_;  // a sample of those that libFuzzer has offered
  std::set<std::string> sent_causes_;
  bool knew_edges_;
  Dice dice_;
  bool knows_comparisons_ = false;  // of a case, and has not used them yet

  // Of the case that is about to run.
  std::string entry_;  // its name in the corpus, if it is from there
  bool is_stretched_ = false;
  double case_seconds_ = 0;

  std::optional<itimerval> stopped_timer_;
  Stopwatch since_last_case_;
  double replayed_s_ = 0;
  double searched_s_ = 0;
};

}  // namespace tickcheck::fuzz
