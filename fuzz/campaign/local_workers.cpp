// Workers on this machine. Each searches one target for a turn, of which the last part goes to the sanitized fuzzer.
#include <sys/wait.h>

#include <algorithm>
#include <cstring>
#include <deque>
#include <list>

#include "campaign/inputs.hpp"
#include "campaign/rota.hpp"
#include "campaign/search_history.hpp"
#include "campaign/workers.hpp"
#include "formats/scenario_json.hpp"
#include "support/dice.hpp"
#include "support/files.hpp"
#include "support/log_tail.hpp"

namespace tickcheck {
namespace {

// Of a turn. It is more than the least while new entries of the corpus wait for the sanitizers.
constexpr double least_sanitized_share = 0.1;
constexpr double most_sanitized_share = 0.25;
constexpr double seconds_to_sanitize_an_entry = 0.01;
constexpr double save_history_every_s = 30;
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

// A worker's part of a turn.
struct Slice {
  Slice(const Fuzzer& fuzzer, const WorkOrder& order, Rota::Turn its_turn, double seconds_before)
      : worker(fuzzer, order), turn(its_turn), before_s(seconds_before) {}

  bool is_guest() const { return worker.order().is_guest; }
  double turn_taken_s() { return before_s + worker.process().seconds(); }

  Worker worker;
  Rota::Turn turn;
  double before_s;  // of the turn, that the worker before it took
  FuzzCounts seen;
  std::vector<FuzzCounts> seen_parts;
};

class LocalWorkers final : public Workers {
 public:
  explicit LocalWorkers(const CampaignState& state)
      : state_(state), dice_(state.settings.seed), rota_(state.targets, state.settings.seconds) {
    for (std::size_t target = 0; target < state.targets.size(); ++target) {
      histories_.emplace_back()->load(corpus_of(target).folder(), build_stamp(keeper_of(target)));
      rota_.set_stalled(target, histories_.back()->has_stalled());
    }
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
      hand_over(*slice);
      slice = slices_.erase(slice);
    }
    // Each target gets a turn, however short the campaign.
    while (std::ssize(slices_) < state_.settings.jobs && (seconds_left > 0 || !rota_.has_served_all()))
      start_slice(rota_.begin_turn(seconds_left), 0);
    if (since_saving_.seconds() < save_history_every_s) return;
    since_saving_ = {};
    for (const Slice& slice : slices_) note_history(slice.turn.target);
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
  Corpus corpus_of(std::size_t target) const { return state_.corpus(state_.targets[target].name); }

  // The fuzzer that adds to a target's corpus. A reader is there to be sanitized.
  const std::string& keeper_of(std::size_t target) const {
    return is_reader(state_.targets[target]) && !state_.sanitized.empty() ? state_.sanitized
                                                                          : state_.settings.fuzzer.path;
  }

  bool has_guest(std::size_t target) const {
    return !state_.sanitized.empty() && state_.sanitized != keeper_of(target);
  }

  // The guest numbers its edges in another way, and so shares no history.
  void start_slice(const Rota::Turn& turn, double seconds_before) {
    const bool is_guest = seconds_before > 0;
    Fuzzer fuzzer = state_.settings.fuzzer;
    fuzzer.path = is_guest ? state_.sanitized : keeper_of(turn.target);
    const WorkOrder order{.target = state_.targets[turn.target].name,
                          .corpus = corpus_of(turn.target).folder(),
                          .grow_from = grow_from_,
                          .seed = dice_.bits(),
                          .history = is_guest ? -1 : histories_[turn.target].descriptor(),
                          .is_guest = is_guest};
    slices_.emplace_back(fuzzer, order, turn, seconds_before);
  }

  void hand_over(Slice& slice) {
    if (slice.is_guest() || !has_guest(slice.turn.target)) return rota_.end_turn(slice.turn, slice.turn_taken_s());
    start_slice(slice.turn, slice.turn_taken_s());
  }

  bool has_had_its_time(Slice& slice, double seconds_left) {
    const std::size_t target = slice.turn.target;
    const double seconds = slice.worker.process().seconds();
    const auto waiting = static_cast<double>(slice.worker.status().unsanitized);
    if (seconds_left <= 0) return true;
    if (slice.is_guest()) {
      const double share = waiting > 0 ? most_sanitized_share : least_sanitized_share;
      return seconds >= slice.before_s * share / (1 - share);
    }
    if (histories_[target]->has_stalled() && !rota_.is_stalled(target)) {
      rota_.set_stalled(target, true);
      if (rota_.is_stalled(target)) return slice.worker.status().asked_to_stop = true;
    }
    const double guest_share = std::clamp(waiting * seconds_to_sanitize_an_entry / slice.turn.seconds,
                                          least_sanitized_share, most_sanitized_share);
    return seconds >= slice.turn.seconds * (has_guest(target) ? 1 - guest_share : 1);
  }

  // A worker stops between two cases, so a hang or a crash that has begun is seen to its end.
  bool watch(Slice& slice, double seconds_left) {
    FuzzProcess& process = slice.worker.process();
    const bool running = process.is_running();
    count(slice);
    if (!has_had_its_time(slice, seconds_left)) return running;
    if (is_warm(slice) || process.seconds() > time_to_warm_up_s) slice.worker.status().asked_to_stop = true;
    return running &&
           process.seconds() < slice.turn.seconds + time_to_warm_up_s + state_.settings.fuzzer.longest_case_s();
  }

  // Whether it has run, and its target, or each of that target's properties, has been searched and exercised.
  bool is_warm(const Slice& slice) const {
    const auto searched = [](const FuzzCounts& counts) {
      return counts.exercised > 0 && counts.cases > counts.replayed;
    };
    if (slice.is_guest()) return slice.seen.cases > 0;
    return state_.targets[slice.turn.target].name == worlds_target
               ? std::ranges::all_of(state_.result.properties, searched)
               : searched(state_.result.targets[slice.turn.target]);
  }

  void count(Slice& slice) {
    const WorkerStatus& status = slice.worker.status();
    FuzzCounts& target = state_.result.targets[slice.turn.target];
    const std::int64_t cases_before = target.cases;
    add_growth(target, slice.seen, status.all);
    if (slice.is_guest() || keeper_of(slice.turn.target) == state_.sanitized)
      target.depth.sanitized += target.cases - cases_before;
    target.depth.extent.take_most(status.extent);
    if (target.edges == 0) target.edges = histories_[slice.turn.target]->edges_reached();
    if (status.corpus_error != 0) state_.complain_of_corpus(std::strerror(status.corpus_error));
    for (FuzzFinding& found : slice.worker.process().take_findings()) state_.triage.add(std::move(found));
    state_.triage.note(slice.worker.process().take_sightings());
    if (target.name != worlds_target) return;
    slice.seen_parts.resize(std::min(state_.result.properties.size(), WorkerStatus::most_parts));
    for (std::size_t part = 0; part < slice.seen_parts.size(); ++part) {
      add_growth(state_.result.properties[part], slice.seen_parts[part], status.parts[part]);
    }
  }

  void note_history(std::size_t target) {
    const SearchHistory& history = *histories_[target];
    FuzzCounts& counts = state_.result.targets[target];
    counts.edges = history.edges_reached();
    counts.depth.searched_s = history.searched_s;
    counts.depth.quiet_s = history.quiet_s;
    try {
      history.save(corpus_of(target).folder(), build_stamp(keeper_of(target)));
    } catch (const InputError& error) {
      state_.complain_of_corpus(error.what());
    }
  }

  // Tells whether a case was the end of it.
  bool gather(Slice& slice) {
    const std::size_t index = slice.turn.target;
    std::optional<FuzzFinding> crash = slice.worker.crash();
    const bool overstretched = slice.worker.was_overstretched();
    count(slice);
    note_history(index);
    rota_.set_stalled(index, histories_[index]->has_stalled());
    FuzzCounts& target = state_.result.targets[index];
    const Corpus corpus = corpus_of(index);
    if (crash || overstretched) corpus.remove(slice.worker.status().entry.get());
    corpus.trim();
    if (!state_.sanitized.empty()) target.depth.unsanitized = static_cast<std::int64_t>(corpus.unsanitized());
    if (overstretched) histories_[index]->stretch_credit_s -= state_.settings.fuzzer.timeout_s;
    if (!crash) return overstretched;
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
  Rota rota_;
  std::string grow_from_;                              // as a file for the workers
  std::deque<SharedMemory<SearchHistory>> histories_;  // by target
  Stopwatch since_saving_;
  std::list<Slice> slices_;
  int bad_endings_ = 0;  // in a row
};

}  // namespace

std::unique_ptr<Workers> make_local_workers(const CampaignState& state) {
  return std::make_unique<LocalWorkers>(state);
}

}  // namespace tickcheck
