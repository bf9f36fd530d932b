#include "generate/play/archive.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "support/hash.hpp"

namespace tickcheck::play {
namespace {

constexpr int most_ticks_of_an_arrival = 36'000;
// A member of the state that takes more values than this is a counter.
constexpr std::size_t most_values_of_a_member = 40;
constexpr std::size_t most_members = 256;

std::uint64_t mixed(std::uint64_t a, std::uint64_t b) { return Dice(Dice(a).bits() ^ b).bits(); }

std::uint64_t hash_of_member(const std::string& name, const std::string& value) {
  return mixed(fnv1a<std::uint64_t>(name), fnv1a<std::uint64_t>(value));
}

// 16 px suits most games. One that is drawn at another scale gets cells to match its player.
double cell_px_for(const Shape& player) {
  const double size = largest_part(bounds_of(player).size());
  return size >= 6 && size < 64 ? 16 : std::ldexp(1.0, std::ilogb(size) + (size < 6 ? 1 : -1));
}

int cell_number(double px, double cell_px) { return static_cast<int>(std::clamp(std::floor(px / cell_px), -1e9, 1e9)); }

bool is_much_shorter(const Arrival& a, const Arrival& b) { return b.ticks - a.ticks > std::max(90, b.ticks / 16); }
bool is_detour(const Arrival& a, const Arrival& shortest) { return a.ticks > shortest.ticks * 9 / 8 + 200; }

// How the player moves into the tick at `index`.
Vec2 move_into(const std::vector<Tick>& ticks, std::size_t index) {
  if (index == 0 || index >= ticks.size()) return {};
  const BodyAt* before = ticks[index - 1].player();
  const BodyAt* now = ticks[index].player();
  return before != nullptr && now != nullptr && !now->placed ? centre_of(now->shape) - centre_of(before->shape)
                                                             : Vec2{};
}

// Whether the next tick, or the one after it, stops a move that is under way. The tick of an impact goes part of the
// way.
bool is_about_to_hit(const std::vector<Tick>& ticks, std::size_t index, double least_px) {
  if (index + 2 >= ticks.size()) return false;
  return std::ranges::any_of(both_axes, [&](int axis) {
    const double now = move_into(ticks, index)[axis];
    return std::abs(now) > least_px && move_into(ticks, index + 2)[axis] / now < 0.1;
  });
}

}  // namespace

Hold Arrival::hold() const {
  std::vector<Hold> parts;
  int last = ticks;
  for (const Trail* part = trail.get(); part != nullptr; part = part->earlier.get()) {
    parts.push_back(slice(part->own, 0, last - part->after));
    last = std::min(last, part->after);
  }
  Hold whole;
  for (; !parts.empty(); parts.pop_back()) append(whole, parts.back());
  return whole;
}

std::uint64_t hash_of_state(const Tick& tick) {
  std::uint64_t hash = 0;
  for (const auto& [name, value] : tick.state) hash = mixed(hash, hash_of_member(name, value));
  return hash;
}

const Arrival& Archive::Cell::shortest() const {
  const auto rank = [](const std::optional<Arrival>& each) {
    return each ? std::tuple(false, each->has_tunneled, each->ticks) : std::tuple(true, true, 0);
  };
  return **std::ranges::min_element(arrivals, {}, rank);
}

// A tournament, whose size varies: a large one pushes the frontier, and a small one keeps every cell in play.
std::size_t Archive::least_tried(const std::vector<std::size_t>& among, Dice& dice) const {
  const bool counts_passes = dice.chance(0.6);
  const auto rank = [&](std::size_t index) {
    const Cell& cell = cells_[index];
    return std::pair(4 * cell.picks + (counts_passes ? cell.passes : 0), cells_.size() - index);
  };
  std::size_t best = dice.among(among);
  const double most_rivals = std::min(2.0 * static_cast<double>(among.size()), 2000.0);
  for (auto rivals = static_cast<int>(dice.scale(2, most_rivals)); rivals > 0; --rivals) {
    const std::size_t rival = dice.among(among);
    if (rank(rival) < rank(best)) best = rival;
  }
  return best;
}

Archive::Start Archive::pick(Dice& dice) {
  ++picks_since_news_;
  if (cells_.empty() || dice.chance(0.01)) return {};
  const bool takes_counter = !counters_.empty() && dice.chance(0.1);
  const std::size_t index = least_tried(takes_counter ? counters_ : dice.chance(0.7) ? pioneers_ : all_, dice);
  Cell& cell = cells_[index];
  // What lies beyond a hole in a wall gets less of the time.
  cell.picks += cell.shortest().has_tunneled ? 2 : 1;
  while (true) {
    const std::optional<Arrival>& arrival =
        cell.arrivals[dice.one_of({Level, Level, Level, Rising, Falling, AboutToHit, AboutToHit, Fastest, Recent})];
    if (!arrival || (arrival->has_tunneled && !cell.shortest().has_tunneled)) continue;
    if (!is_detour(*arrival, cell.shortest()) || dice.chance(0.1)) return {*arrival, index};
  }
}

void Archive::charge(const Start& start, int picks) {
  if (start.cell) cells_[*start.cell].picks += picks;
}

bool Archive::is_counter(const std::string& name, std::uint64_t value) {
  if (values_of_members_.size() >= most_members && !values_of_members_.contains(name)) return true;
  std::set<std::uint64_t>& values = values_of_members_[name];
  if (values.size() <= most_values_of_a_member) values.insert(value);
  return values.size() > most_values_of_a_member;
}

Archive::Cell* Archive::cell_for(std::uint64_t key, Cell fresh, bool is_news, std::vector<std::size_t>* also_in) {
  if (const auto found = index_.find(key); found != index_.end()) return &cells_[found->second];
  // Half of the room is kept for pioneers.
  if (cells_.size() >= most_cells_ || (!is_news && all_.size() - pioneers_.size() >= most_cells_ / 2)) return nullptr;
  if (is_news) picks_since_news_ = 0;
  index_.emplace(key, cells_.size());
  if (also_in != nullptr) also_in->push_back(cells_.size());
  all_.push_back(cells_.size());
  return &cells_.emplace_back(std::move(fresh));
}

Archive::Cell* Archive::cell_at(Vec2 centre, const Tick& tick, std::size_t solids_gone) {
  Cell fresh{.column = cell_number(centre.x, cell_px_), .row = cell_number(centre.y, cell_px_)};
  const std::uint64_t place = mixed(fresh.column, fresh.row);
  std::vector<std::uint64_t> values;
  std::vector<std::uint64_t> counts;
  const auto take = [&](const std::string& name, std::uint64_t value) {
    (is_counter(name, value) ? counts : values).push_back(value);
  };
  for (const auto& [name, value] : tick.state) take(name, hash_of_member(name, value));
  take("\nsolids that are gone", solids_gone);
  for (const std::uint64_t value : values) fresh.state = mixed(fresh.state, value);

  const std::uint64_t key = mixed(place, fresh.state);
  if (!index_.contains(key) && cells_.size() < most_cells_) {
    bool is_pioneer = values_at_places_.insert(mixed(place, ~std::uint64_t{0})).second;
    for (const std::uint64_t value : values)
      is_pioneer = values_at_places_.insert(mixed(place, value)).second || is_pioneer;
    if (Cell* cell = cell_for(key, fresh, is_pioneer, is_pioneer ? &pioneers_ : nullptr)) return cell;
  }
  for (const std::uint64_t count : counts) {
    if (index_.contains(count) || counters_.size() >= most_cells_ / 8) continue;
    if (Cell* cell = cell_for(count, fresh, false, &counters_)) return cell;
  }
  const auto found = index_.find(key);
  return found != index_.end() ? &cells_[found->second] : nullptr;
}

void Archive::offer(Cell& cell, Way way, const Arrival& arrival, Dice& dice) {
  const auto keep_if = [&](Way slot, auto is_better) {
    std::optional<Arrival>& kept = cell.arrivals[slot];
    if (!kept || (kept->has_tunneled == arrival.has_tunneled ? is_better(*kept) : kept->has_tunneled)) kept = arrival;
  };
  // A much shorter way here makes the cell as good as new, so that the saving spreads to the cells beyond it.
  if (cell.visits > 0 && !arrival.has_tunneled && is_much_shorter(arrival, cell.shortest())) {
    cell.picks = cell.passes = 0;
  }
  keep_if(way, [&](const Arrival& kept) { return arrival.ticks < kept.ticks; });
  // These two vary what a cell does not tell apart, such as speed, timers and fractions of a pixel.
  if (is_detour(arrival, cell.shortest())) return;
  keep_if(Fastest, [&](const Arrival& kept) { return arrival.speed > kept.speed * 1.01 || is_detour(kept, arrival); });
  keep_if(Recent, [&](const Arrival&) { return dice.chance(0.05); });
}

void Archive::add(const Arrival& start, const PlayRun& run, std::optional<int> tunnels_at, Dice& dice) {
  const std::vector<Tick>& ticks = run.trace.ticks;
  const Layout& layout = *run.trace.layout;
  const Hold own = slice(run.play.hold, start.ticks, most_ticks_of_an_arrival);
  Arrival arrival{.trail = std::make_shared<Trail>(Trail{start.trail, start.ticks, own}),
                  .changes = start.changes ? start.changes : std::make_shared<SolidChanges>()};
  std::optional<std::size_t> last_cell;
  for (std::size_t i = 0; i < ticks.size() && run.tick_number(i) <= most_ticks_of_an_arrival; ++i) {
    const Tick& tick = ticks[i];
    const BodyAt* player = tick.player();
    arrival.ticks = run.tick_number(i);
    if (player != nullptr && !tick.busy && !tick.over && arrival.ticks > start.ticks && arrival.ticks % stride_ == 0 &&
        bounds_of(player->shape).touches(layout.bounds)) {
      if (cell_px_ == 0) cell_px_ = cell_px_for(player->shape);
      if (Cell* cell = cell_at(centre_of(player->shape), tick, arrival.changes->gone.size())) {
        const Vec2 move = move_into(ticks, i);
        arrival.player = player->shape;
        arrival.state = hash_of_state(tick);
        arrival.has_tunneled = start.has_tunneled || (tunnels_at && *tunnels_at <= arrival.ticks);
        arrival.speed = length(move);
        const double still_px = cell_px_ / 256;
        const Way way = std::abs(move.y) < still_px ? Level : move.y < 0 ? Rising : Falling;
        offer(*cell, is_about_to_hit(ticks, i, cell_px_ / 16) ? AboutToHit : way, arrival, dice);
        const auto index = static_cast<std::size_t>(cell - cells_.data());
        if (std::exchange(last_cell, index) != index) {
          ++cell->visits;
          ++cell->passes;
        }
      }
    }
    if (tick.removed.empty() && tick.added.empty()) continue;
    auto changes = std::make_shared<SolidChanges>(*arrival.changes);
    changes->remove(tick);
    changes->add(tick, layout);
    arrival.changes = std::move(changes);
  }
}

std::vector<VisitedCell> Archive::visited_cells() const {
  std::map<std::pair<int, int>, std::int64_t> visits;
  for (const Cell& cell : cells_) visits[{cell.column, cell.row}] += cell.visits;
  std::vector<VisitedCell> visited;
  visited.reserve(visits.size());
  for (const auto& [place, count] : visits) visited.push_back({place.first, place.second, count});
  return visited;
}

// The longest play into each block of cells, with blocks as small as `most` allows.
std::vector<Hold> Archive::covering_plays(std::size_t most) const {
  std::map<std::tuple<int, int, std::uint64_t>, const Arrival*> blocks;
  for (int shift = 1; shift == 1 || (blocks.size() > most && shift < 8); ++shift) {
    blocks.clear();
    for (const std::size_t index : pioneers_) {
      const Cell& cell = cells_[index];
      const Arrival*& kept = blocks[{cell.column >> shift, cell.row >> shift, cell.state}];
      if (kept == nullptr || cell.shortest().ticks > kept->ticks) kept = &cell.shortest();
    }
  }
  std::vector<const Arrival*> arrivals;
  arrivals.reserve(blocks.size());
  for (const auto& [block, arrival] : blocks) arrivals.push_back(arrival);
  std::ranges::stable_sort(arrivals, std::greater{}, &Arrival::ticks);
  std::vector<Hold> plays;
  for (std::size_t i = 0; i < std::min(most, arrivals.size()); ++i) plays.push_back(arrivals[i]->hold());
  return plays;
}

}  // namespace tickcheck::play
