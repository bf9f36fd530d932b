// A whole run of `play`: it explores a game's levels, judges each play, and shrinks what fails.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/play/finding.hpp"

namespace tickcheck::play {

struct PlayProperty;

// The faults of one kind at one place, or the plays that reach one goal of a level.
struct Found {
  PlayFinding finding;
  std::int64_t plays = 0;  // that showed it
  std::string path;        // what `save` gave
};

struct PropertyTally {
  std::int64_t plays = 0;
  std::int64_t exercised = 0;
  std::vector<Violation> unrepeated;  // failures that did not come back, one of each kind
};

struct SearchProgress {
  double seconds = 0;
  std::int64_t plays = 0;
  std::int64_t ticks = 0;  // that the game ran, with those that led back to a known place
  std::size_t cells = 0;
  std::size_t findings = 0;
  std::size_t goals = 0;
  bool is_shrinking = false;  // the search itself is over
};

struct SearchResult {
  GameGreeting game;
  SearchProgress totals;
  std::vector<PropertyTally> tallies;  // in the order of the settings' properties
  std::vector<Found> findings;         // in the order in which they were found
  std::vector<Found> goals;            // all that were reached, asked for or not
  std::vector<LevelMap> maps;
  std::string gave_out;  // why the search had to stop, if the game broke the protocol
};

struct SearchSettings {
  GameGreeting game;  // with the next two in place, if the user gave them
  std::optional<double> epsilon;
  std::optional<double> tolerance;
  Options options;
  std::vector<const PlayProperty*> properties;
  std::vector<std::string> levels;
  std::vector<std::string> goals;  // those whose plays are shrunk and saved
  std::uint64_t seed = 1;
  double seconds = std::numeric_limits<double>::infinity();
  std::int64_t plays = std::numeric_limits<std::int64_t>::max();
  double shrink_seconds = 60;      // once the search is over, for all findings together
  std::vector<double> capture_ms;  // frame times to use in place of generated ones

  std::vector<Found> earlier;  // tried first
  SavedSearch resume;

  // The first two are never called at once, and the third comes from the thread that called `search`.
  // Gets each finding at once, and again when it is shrunk, with the path that it gave before. It gives the new path.
  std::function<std::string(const PlayFinding& finding, const std::string& replaces)> save;
  std::function<void(const SavedSearch& search)> save_search;  // every minute, and at the end
  // Called ten times a second. To stop the search and cut the shrinking short, it gives false.
  std::function<bool(const SearchProgress& progress)> on_progress;
};

// Each game gets a thread. With one game and a count of plays, one seed gives one result.
SearchResult search(const std::vector<std::unique_ptr<Game>>& games, const SearchSettings& settings);

}  // namespace tickcheck::play
