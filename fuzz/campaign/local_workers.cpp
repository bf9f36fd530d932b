// Workers on this machine. Each searches one target for a slice of time, which also bounds the memory that it gathers.
#include <sys/wait.h>

#include <algorithm>
#include <list>
#include <numeric>

#include "campaign/inputs.hpp"
#include "campaign/workers.hpp"
#include "formats/scenario_json.hpp"
#include "support/dice.hpp"
#include "support/files.hpp"
#include "support/log_tail.hpp"

namespace tickcheck {
namespace {

constexpr double longest_slice_s = 600;
constexpr double time_to_warm_up_s = 10;
constexpr int most_bad_endings = 3;

// Adds to `total` what the counts have grown by since they were last `seen`.
void add_growth(FuzzCounts& total, FuzzCounts& seen, const WorkerStatus::Counts& counts) {
  const FuzzCounts now{.cases = counts.cases,
                       .exercised = counts.exercised,
                       .failed = counts.failed,
                       .seconds = counts.seconds,
                       .replayed = counts.replayed};
  total.add({.cases = now.cases - seen.cases,
             .exercised = now.exercised - seen.exercised,
             .failed = now.failed - seen.failed,
             .seconds = now.seconds - seen.seconds,
             .replayed = now.replayed - seen.replayed});
  seen = now;
}

struct Slice {
  Slice(const Fuzzer& fuzzer, const WorkOrder& order, std::size_t index, double seconds)
      : worker(fuzzer, order), target(index), length_s(seconds) {}

  Worker worker;
  std::size_t target;
  double length_s;
  FuzzCounts seen;
  std::vector<FuzzCounts> seen_parts;
};

class LocalWorkers final : public Workers {
 public:
  explicit LocalWorkers(const CampaignState& state)
      : state_(state), dice_(state.settings.seed), booked_s_(state.targets.size()) {
    if (!state.settings.grow_from) return;
    grow_from_ = state.corpus(std::string(worlds_target)).folder().parent_path() / "grown-from.json";
    write_file(grow_from_, format_scenario(*state.settings.grow_from));
  }

  void update(double seconds_left) override {
    for (auto slice = slices_.begin(); slice != slices_.end();) {
      if (watch(*slice, seconds_left)) {
        ++slice;
        continue;
      }
      judge_ending(*slice, gather(*slice));
      slice = slices_.erase(slice);
    }
    while (std::ssize(slices_) < state_.settings.jobs && start_slice(seconds_left)) {
    }
  }

  std::vector<Conversation*> processes() override {
    std::vector<Conversation*> all;
    for (Slice& slice : slices_) all.push_back(&slice.worker.process());
    return all;
  }

  void stop() override {
    for (Slice& slice : slices_) gather(slice);
    slices_.clear();
  }

 private:
  // Starts a worker on the target that is furthest behind its share of the time. Each target gets at least one slice,
  // however short the campaign.
  bool start_slice(double seconds_left) {
    std::size_t next = 0;
    const auto progress = [&](std::size_t target) { return booked_s_[target] / state_.targets[target].share; };
    for (std::size_t target = 1; target < booked_s_.size(); ++target)
      next = progress(target) < progress(next) ? target : next;
    if (seconds_left <= 0 && booked_s_[next] > 0) return false;
    const int shares = std::transform_reduce(state_.targets.begin(), state_.targets.end(), 0, std::plus(),
                                             [](const auto& each) { return each.share; });
    const double length_s = std::min(state_.settings.seconds * state_.targets[next].share / shares, longest_slice_s);
    const std::string& name = state_.targets[next].name;
    slices_.emplace_back(
        state_.settings.fuzzer,
        WorkOrder{
            .target = name, .corpus = state_.corpus(name).folder(), .grow_from = grow_from_, .seed = dice_.bits()},
        next, length_s);
    booked_s_[next] += length_s;
    return true;
  }

  // A worker stops between two cases, so a hang or a crash that has begun is seen to its end.
  bool watch(Slice& slice, double seconds_left) {
    FuzzProcess& process = slice.worker.process();
    const bool running = process.is_running();
    count(slice);
    if (process.seconds() < slice.length_s && seconds_left > 0) return running;
    if (is_warm(slice) || process.seconds() > time_to_warm_up_s) slice.worker.status().asked_to_stop = true;
    return running && process.seconds() < slice.length_s + time_to_warm_up_s + state_.settings.fuzzer.longest_case_s();
  }

  // Whether its target, or each of that target's properties, has been exercised and has had a new case.
  bool is_warm(const Slice& slice) const {
    const auto exercised = [](const FuzzCounts& counts) {
      return counts.exercised > 0 && counts.cases > counts.replayed;
    };
    return state_.targets[slice.target].name == worlds_target ? std::ranges::all_of(state_.result.properties, exercised)
                                                              : exercised(state_.result.targets[slice.target]);
  }

  void count(Slice& slice) {
    const WorkerStatus& status = slice.worker.status();
    FuzzCounts& target = state_.result.targets[slice.target];
    add_growth(target, slice.seen, status.all);
    target.edges = std::max(target.edges, slice.worker.edges());
    for (FuzzFinding& found : slice.worker.process().take_findings()) state_.triage.add(std::move(found));
    state_.triage.note(slice.worker.process().take_sightings());
    if (target.name != worlds_target) return;
    slice.seen_parts.resize(std::min(state_.result.properties.size(), WorkerStatus::most_parts));
    for (std::size_t part = 0; part < slice.seen_parts.size(); ++part) {
      add_growth(state_.result.properties[part], slice.seen_parts[part], status.parts[part]);
    }
  }

  // Tells whether it crashed.
  bool gather(Slice& slice) {
    std::optional<FuzzFinding> crash = slice.worker.crash();
    count(slice);
    const double seconds = slice.worker.process().seconds();
    booked_s_[slice.target] += seconds - slice.length_s;
    FuzzCounts& target = state_.result.targets[slice.target];
    const Corpus corpus = state_.corpus(target.name);
    corpus.trim();
    if (!crash) return false;
    corpus.remove(crash->input);
    target.add({.cases = 1, .exercised = 1, .failed = 1});
    state_.triage.add(std::move(*crash));
    return true;
  }

  // A worker that the system killed is replaced. An engine that breaks the protocol ends the campaign.
  void judge_ending(Slice& slice, bool crashed) {
    FuzzProcess& process = slice.worker.process();
    bad_endings_ = crashed || process.end().is_clean() ? 0 : bad_endings_ + 1;
    if (bad_endings_ == 0) return;
    const std::string what = "a worker ended with " + process.end().describe();
    const int status = process.end().wait_status;
    const bool gave_out = WIFEXITED(status) && WEXITSTATUS(status) == static_cast<int>(ExitStatus::NoConclusion);
    if (gave_out || bad_endings_ >= std::max(most_bad_endings, state_.settings.jobs + 1))
      throw EngineUnusable(with_log(what, process.log().last_lines()));
    state_.say("warning: " + what);
  }

  const CampaignState& state_;
  Dice dice_;
  std::string grow_from_;         // as a file for the workers
  std::vector<double> booked_s_;  // by target: the time that it has had, and that its running slices will take
  std::list<Slice> slices_;
  int bad_endings_ = 0;  // in a row
};

}  // namespace

std::unique_ptr<Workers> make_local_workers(const CampaignState& state) {
  return std::make_unique<LocalWorkers>(state);
}

}  // namespace tickcheck
