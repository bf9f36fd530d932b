// Workers on this machine. Each searches one target for a slice of time, which also bounds the memory that it gathers.
#include <sys/wait.h>

#include <algorithm>
#include <list>
#include <numeric>

#include "campaign/crew.hpp"
#include "campaign/inputs.hpp"
#include "formats/scenario_json.hpp"
#include "generate/dice.hpp"
#include "support/files.hpp"
#include "support/log_tail.hpp"

namespace tickcheck {
namespace {

constexpr double longest_slice_s = 600;
constexpr double time_to_warm_up_s = 10;
constexpr int most_mishaps = 3;

// Adds what the counts have grown by.
void add_growth(Effort& total, Effort& seen, const Tally::Counts& counts) {
  const Effort now{
      .cases = counts.cases, .exercised = counts.exercised, .failed = counts.failed, .seconds = counts.seconds};
  total.add({.cases = now.cases - seen.cases,
             .exercised = now.exercised - seen.exercised,
             .failed = now.failed - seen.failed,
             .seconds = now.seconds - seen.seconds});
  seen = now;
}

struct Slice {
  Slice(const Fuzzer& fuzzer, const WorkOrder& order, std::size_t index, double seconds)
      : worker(fuzzer, order), target(index), length_s(seconds) {}

  Worker worker;
  std::size_t target;
  double length_s;
  Effort seen;
  std::vector<Effort> seen_parts;
};

class LocalCrew final : public Crew {
 public:
  explicit LocalCrew(const Worksite& site) : site_(site), dice_(site.settings.seed), booked_s_(site.targets.size()) {
    if (!site.settings.grow_from) return;
    grow_from_ = site.corpus(std::string(worlds_target)).folder().parent_path() / "grown-from.json";
    write_file(grow_from_, format_scenario(*site.settings.grow_from));
  }

  void tend(double seconds_left) override {
    for (auto slice = slices_.begin(); slice != slices_.end();) {
      if (watch(*slice, seconds_left)) {
        ++slice;
        continue;
      }
      judge_ending(*slice, gather(*slice));
      slice = slices_.erase(slice);
    }
    while (std::ssize(slices_) < site_.settings.jobs && start_slice(seconds_left)) {
    }
  }

  std::vector<Job*> jobs() override {
    std::vector<Job*> all;
    for (Slice& slice : slices_) all.push_back(&slice.worker.job());
    return all;
  }

  void stop() override {
    for (Slice& slice : slices_) gather(slice);
    slices_.clear();
  }

 private:
  // The target that is furthest behind its share. Each gets one turn, however short the campaign.
  bool start_slice(double seconds_left) {
    std::size_t next = 0;
    const auto progress = [&](std::size_t target) { return booked_s_[target] / site_.targets[target].share; };
    for (std::size_t target = 1; target < booked_s_.size(); ++target)
      next = progress(target) < progress(next) ? target : next;
    if (seconds_left <= 0 && booked_s_[next] > 0) return false;
    const int shares = std::transform_reduce(site_.targets.begin(), site_.targets.end(), 0, std::plus(),
                                             [](const auto& each) { return each.share; });
    const double length_s = std::min(site_.settings.seconds * site_.targets[next].share / shares, longest_slice_s);
    const std::string& name = site_.targets[next].name;
    slices_.emplace_back(
        site_.settings.fuzzer,
        WorkOrder{.target = name, .corpus = site_.corpus(name).folder(), .grow_from = grow_from_, .seed = dice_.bits()},
        next, length_s);
    booked_s_[next] += length_s;
    return true;
  }

  // A worker stops between two cases, so a hang or a crash that has begun is seen to its end.
  bool watch(Slice& slice, double seconds_left) {
    Job& job = slice.worker.job();
    const bool running = job.is_running();
    count(slice);
    if (job.seconds() < slice.length_s && seconds_left > 0) return running;
    if (is_warm(slice) || job.seconds() > time_to_warm_up_s) slice.worker.tally().asked_to_stop = true;
    return running && job.seconds() < slice.length_s + time_to_warm_up_s + site_.settings.fuzzer.patience_s();
  }

  bool is_warm(const Slice& slice) const {
    const auto exercised = [](const Effort& effort) { return effort.exercised > 0; };
    return site_.targets[slice.target].name == worlds_target ? std::ranges::all_of(site_.result.properties, exercised)
                                                             : exercised(site_.result.targets[slice.target]);
  }

  void count(Slice& slice) {
    const Tally& tally = slice.worker.tally();
    Effort& target = site_.result.targets[slice.target];
    add_growth(target, slice.seen, tally.all);
    target.edges = std::max(target.edges, slice.worker.edges());
    for (FuzzFinding& found : slice.worker.job().take_findings()) site_.ledger.add(std::move(found));
    if (target.name != worlds_target) return;
    slice.seen_parts.resize(std::min(site_.result.properties.size(), Tally::most_parts));
    for (std::size_t part = 0; part < slice.seen_parts.size(); ++part) {
      add_growth(site_.result.properties[part], slice.seen_parts[part], tally.parts[part]);
    }
  }

  // Tells whether it crashed.
  bool gather(Slice& slice) {
    std::optional<FuzzFinding> crash = slice.worker.crash();
    count(slice);
    const double seconds = slice.worker.job().seconds();
    booked_s_[slice.target] += seconds - slice.length_s;
    Effort& target = site_.result.targets[slice.target];
    const Corpus corpus = site_.corpus(target.name);
    corpus.trim();
    if (!crash) return false;
    corpus.remove(crash->input);
    target.add({.cases = 1, .exercised = 1, .failed = 1});
    site_.ledger.add(std::move(*crash));
    return true;
  }

  // One that the system killed is started again. An engine that breaks the protocol ends the campaign.
  void judge_ending(Slice& slice, bool crashed) {
    Job& job = slice.worker.job();
    mishaps_ = crashed || job.end().is_clean() ? 0 : mishaps_ + 1;
    if (mishaps_ == 0) return;
    const std::string what = "a worker ended with " + job.end().describe();
    const int status = job.end().wait_status;
    const bool gave_out = WIFEXITED(status) && WEXITSTATUS(status) == static_cast<int>(ExitStatus::NoConclusion);
    if (gave_out || mishaps_ >= std::max(most_mishaps, site_.settings.jobs + 1))
      throw EngineUnusable(with_log(what, job.last_words()));
    site_.say("warning: " + what);
  }

  const Worksite& site_;
  Dice dice_;
  std::string grow_from_;         // as a file for the workers
  std::vector<double> booked_s_;  // by target: the time that it has had, and that its running slices will take
  std::list<Slice> slices_;
  int mishaps_ = 0;  // in a row
};

}  // namespace

std::unique_ptr<Crew> make_local_crew(const Worksite& site) { return std::make_unique<LocalCrew>(site); }

}  // namespace tickcheck
