#include "search/search.hpp"

#include <algorithm>
#include <cmath>
#include <system_error>
#include <utility>

#include "campaign/fuzz_process.hpp"

namespace tickcheck::fuzz {
namespace {

// Small cases find most faults, and sooner, so they have the first second and most of the rest.
constexpr double first_stretch_after_s = 1;
constexpr double stretched_share = 0.3;
constexpr double shortest_stretched_s = 0.02;
constexpr double searching_for_a_second_of_case = 30;
constexpr double number_mutation_share = 0.05;
// Of the worlds that are not new to the campaign. libFuzzer reads all counters again for each that it is offered, and
// keeps one that does the same as a parent in fewer bytes.
constexpr double offered_share = 0.25;
constexpr std::size_t most_quick_parents = 512;
// With no history of this build, all looks new until the corpus has been replayed.
constexpr double longest_wait_for_replay_s = 2;

}  // namespace

Search::Search(const Assignment& assignment)
    : assignment_(assignment),
      target_(assignment.target),
      status_(assignment.status),
      history_(assignment.history),
      knew_edges_(history_.edges_reached() > 0),
      dice_(assignment.seed) {
  if (assignment.corpus.empty()) return;
  corpus_.emplace(assignment.corpus);
  try {
    // Only once: an input that ends the worker is removed, and would otherwise be the first case of every new one.
    if (corpus_->size() == 0 && history_.searched_s == 0) {
      for (const std::string& input : assignment.starting_inputs()) corpus_->add(input);
    }
  } catch (const std::system_error& error) {
    status_.corpus_error = error.code().value();
  }
  queue_.emplace(*corpus_, is_sanitized(), assignment.seed);
  status_.unsanitized = static_cast<std::int64_t>(corpus_->unsanitized());
}

// It grows with the time that the target has had, in this run and those before it.
double Search::longest_case_s() const {
  return std::min(assignment_.case_timeout_s / 3,
                  std::max(shortest_stretched_s, history_.searched_s / searching_for_a_second_of_case));
}

std::optional<std::string> Search::next_case(std::string_view parent, Dice& dice, const Target::ChangeBytes& change) {
  entry_.clear();
  is_stretched_ = false;
  if (std::optional<std::string> input = next_of_corpus()) return input;
  if (std::optional<std::string> input = next_stretched(parent, dice)) return input;
  if (!target_.packs_worlds()) return mutate(parent, dice, change);
  // What reaches the most code is large and slow, and libFuzzer offers it as often as anything else.
  if (target_.cost(parent) <= 1) {
    (quick_parents_.size() < most_quick_parents ? quick_parents_.emplace_back() : dice.among(quick_parents_)) = parent;
  }
  std::optional<std::string> child = mutate(parent, dice, change);
  for (int tries = 0; tries < 4 && child && !quick_parents_.empty() && !is_worth_its_cost(*child, dice); ++tries)
    child = mutate(dice.among(quick_parents_), dice, change);
  return child;
}

std::optional<std::string> Search::mutate(std::string_view parent, Dice& dice, const Target::ChangeBytes& change) {
  if (std::exchange(knows_comparisons_, false)) {
    if (std::optional<std::string> input = target_.mutate_number(parent, dice, change)) return input;
  }
  return target_.mutate(parent, dice);
}

// A stretched entry is too slow to run for nothing. It serves as a parent.
std::optional<std::string> Search::next_of_corpus() {
  while (std::optional<std::string> name = queue_ ? queue_->take_due(replayed_s_, searched_s_) : std::nullopt) {
    std::string input = target_.load(corpus_->read(*name));
    const bool is_awaited = is_sanitized() && is_unsanitized(*name);
    if (is_awaited) status_.unsanitized = static_cast<std::int64_t>(queue_->urgent());
    if (input.empty() || input.size() > target_.most_bytes()) {
      if (is_awaited) corpus_->remove(*name);
      continue;
    }
    const bool is_stretched = target_.is_stretched(input);
    if (is_stretched) stretched_parents_.push_back(input);
    if (is_stretched && !is_awaited) continue;
    entry_ = std::move(*name);
    is_stretched_ = is_stretched;
    case_seconds_ = assignment_.case_timeout_s / 3;
    return input;
  }
  return std::nullopt;
}

// Short cases come more often than long ones, and the long ones get more of the time.
std::optional<std::string> Search::next_stretched(std::string_view parent, Dice& dice) {
  if (history_.searched_s < first_stretch_after_s || history_.stretch_credit_s <= 0) return std::nullopt;
  const bool builds_on_another = !stretched_parents_.empty() && dice.chance(0.2);
  std::optional<std::string> input = target_.stretch(builds_on_another ? dice.among(stretched_parents_) : parent, dice);
  if (!input || input->size() > target_.most_bytes()) return std::nullopt;
  is_stretched_ = true;
  case_seconds_ = dice.scale(shortest_stretched_s, longest_case_s());
  return input;
}

void Search::begin_stretched(std::string_view packed, bool may_time_out) {
  status_.set_input(packed, true);
  status_.may_time_out = may_time_out;
  status_.may_fill_memory = true;
}

// libFuzzer's timer is the only one.
void Search::stop_clock() {
  const itimerval none{};
  if (!stopped_timer_) ::setitimer(ITIMER_REAL, &none, &stopped_timer_.emplace());
}

bool Search::run(std::string_view input) {
  if (const std::optional<itimerval> timer = std::exchange(stopped_timer_, {}))
    ::setitimer(ITIMER_REAL, &*timer, nullptr);
  status_.set_input(input, target_.packs_worlds());
  status_.entry.set(entry_);
  status_.may_time_out = status_.may_fill_memory = is_stretched_;
  status_.in_case = true;
  // libFuzzer remembers the comparisons of the last case only, so a world's are traced just before they are used.
  traces_comparisons = !target_.packs_worlds() || (!is_stretched_ && dice_.chance(number_mutation_share));
  knows_comparisons_ |= traces_comparisons;
  Outcome outcome;
  try {
    outcome = target_.attempt_loaded(input, *this);
  } catch (const EngineUnusable&) {
    status_.in_case = false;
    throw;
  }
  status_.in_case = false;
  count(outcome, std::exchange(since_last_case_, {}).seconds());
  if (outcome.finding) {
    if (outcome.stored.empty() && outcome.finding->scenarios.empty()) outcome.stored = target_.store(input);
    const std::optional<FuzzFinding> found = assignment_.finding_of(outcome.stored, outcome);
    if (sent_causes_.insert(cause_of(*found)).second) send_finding(*found);
  }
  const bool held = !outcome.finding && outcome.status != CaseStatus::Unusable;
  const bool is_news = held && keep_if_new(input, outcome);
  if (is_sanitized() && is_unsanitized(entry_)) queue_->pass_over(corpus_->mark_sanitized(entry_));
  entry_.clear();
  return !std::exchange(is_stretched_, false) && held &&
         (is_news || !target_.packs_worlds() || dice_.chance(offered_share));
}

void Search::count(const Outcome& outcome, double seconds) {
  (entry_.empty() ? searched_s_ : replayed_s_) += seconds;
  status_.all.seconds += seconds;
  if (entry_.empty()) {
    history_.searched_s += seconds;
    history_.quiet_s += seconds;
    history_.stretch_credit_s += (stretched_share - (is_stretched_ ? 1 : 0)) * seconds;
  }
  if (outcome.status == CaseStatus::Unusable) return;
  WorkerStatus::Counts& part = status_.parts[outcome.part % WorkerStatus::most_parts];
  part.seconds += seconds;
  for (WorkerStatus::Counts* counts : {&status_.all, &part}) {
    ++counts->cases;
    counts->exercised += outcome.status == CaseStatus::Exercised ? 1 : 0;
    counts->replayed += entry_.empty() ? 0 : 1;
    counts->failed += outcome.finding ? 1 : 0;
  }
  if (outcome.status == CaseStatus::Exercised) status_.extent.take_most(outcome.extent);
}

// In a stretched case the counters wrap many times, so only whether an edge was reached means anything.
bool Search::keep_if_new(std::string_view input, const Outcome& outcome) {
  const bool weighs_counts = !is_stretched_;
  if (!entry_.empty()) {
    add_to_history(history_, weighs_counts);
    return true;
  }
  const bool waits_for_replay =
      !knew_edges_ && queue_ && !queue_->is_empty() && searched_s_ < longest_wait_for_replay_s;
  if (waits_for_replay || !is_new_to(history_, weighs_counts)) return false;
  const std::string stored = is_stretched_ ? outcome.stored : target_.store(input);
  if (is_stretched_) stretched_parents_.push_back(target_.load(stored));
  history_.quiet_s = 0;
  if (corpus_ && assignment_.adds_to_corpus) {
    try {
      queue_->pass_over(corpus_->add(stored, {.is_sanitized = is_sanitized(), .is_slow = is_stretched_}));
      status_.unsanitized += is_sanitized() ? 0 : 1;
    } catch (const std::system_error& error) {
      status_.corpus_error = error.code().value();
      return true;  // and it stays new, until there is room for it
    }
  }
  add_to_history(history_, weighs_counts);
  return true;
}

}  // namespace tickcheck::fuzz
