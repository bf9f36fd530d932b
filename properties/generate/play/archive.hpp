// The search's memory, after Go-Explore: for each cell of a level and each state of the game, the shortest plays that
// got there. A new play repeats one of them and goes on from its end, so the game needs no snapshots.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "model/play/finding.hpp"
#include "support/dice.hpp"

namespace tickcheck::play {

// The buttons of a play, as those of an earlier one up to a tick, and then its own. So plays share their beginnings.
struct Trail {
  std::shared_ptr<const Trail> earlier;
  int after = 0;
  Hold own;
};

// One way to get to a cell, and what the game then reported. With no ticks, it is the start of the level.
struct Arrival {
  std::shared_ptr<const Trail> trail;
  int ticks = 0;
  Shape player;
  std::uint64_t state = 0;                      // a hash
  std::shared_ptr<const SolidChanges> changes;  // before its last tick
  bool has_tunneled = false;
  double speed = 0;  // px a tick

  Hold hold() const;
};

std::uint64_t hash_of_state(const Tick& tick);

// For one level under one seed.
class Archive {
 public:
  struct Start {
    Arrival arrival;
    std::optional<std::size_t> cell;
  };

  // It keeps only arrivals whose ticks are a multiple of `stride`. Memory grows with `most_cells`.
  Archive(int stride, std::size_t most_cells) : stride_(stride), most_cells_(most_cells) {}

  // Favours cells that few plays have started from or passed through.
  Start pick(Dice& dice);
  // For a start whose play took as long as so many others.
  void charge(const Start& start, int picks);
  // The run went on from `start`. `tunnels_at` is the first tick in which the player went into a solid, if any.
  void add(const Arrival& start, const PlayRun& run, std::optional<int> tunnels_at, Dice& dice);

  std::size_t size() const { return cells_.size(); }
  std::int64_t picks_since_news() const { return picks_since_news_; }
  double cell_px() const { return cell_px_; }
  std::vector<VisitedCell> visited_cells() const;
  // At most so many plays, which between them pass through most of the cells. The longest are first.
  std::vector<Hold> covering_plays(std::size_t most) const;

 private:
  // What is kept for a cell. The shortest play alone may come by in mid-air, on its way into a pit.
  enum Way { Level, Rising, Falling, AboutToHit, Fastest, Recent, WayCount };

  struct Cell {
    int column = 0;
    int row = 0;
    std::uint64_t state = 0;
    std::int64_t visits = 0;
    // Since it last got a much shorter play.
    std::int64_t picks = 0;
    std::int64_t passes = 0;
    std::array<std::optional<Arrival>, WayCount> arrivals;

    const Arrival& shortest() const;
  };

  std::size_t least_tried(const std::vector<std::size_t>& among, Dice& dice) const;
  // Makes it if it is new. Null if there is no room for it.
  Cell* cell_at(Vec2 centre, const Tick& tick, std::size_t solids_gone);
  Cell* cell_for(std::uint64_t key, Cell fresh, bool is_news, std::vector<std::size_t>* also_in);
  bool is_counter(const std::string& name, std::uint64_t value);
  static void offer(Cell& cell, Way way, const Arrival& arrival, Dice& dice);

  int stride_;
  std::size_t most_cells_;
  double cell_px_ = 0;
  std::int64_t picks_since_news_ = 0;
  std::vector<Cell> cells_;
  std::unordered_map<std::uint64_t, std::size_t> index_;
  // Indexes of cells. Ten coins make a thousand states, so most picks go to the pioneers: the cells that first brought
  // some one value of the state to their place. A counter, such as a score, gets one cell for each value, wherever it
  // is.
  std::vector<std::size_t> all_, pioneers_, counters_;
  std::unordered_set<std::uint64_t> values_at_places_;
  std::map<std::string, std::set<std::uint64_t>> values_of_members_;
};

}  // namespace tickcheck::play
