#include <algorithm>

#include "campaign/corpus.hpp"
#include "campaign/inputs.hpp"
#include "driver/tasks.hpp"
#include "search/counters.hpp"

namespace tickcheck::fuzz {
namespace {

struct Candidate {
  std::string input;
  std::vector<std::size_t> reached;
};

// Edges, and after them one more for each property that was exercised. None for an input that fails.
std::vector<std::size_t> reach_of(Target& target, const std::string& input) {
  CounterGuide guide;
  guide.forget_coverage();
  const Outcome outcome = target.attempt(input, guide);
  if (outcome.finding || outcome.status == CaseStatus::Unusable) return {};
  const std::span<const std::uint8_t> counters = edge_counters();
  std::vector<std::size_t> reached;
  for (std::size_t edge = 0; edge < counters.size(); ++edge) {
    if (counters[edge] != 0) reached.push_back(edge);
  }
  if (outcome.status == CaseStatus::Exercised) reached.push_back(counters.size() + outcome.part);
  return reached;
}

double worth_of(const Candidate& candidate) {
  return static_cast<double>(candidate.reached.size()) / static_cast<double>(candidate.input.size() + 100);
}

}  // namespace

// Again and again, takes the input that adds the most for its length.
std::string pack_seeds(const Assignment& assignment) {
  std::vector<std::string> inputs =
      assignment.corpus.empty() ? std::vector<std::string>{} : Corpus(assignment.corpus).inputs();
  for (std::string& input : assignment.starting_inputs()) inputs.push_back(std::move(input));
  std::vector<Candidate> candidates;
  candidates.reserve(inputs.size());
  for (const std::string& input : inputs) candidates.push_back({input, reach_of(assignment.target, input)});
  std::vector<bool> covered(edge_counters().size() + WorkerStatus::most_parts);
  std::vector<std::string> kept;
  while (std::erase_if(candidates, [](const Candidate& each) { return each.reached.empty(); }), !candidates.empty()) {
    const Candidate& best = *std::ranges::max_element(candidates, {}, worth_of);
    kept.push_back(best.input);
    for (const std::size_t edge : best.reached) covered[edge] = true;
    for (Candidate& each : candidates) std::erase_if(each.reached, [&](std::size_t edge) { return covered[edge]; });
  }
  std::ranges::sort(kept);
  return format_seeds(kept);
}

}  // namespace tickcheck::fuzz
