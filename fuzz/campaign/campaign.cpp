#include "campaign/campaign.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ostream>

#include "campaign/inputs.hpp"
#include "campaign/workers.hpp"
#include "report/progress.hpp"
#include "support/escape.hpp"
#include "support/long_run.hpp"
#include "support/suggest.hpp"

namespace tickcheck {
namespace {

constexpr double canary_timeout_s = 60;
constexpr double last_shrinking_s = 30;
constexpr double hurried_shrinking_s = 1;
constexpr double log_line_every_s = 60;

// The targets that test the reference and the readers say nothing about another engine, or against an earlier build.
std::vector<TargetListing> choose_targets(std::vector<TargetListing> targets, const CampaignSettings& settings) {
  std::vector<std::string_view> names(targets.size());
  std::ranges::transform(targets, names.begin(), &TargetListing::name);
  for (const std::string& name : settings.targets) {
    if (std::ranges::count(names, name) == 0) throw InputError("--target: " + unknown_name("target", name, names));
  }
  const bool all = settings.greeting.name == "reference" && !settings.external && !settings.make_earlier_build;
  std::erase_if(targets, [&](const TargetListing& target) {
    if (target.name == worlds_target && settings.properties.empty()) return true;
    return settings.targets.empty() ? !all && target.name != worlds_target : !settings.targets.contains(target.name);
  });
  if (targets.empty()) throw EngineUnusable("the engine can be judged by none of the chosen properties");
  return targets;
}

std::string clock_text(double seconds) {
  const auto whole = static_cast<std::int64_t>(std::max(seconds, 0.0));
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

class Campaign {
 public:
  explicit Campaign(const CampaignSettings& settings)
      : settings_(settings),
        line_(*settings.progress, settings.terminal_columns),
        result_{.engine = settings.greeting.name,
                .options = settings.options,
                .seed = settings.seed,
                .jobs = settings.jobs},
        triage_(settings, [this](const std::string& text) { say(text); }),
        state_{settings, {}, result_, triage_, [this](const std::string& text) { say(text); }} {}

  CampaignResult run() && {
    prepare();
    try {
      result_.canary_found = finds(world_canary, settings_.fuzzer.path) &&
                             (state_.sanitized.empty() || finds(memory_canary, state_.sanitized));
      if (result_.canary_found) search();
      if (!result_.canary_found)
        result_.problem =
            StopSignals::have_come() ? "stopped before the search began" : "the fuzzer did not find a planted fault";
    } catch (const std::runtime_error& error) {
      result_.problem = error.what();
    }
    finish();
    return std::move(result_);
  }

 private:
  void say(const std::string& text) {
    line_.clear();
    *settings_.progress << "tickcheck: " << printable_lines(text) << '\n' << std::flush;
  }

  void prepare() {
    const FuzzerListing listing = settings_.fuzzer.list();
    result_.engine_has_coverage = listing.engine_has_coverage;
    state_.sanitized = listing.sanitized;
    state_.targets = choose_targets(listing.targets, settings_);
    for (const TargetListing& target : state_.targets) result_.targets.push_back({target.name});
    if (state_.targets.front().name == worlds_target) {
      for (const Property* property : settings_.properties)
        result_.properties.push_back({std::string(property->name())});
    }
    triage_.resume(result_.targets);
  }

  bool finds(const char* canary, const std::string& fuzzer) const {
    Worker worker({fuzzer}, {.target = canary, .seed = settings_.seed, .stop_at_first = true});
    while (worker.process().is_running() && worker.process().seconds() < canary_timeout_s && !StopSignals::have_come())
      worker.process().wait();
    const std::optional<FuzzFinding> found = first_finding(worker, 0);
    const std::string_view expected =
        canary == std::string_view(world_canary) ? "no-tunneling" : "heap-buffer-overflow";
    return found && cause_of(*found).starts_with(expected);
  }

  void search() {
    say(fmt::format("the canary is found; fuzzing for {} with --seed {}", clock_text(settings_.seconds),
                    settings_.seed));
    clock_ = {};
    workers_ = settings_.hosts_file.empty() ? make_local_workers(state_) : make_remote_workers(state_);
    while (!StopSignals::have_come()) {
      workers_->update(settings_.seconds - clock_.seconds());
      triage_.update();
      std::vector<Conversation*> processes = workers_->processes();
      if (processes.empty()) return;
      if (Conversation* recheck = triage_.running_process()) processes.push_back(recheck);
      show_progress();
      Conversation::wait_for_any(processes);
    }
  }

  std::string progress_text() const {
    FuzzCounts all;
    for (const FuzzCounts& target : result_.targets) {
      all.cases += target.cases;
      all.edges += target.edges;
    }
    return fmt::format("{} left, {:.0f} cases a second, {} edges covered, {} findings",
                       clock_text(settings_.seconds - clock_.seconds()),
                       static_cast<double>(all.cases) / clock_.seconds(), all.edges, triage_.failing());
  }

  void show_progress() {
    line_.update([this] { return progress_text(); });
    if (settings_.terminal_columns > 0 || since_log_line_.seconds() < log_line_every_s) return;
    since_log_line_ = {};
    say(progress_text());
  }

  // What is not shrunk by then is saved as it is, and the next run goes on with it.
  void finish() {
    if (workers_) workers_->stop();
    result_.seconds = clock_.seconds();
    result_.interrupted = StopSignals::have_come();
    const Stopwatch since_end;
    const auto time_allowed_s = [&] {
      return StopSignals::have_come() || !result_.problem.empty() ? hurried_shrinking_s : last_shrinking_s;
    };
    const auto left_s = [&] { return time_allowed_s() - since_end.seconds(); };
    for (triage_.update(left_s()); triage_.running_process() != nullptr && left_s() > 0; triage_.update(left_s())) {
      line_.update([] { return "shrinking the findings"; });
      triage_.running_process()->wait();
    }
    triage_.stop();
    result_.findings = triage_.findings();
    result_.sightings = triage_.sightings();
    for (FuzzCounts& target : result_.targets)
      target.corpus = static_cast<std::int64_t>(state_.corpus(target.name).size());
  }

  const CampaignSettings& settings_;
  StopSignals signals_;
  ProgressLine line_;
  CampaignResult result_;
  Triage triage_;
  CampaignState state_;
  std::unique_ptr<Workers> workers_;
  Stopwatch clock_;
  Stopwatch since_log_line_;
};

}  // namespace

CampaignResult run_campaign(const CampaignSettings& settings) { return Campaign(settings).run(); }

}  // namespace tickcheck
