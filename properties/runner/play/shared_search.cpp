#include "runner/play/shared_search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "generate/play/frames.hpp"

namespace tickcheck::play {
namespace {

// A cell takes about 1 KiB.
constexpr std::size_t most_cells_in_all = 400'000;
constexpr std::size_t most_cells_of_a_world = 50'000;
constexpr std::size_t most_seeds_of_a_level = 4;
constexpr std::size_t most_saved_plays = 4000;
constexpr std::size_t most_saved_stretches = 4'000'000;

}  // namespace

SharedSearch::SharedSearch(const SearchSettings& search_settings)
    : settings(search_settings), ledger_(settings), tallies_(settings.properties.size()) {
  const auto has = [](const std::vector<std::string>& levels, const Play& play) {
    return std::ranges::count(levels, play.level) > 0;
  };
  for (Play play : settings.resume.plays) {
    play.hold = with_buttons_of(play.hold, settings.resume.buttons, settings.game.buttons);
    if (!has(settings.levels, play)) {
      if (has(settings.game.levels, play)) of_other_levels_.push_back(std::move(play));
      continue;
    }
    if (world_of(play) == nullptr) add_world(play.level, play.seed);
    to_resume_.push_back(std::move(play));
  }
  // The longest first, whatever their level, since they bring back the most.
  std::ranges::stable_sort(to_resume_, std::greater{}, [](const Play& play) { return ticks_of(play.hold); });
  for (const std::string& level : settings.levels) {
    if (std::ranges::count(worlds_, level, &World::level) == 0) add_world(level, settings.seed % game_seeds);
  }
}

void SharedSearch::add_world(const std::string& level, std::uint64_t seed) {
  const auto is_of_level = [&](const World& world) { return world.level == level && !world.on_beats; };
  const auto seeds = static_cast<std::size_t>(std::ranges::count_if(worlds_, is_of_level));
  if (seeds >= most_seeds_of_a_level) return;
  const std::size_t share = most_cells_in_all / settings.levels.size() / (seeds == 0 ? 2 : 2 * most_seeds_of_a_level);
  const std::size_t most_cells = std::clamp<std::size_t>(share, 500, most_cells_of_a_world);
  worlds_.push_back({level, seed, false, Archive(1, most_cells)});
  if (seeds == 0 && settings.game.has_variable_clock() && judges(frame_independence)) {
    worlds_.push_back({level, seed, true, Archive(ticks_in_a_beat, most_cells / 4)});
  }
}

World* SharedSearch::world_of(const Play& play) {
  const auto found = std::ranges::find_if(
      worlds_, [&](const World& world) { return world.level == play.level && world.seed == play.seed; });
  return found != worlds_.end() ? &*found : nullptr;
}

bool SharedSearch::judges(const PlayProperty& property) const {
  return std::ranges::count(settings.properties, &property) > 0 && why_skipped(property, settings.game).empty();
}

bool SharedSearch::begin_play() {
  const std::scoped_lock lock(mutex_);
  if (plays_ >= settings.plays) return false;
  ++plays_;
  return true;
}

const Found* SharedSearch::next_earlier() {
  const std::scoped_lock lock(mutex_);
  return earlier_taken_ < settings.earlier.size() ? &settings.earlier[earlier_taken_++] : nullptr;
}

std::optional<Outset> SharedSearch::next_resumed() {
  std::unique_lock lock(mutex_);
  if (to_resume_.empty() || plays_ % 2 == 0) return std::nullopt;
  const Play play = std::move(to_resume_.front());
  to_resume_.pop_front();
  lock.unlock();
  return outset_of(play);
}

std::optional<Outset> SharedSearch::outset_of(const Play& play) {
  const std::scoped_lock lock(mutex_);
  World* world = world_of(play);
  if (world == nullptr) return std::nullopt;
  Outset outset = outset_at(*world, {});
  outset.run.play.hold = play.hold;
  return outset;
}

Outset SharedSearch::outset_at(World& world, Archive::Start start) const {
  PlayRun run{{world.level, world.seed, start.arrival.hold(), std::max(start.arrival.ticks, 1)}, {world.layout}};
  if (start.arrival.changes) run.changes_before = *start.arrival.changes;
  return {&world, std::move(start), std::move(run)};
}

Outset SharedSearch::pick(Dice& dice) {
  const std::scoped_lock lock(mutex_);
  World& world = worlds_[turn_++ % worlds_.size()];
  // Once a world has nothing new to show, another seed may.
  const auto stale_after = static_cast<std::int64_t>(1000 + world.archive.size());
  if (world.depends_on_seed && world.archive.picks_since_news() > stale_after) {
    world.depends_on_seed = false;
    add_world(world.level, dice.bits() % game_seeds);
  }
  return outset_at(world, world.archive.pick(dice));
}

void SharedSearch::remember(const Outset& outset, const PlayRun& run, std::optional<int> tunnels_at, Dice& dice) {
  const std::scoped_lock lock(mutex_);
  World& world = *outset.world;
  if (!world.layout) world.layout = run.trace.layout;
  world.archive.add(outset.start.arrival, run, tunnels_at, dice);
}

void SharedSearch::charge(const Outset& outset, int picks) {
  const std::scoped_lock lock(mutex_);
  outset.world->archive.charge(outset.start, picks);
}

void SharedSearch::note_that_seed_matters(const Outset& outset) {
  const std::scoped_lock lock(mutex_);
  outset.world->depends_on_seed = true;
}

std::vector<Play> SharedSearch::decoys() {
  constexpr std::size_t most_decoys = 24;
  const std::scoped_lock lock(mutex_);
  std::vector<Play> plays;
  for (const World& world : worlds_) {
    for (Hold& hold : world.archive.covering_plays(std::max<std::size_t>(most_decoys / worlds_.size(), 1))) {
      plays.push_back({world.level, world.seed, std::move(hold)});
    }
  }
  return plays;
}

bool SharedSearch::is_due(std::string_view check, const std::string& level, Vec2 where) {
  constexpr double region_px = 64;
  const auto region = [](double px) { return static_cast<int>(std::clamp(std::floor(px / region_px), -500.0, 500.0)); };
  const std::scoped_lock lock(mutex_);
  const std::int64_t times = times_asked_[{check, level, region(where.x), region(where.y)}]++;
  const auto root = static_cast<std::int64_t>(std::sqrt(static_cast<double>(times)));
  return root * root == times;
}

PropertyTally& SharedSearch::tally_of(const PlayProperty& property) {
  return tallies_[std::ranges::find(settings.properties, &property) - settings.properties.begin()];
}

void SharedSearch::tally(const PlayProperty& property, bool exercised) {
  if (!judges(property)) return;
  const std::scoped_lock lock(mutex_);
  ++tally_of(property).plays;
  tally_of(property).exercised += exercised ? 1 : 0;
}

void SharedSearch::count_ticks(const Play& play) {
  const std::scoped_lock lock(mutex_);
  ticks_ += ticks_of(play.hold);
}

void SharedSearch::note_unrepeated(const PlayProperty& property, const Violation& violation) {
  const std::scoped_lock lock(mutex_);
  std::vector<Violation>& unrepeated = tally_of(property).unrepeated;
  if (std::ranges::count(unrepeated, violation.kind, &Violation::kind) == 0) unrepeated.push_back(violation);
}

SearchProgress SharedSearch::progress() {
  const std::scoped_lock lock(mutex_);
  SearchProgress now{seconds(), plays_, ticks_, 0, ledger_.size(false), ledger_.size(true)};
  for (const World& world : worlds_) now.cells += world.archive.size();
  return now;
}

void SharedSearch::save_search() {
  if (!settings.save_search) return;
  const std::scoped_lock lock(mutex_);
  SavedSearch saved{settings.game.buttons};
  std::size_t stretches = 0;
  const auto keep = [&](Play play) {
    stretches += play.hold.size();
    if (stretches <= most_saved_stretches) saved.plays.push_back(std::move(play));
  };
  const std::size_t most_each = std::max<std::size_t>(most_saved_plays / settings.game.levels.size() / 4, 20);
  for (const World& world : worlds_) {
    if (world.on_beats) continue;
    // A search that was too short to repeat all the plays of the last one must not lose the rest.
    std::size_t carried = 0;
    for (const Play& play : to_resume_) {
      if (play.level == world.level && play.seed == world.seed && carried++ < most_each) keep(play);
    }
    for (Hold& hold : world.archive.covering_plays(most_each)) keep({world.level, world.seed, std::move(hold)});
  }
  for (const Play& play : of_other_levels_) keep(play);
  settings.save_search(saved);
}

SearchResult SharedSearch::result() {
  SearchResult result{settings.game, progress(), tallies_, ledger_.found(false), ledger_.found(true)};
  for (const std::string& level : settings.levels) {
    const World& world = *std::ranges::find(worlds_, level, &World::level);
    LevelMap& map = result.maps.emplace_back(LevelMap{level, world.layout});
    map.cells = world.archive.visited_cells();
    if (!map.cells.empty()) map.cell_px = world.archive.cell_px();
  }
  return result;
}

}  // namespace tickcheck::play
