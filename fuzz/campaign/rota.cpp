#include "campaign/rota.hpp"

#include <algorithm>
#include <utility>

#include "campaign/inputs.hpp"

namespace tickcheck {
namespace {

// A worker lasts one turn, so this also bounds the memory that it gathers.
constexpr double longest_turn_s = 600;
// Every target has a turn early in a long campaign, where most is found. Later turns are longer, since each begins with
// a replay of the corpus.
constexpr double first_round_s = 300;
constexpr double briefest_search_s = 5;
constexpr double shortest_last_turn_s = 1;
constexpr double kept_when_stalled = 1.0 / 16;

}  // namespace

bool is_reader(const TargetListing& target) { return target.name.ends_with(reader_suffix); }

Rota::Rota(std::vector<TargetListing> targets, double campaign_s)
    : targets_(std::move(targets)),
      campaign_s_(campaign_s),
      stalled_(targets_.size()),
      served_(targets_.size()),
      paid_until_s_(targets_.size()) {}

double Rota::share_of(std::size_t target) const {
  double all = 0;
  double given_up = 0;
  for (std::size_t each = 0; each < targets_.size(); ++each) {
    all += targets_[each].share;
    given_up += stalled_[each] ? targets_[each].share * (1 - kept_when_stalled) : 0;
  }
  const double own = targets_[target].share * (stalled_[target] ? kept_when_stalled : 1);
  if (std::ranges::count(targets_, worlds_target, &TargetListing::name) == 0) return own / (all - given_up);
  return (own + (targets_[target].name == worlds_target ? given_up : 0)) / all;
}

bool Rota::has_served_all() const { return std::ranges::count(served_, false) == 0; }

Rota::Turn Rota::begin_turn(double seconds_left) {
  const std::size_t target = has_served_all() ? std::ranges::min_element(paid_until_s_) - paid_until_s_.begin()
                                              : std::find(served_.begin(), served_.end(), false) - served_.begin();
  const double share = share_of(target);
  const double round_s = std::max(first_round_s, paid_until_s_[target] / 2);
  const double seconds = std::min({campaign_s_ * share, std::max(round_s * share, briefest_search_s), longest_turn_s,
                                   std::max(seconds_left, shortest_last_turn_s)});
  served_[target] = true;
  paid_until_s_[target] += seconds / share;
  return {target, seconds, share};
}

// A reader that has stalled in its turn waits as one that had before it.
void Rota::end_turn(const Turn& turn, double seconds_taken) {
  const double share = stalled_[turn.target] ? share_of(turn.target) : turn.share;
  paid_until_s_[turn.target] += seconds_taken / share - turn.seconds / turn.share;
}

}  // namespace tickcheck
