#include "search/replay_queue.hpp"

#include <algorithm>
#include <utility>

namespace tickcheck::fuzz {
namespace {

constexpr double look_again_s = 30;

}  // namespace

ReplayQueue::ReplayQueue(Corpus corpus, bool sanitizes, std::uint64_t seed)
    : corpus_(std::move(corpus)), sanitizes_(sanitizes), dice_(seed) {
  look_again();
}

// In random order, so that workers which get through only a part do not all take the same one.
void ReplayQueue::look_again() {
  since_looking_ = {};
  for (std::string& name : corpus_.names()) {
    if (met_.insert(name).second) (sanitizes_ && is_unsanitized(name) ? first_ : rest_).push_back(std::move(name));
  }
  dice_.shuffle(rest_);
  // A stretched entry takes as long as a thousand others.
  std::ranges::stable_partition(first_, is_slow_entry);
}

std::optional<std::string> ReplayQueue::take_due(double replayed_s, double searched_s) {
  if (since_looking_.seconds() > look_again_s) look_again();
  std::vector<std::string>& names = first_.empty() ? rest_ : first_;
  if (names.empty() || (first_.empty() && replayed_s > searched_s)) return std::nullopt;
  std::string name = std::move(names.back());
  names.pop_back();
  return name;
}

}  // namespace tickcheck::fuzz
