#include "runner/play/search.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <limits>
#include <new>
#include <utility>

#include "runner/play/explorer.hpp"
#include "runner/play/shrink.hpp"

namespace tickcheck::play {
namespace {

// A finding waits so long before it is shrunk, since the search often finds a shorter way to it meanwhile.
constexpr double wait_before_shrinking_s = 60;
constexpr double shrinking_during_search_s = 30;
constexpr double hurried_shrinking_s = 2;
constexpr double save_every_s = 60;
constexpr double never = std::numeric_limits<double>::infinity();

class SearchRun {
 public:
  SearchRun(const std::vector<std::unique_ptr<Game>>& games, const SearchSettings& settings)
      : games_(games), settings_(settings), shared_(settings), search_until_s_(settings.seconds) {}

  SearchResult run() {
    Dice seeds(settings_.seed);
    on_every_game([&](Game& game, std::uint64_t seed) { try_earlier_findings(game, seed); }, seeds);
    search_until_s_ = search_until_s_ > 0 ? shared_.seconds() + settings_.seconds : 0;
    on_every_game([&](Game& game, std::uint64_t seed) { explore(game, seed); }, seeds);
    const double searched_s = shared_.seconds();
    shared_.save_search();
    is_shrinking_ = true;
    shrink_until_s_ = std::min(shrink_until_s_.load(), searched_s + settings_.shrink_seconds);
    on_every_game([&](Game& game, std::uint64_t) { shrink_the_rest(game); }, seeds);
    SearchResult result = shared_.result();
    result.totals.seconds = searched_s;
    result.gave_out = gave_out_;
    return result;
  }

 private:
  // This thread reports progress and saves the search, while the others work.
  void on_every_game(const std::function<void(Game&, std::uint64_t)>& work, Dice& seeds) {
    std::vector<std::future<std::string>> threads;
    threads.reserve(games_.size());
    for (const std::unique_ptr<Game>& game : games_) {
      threads.push_back(std::async(
          std::launch::async, [&, &own = *game, seed = seeds.bits()] { return error_of([&] { work(own, seed); }); }));
    }
    for (std::future<std::string>& thread : threads) {
      while (thread.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) look_up();
      std::string error = thread.get();
      if (gave_out_.empty()) gave_out_ = std::move(error);
    }
  }

  // Empty if it went well. Otherwise all threads stop.
  std::string error_of(const std::function<void()>& work) {
    std::string message;
    try {
      work();
      return "";
    } catch (const std::bad_alloc&) {
      message = "out of memory";
    } catch (const std::exception& error) {
      message = error.what();
    }
    search_until_s_ = shrink_until_s_ = 0;
    return message;
  }

  void look_up() {
    SearchProgress progress = shared_.progress();
    progress.is_shrinking = is_shrinking_;
    if (settings_.on_progress && !settings_.on_progress(progress)) {
      search_until_s_ = 0;
      shrink_until_s_ = std::min(shrink_until_s_.load(), progress.seconds + hurried_shrinking_s);
    }
    if (is_shrinking_ || since_saved_.seconds() < save_every_s) return;
    shared_.save_search();
    since_saved_ = {};
  }

  // However short the search is, these are all tried, unless it is interrupted.
  void try_earlier_findings(Game& game, std::uint64_t seed) {
    Explorer explorer(shared_, game, seed);
    while (search_until_s_ > 0) {
      const Found* earlier = shared_.next_earlier();
      if (earlier == nullptr) break;
      explorer.try_again(*earlier);
    }
  }

  void explore(Game& game, std::uint64_t seed) {
    Explorer explorer(shared_, game, seed);
    // At least two thirds of the time go to the search. One for a count of plays must not depend on the clock at all.
    double shrinking_s = 0;
    const double turn_s = std::min(shrinking_during_search_s, settings_.shrink_seconds);
    while (shared_.seconds() < search_until_s_ && shared_.begin_play()) {
      explorer.play_once();
      const double now_s = shared_.seconds();
      if (settings_.seconds == never || 3 * (shrinking_s + turn_s) > now_s) continue;
      if (shrink_one(game, now_s - wait_before_shrinking_s, now_s + turn_s, search_until_s_)) {
        shrinking_s += shared_.seconds() - now_s;
      }
    }
  }

  // Each finding gets an equal share of the time that is left.
  void shrink_the_rest(Game& game) {
    while (shared_.seconds() < shrink_until_s_) {
      const std::size_t drafts = shared_.with_ledger([](Ledger& ledger) { return ledger.drafts_left(); });
      const std::size_t turns = std::max<std::size_t>((drafts + games_.size() - 1) / games_.size(), 1);
      const double now_s = shared_.seconds();
      if (!shrink_one(game, never, now_s + (shrink_until_s_ - now_s) / static_cast<double>(turns), shrink_until_s_))
        return;
    }
  }

  // False if no finding is due.
  bool shrink_one(Game& game, double found_before_s, double until_s, const std::atomic<double>& deadline_s) {
    std::optional<Ledger::Draft> draft =
        shared_.with_ledger([&](Ledger& ledger) { return ledger.take_draft(found_before_s); });
    if (!draft) return false;
    const auto has_time = [&] { return shared_.seconds() < std::min(until_s, deadline_s.load()); };
    draft->finding = shrink(std::move(draft->finding), {game, settings_.game}, has_time);
    shared_.with_ledger([&](Ledger& ledger) { ledger.hand_back(std::move(*draft), found_before_s == never); });
    return true;
  }

  const std::vector<std::unique_ptr<Game>>& games_;
  const SearchSettings& settings_;
  SharedSearch shared_;
  std::atomic<double> search_until_s_;
  std::atomic<double> shrink_until_s_ = never;
  bool is_shrinking_ = false;
  Stopwatch since_saved_;
  std::string gave_out_;
};

}  // namespace

SearchResult search(const std::vector<std::unique_ptr<Game>>& games, const SearchSettings& settings) {
  return SearchRun(games, settings).run();
}

}  // namespace tickcheck::play
