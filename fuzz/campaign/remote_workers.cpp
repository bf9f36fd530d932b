// Shards on other machines. A shard is a whole short campaign; GNU parallel places, retries and times them. A round
// sends the fuzzer and the corpus to every host that answers, and merges what comes back.
#include <fmt/core.h>

#include <algorithm>

#include "campaign/search_history.hpp"
#include "campaign/workers.hpp"
#include "formats/scenario_json.hpp"
#include "support/dice.hpp"
#include "support/escape.hpp"
#include "support/files.hpp"
#include "support/log_tail.hpp"

namespace tickcheck {
namespace {

namespace fs = std::filesystem;

// Shards are kept short, since one that dies returns nothing.
constexpr double longest_shard_s = 300;
constexpr double shortest_shard_s = 1;
constexpr int most_lost_rounds = 3;
constexpr const char* grow_from_file = "grown-from.json";

// Sends a shard only to a host that answers, and notices one that falls silent. When this machine is the only one,
// GNU parallel sends no file, so the shard runs beside the bundle.
constexpr const char* round_script = R"(set -e
cd "$1"; hosts=$2 limit=$3 command=$4 seed=$5
export PARALLEL_SSH="${PARALLEL_SSH:-ssh -o BatchMode=yes -o ConnectTimeout=10 -o ServerAliveInterval=10}"
tar -chf bundle.tar -C bundle .
parallel --sshloginfile "$hosts" --nonall --timeout 30 --tag echo alive 2>/dev/null </dev/null |
  sed -n 's/\talive$//p' >alive
[ -s alive ] || { echo "no host answers"; exit 1; }
count=$(wc -l <alive)
sending=(--workdir ... --transferfile bundle.tar --cleanup)
grep -qvx : alive || sending=()
seq "$seed" $((seed + count - 1)) | parallel --sshloginfile ./alive --jobs 1 --retries 2 --timeout "$limit" \
  "${sending[@]}" --results 'shard-{}.tar' "$command" >/dev/null || true
for archive in shard-*.tar; do
  mkdir "${archive%.tar}"
  tar -xf "$archive" -C "${archive%.tar}" --no-same-owner 2>/dev/null || cat "$archive.err"
done)";

std::string shard_command(const CampaignSettings& settings, double seconds) {
  Arguments words = {"./tickcheck_fuzz", "fuzz", "--json", "--out", "out", "--for", fmt::format("{:.0f}s", seconds)};
  if (settings.grow_from) words.emplace_back(grow_from_file);
  if (settings.jobs_given) words.insert(words.end(), {"--jobs", std::to_string(settings.jobs)});
  for (const std::string& target : settings.targets) words.insert(words.end(), {"--target", target});
  words.insert(words.end(), settings.fuzzer.flags.begin(), settings.fuzzer.flags.end());
  return fmt::format("exec {} --seed \"$1\" >out/report.json\n", shell_command(words));
}

void add_counts(std::vector<FuzzCounts>& totals, const std::vector<FuzzCounts>& more) {
  for (const FuzzCounts& counts : more) {
    const auto total = std::ranges::find(totals, counts.name, &FuzzCounts::name);
    if (total != totals.end()) total->add(counts);
  }
}

class RemoteWorkers final : public Workers {
 public:
  explicit RemoteWorkers(const CampaignState& state)
      : state_(state), stage_(fs::absolute(state.settings.out) / ".tickcheck-shards"), dice_(state.settings.seed) {}

  void update(double seconds_left) override {
    if (round_ && round_->is_running()) return;
    if (round_) gather_round(seconds_left);
    if (seconds_left >= shortest_shard_s || rounds_ == 0)
      start_round(std::clamp(seconds_left, shortest_shard_s, longest_shard_s));
  }

  std::vector<Conversation*> processes() override {
    return round_ ? std::vector<Conversation*>{&*round_} : std::vector<Conversation*>{};
  }

  void stop() override {
    round_.reset();
    std::error_code ignored;
    fs::remove_all(stage_, ignored);
  }

 private:
  // The user's flags go in a file, where GNU parallel cannot take their braces for its own.
  void pack_bundle(double seconds) const {
    const fs::path bundle = stage_ / "bundle";
    fs::remove_all(stage_);
    write_file(bundle / "shard.sh", shard_command(state_.settings, seconds));
    if (state_.settings.grow_from) write_file(bundle / grow_from_file, format_scenario(*state_.settings.grow_from));
    fs::create_symlink(state_.settings.fuzzer.path, bundle / "tickcheck_fuzz");
    const fs::path seeds = state_.settings.fuzzer.path + ".seeds";
    if (fs::exists(seeds)) fs::create_symlink(seeds, bundle / "tickcheck_fuzz.seeds");
    if (!state_.sanitized.empty() && state_.sanitized != state_.settings.fuzzer.path) {
      const std::string twin = std::string("tickcheck_fuzz") + sanitized_suffix;
      fs::create_symlink(state_.sanitized, bundle / twin);
      if (fs::exists(seeds)) fs::create_symlink(seeds, bundle / (twin + ".seeds"));
    }
    for (const TargetListing& target : state_.targets) {
      const fs::path link = bundle / "out" / state_.corpus_path(target.name);
      fs::create_directories(link.parent_path());
      fs::create_symlink(fs::absolute(state_.corpus(target.name).folder()), link);
    }
  }

  void start_round(double seconds) {
    ++rounds_;
    pack_bundle(seconds);
    const double limit_s = seconds + 2 * state_.settings.fuzzer.longest_case_s();
    const char* const on_host =
        "mkdir shard && cd shard && tar -xf ../bundle.tar && { bash shard.sh {}; test -s out/report.json; } && "
        "tar -cf - -C out .; status=$?; cd .. && rm -rf shard; exit $status";
    const Arguments command = {"bash",
                               "-c",
                               round_script,
                               "round",
                               stage_,
                               fs::absolute(state_.settings.hosts_file),
                               fmt::format("{:.0f}", limit_s),
                               on_host,
                               std::to_string(dice_.bits() % 1'000'000'000)};
    round_.emplace(run_executable(command));
  }

  void gather_round(double seconds_left) {
    const int before = state_.result.shards;
    for (const fs::directory_entry& entry : fs::directory_iterator(stage_)) {
      if (entry.is_directory() && entry.path().filename().string().starts_with("shard-")) merge_shard(entry.path());
    }
    const std::string trouble = with_log("no shard came back", round_->log().last_lines());
    stop();
    lost_rounds_ = state_.result.shards > before ? 0 : lost_rounds_ + 1;
    if (lost_rounds_ == 0) return;
    if (before == 0 || (lost_rounds_ >= most_lost_rounds && seconds_left > 0)) throw EngineUnusable(trouble);
    state_.say("warning: " + trouble);
  }

  void merge_shard(const fs::path& shard) {
    try {
      const CampaignResult theirs = parse_campaign_json(read_text(shard / "report.json"), "its report");
      merge_findings(shard / "findings");
      state_.triage.note(theirs.sightings);
      if (!theirs.corpus_problem.empty()) state_.say("warning: on a host, " + theirs.corpus_problem);
      if (!theirs.canary_found || !theirs.problem.empty()) throw InputError(theirs.problem);
      add_counts(state_.result.targets, theirs.targets);
      add_counts(state_.result.properties, theirs.properties);
      for (const TargetListing& target : state_.targets) {
        const std::error_code full =
            state_.corpus(target.name).add_all(Corpus(shard / state_.corpus_path(target.name)));
        if (full) state_.complain_of_corpus(full.message());
        state_.corpus(target.name).trim();
        merge_history(state_.corpus(target.name).folder(), shard / state_.corpus_path(target.name));
      }
      ++state_.result.shards;
    } catch (const InputError& error) {
      ++state_.result.lost_shards;
      state_.say(fmt::format("warning: a shard is lost: {}", error.what()));
    }
  }

  void merge_findings(const fs::path& folder) {
    std::error_code none;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, none)) {
      if (entry.path().extension() == ".json")
        state_.triage.adopt(parse_fuzz_finding(read_text(entry.path()), "its finding"));
    }
  }

  const CampaignState& state_;
  fs::path stage_;
  Dice dice_;
  std::optional<FuzzProcess> round_;
  int rounds_ = 0;
  int lost_rounds_ = 0;  // in a row
};

}  // namespace

std::unique_ptr<Workers> make_remote_workers(const CampaignState& state) {
  return std::make_unique<RemoteWorkers>(state);
}

}  // namespace tickcheck
