// What the threads of a search share.
#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "checks/play/properties.hpp"
#include "generate/play/archive.hpp"
#include "runner/play/ledger.hpp"
#include "support/stopwatch.hpp"

namespace tickcheck::play {

// A game's seed is below this, so that any language holds it exactly, also as a signed 32-bit number.
inline constexpr std::uint64_t game_seeds = 1'000'000'000;

// One level under one seed.
struct World {
  std::string level;
  std::uint64_t seed = 0;
  bool on_beats = false;  // its buttons change only on beats, so that a variable clock can be sent its plays
  Archive archive;
  std::shared_ptr<const Layout> layout;
  bool depends_on_seed = false;  // another seed has given other ticks, and has not been given a world for that yet
};

// Where a play begins.
struct Outset {
  World* world = nullptr;
  Archive::Start start;
  PlayRun run;  // with the buttons that lead there, and no ticks yet
};

// Each call takes the one lock.
class SharedSearch {
 public:
  explicit SharedSearch(const SearchSettings& search_settings);

  const SearchSettings& settings;

  double seconds() const { return clock_.seconds(); }
  bool judges(const PlayProperty& property) const;

  // Counts one more play. False if the search has had all of its plays.
  bool begin_play();
  // A finding of an earlier search to try, while there are any.
  const Found* next_earlier();
  // Every other play is one that an earlier search left, while there are any.
  std::optional<Outset> next_resumed();
  // The start of the play's level, and the play. Nothing if that level is not searched.
  std::optional<Outset> outset_of(const Play& play);
  Outset pick(Dice& dice);
  void remember(const Outset& outset, const PlayRun& run, std::optional<int> tunnels_at, Dice& dice);
  void charge(const Outset& outset, int picks);
  void note_that_seed_matters(const Outset& outset);
  // Plays that get far in every level, and so may leave something behind in the game.
  std::vector<Play> decoys();

  // Whether to spend time on a costly check: the first few times that it is asked for near a place, then ever more
  // rarely.
  bool is_due(std::string_view check, const std::string& level, Vec2 where);

  void tally(const PlayProperty& property, bool exercised);
  void count_ticks(const Play& play);
  void note_unrepeated(const PlayProperty& property, const Violation& violation);

  template <typename Use>
  auto with_ledger(Use&& use) {
    const std::scoped_lock lock(mutex_);
    return use(ledger_);
  }

  SearchProgress progress();
  void save_search();
  // Call it once the threads have ended.
  SearchResult result();

 private:
  void add_world(const std::string& level, std::uint64_t seed);
  Outset outset_at(World& world, Archive::Start start) const;
  World* world_of(const Play& play);
  PropertyTally& tally_of(const PlayProperty& property);

  std::mutex mutex_;
  Stopwatch clock_;
  std::deque<World> worlds_;
  Ledger ledger_;
  std::vector<PropertyTally> tallies_;
  std::int64_t plays_ = 0;
  std::int64_t ticks_ = 0;
  std::size_t turn_ = 0;  // of the worlds
  std::size_t earlier_taken_ = 0;
  std::deque<Play> to_resume_;
  std::vector<Play> of_other_levels_;  // saved again as they are
  std::map<std::tuple<std::string_view, std::string, int, int>, std::int64_t> times_asked_;
};

}  // namespace tickcheck::play
