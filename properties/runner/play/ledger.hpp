// The findings of a search: one for each kind of fault and each place, however many plays run into it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "runner/play/search.hpp"

namespace tickcheck::play {

// Whether `other` is of the known fault's kind, and near enough to the area where that was seen to have one cause.
bool is_same_fault(std::string_view property, const Fault& known, const Rect& area, const Fault& other);

// Any thread may call it, but only under the search's lock.
class Ledger {
 public:
  // A fault in one play.
  struct Sighting {
    std::string_view property;
    const std::string& level;
    const Fault& fault;
    bool has_tunneled = false;  // on its way there
  };
  struct Draft {
    std::size_t site = 0;
    PlayFinding finding;
  };

  explicit Ledger(const SearchSettings& settings) : settings_(settings) {}

  // Whether it is worth proving: it is new, or its play is much better than that of a finding that is not yet shrunk.
  bool wants(const Sighting& sighting) const;
  // Notes one more play that shows a known fault.
  void count(const Sighting& sighting);
  // Keeps and saves it, if it is still wanted. `path` is its file, if an earlier search saved it.
  void add(PlayFinding finding, bool has_tunneled, double now_s, const std::string& path = "");

  // A finding to shrink that has waited since `found_before_s` or longer. It is not given again until it is handed
  // back.
  std::optional<Draft> take_draft(double found_before_s);
  // If it is not shrunk yet, it is given again only to a caller who asks for all drafts, unless `is_final`.
  void hand_back(Draft draft, bool is_final);
  std::size_t drafts_left() const;

  // Of goals, or of all else.
  std::size_t size(bool goals) const;
  std::vector<Found> found(bool goals) const;

 private:
  struct Site {
    Found found;
    Rect area;  // where it has been seen
    bool has_tunneled = false;
    double found_at_s = 0;
    bool is_settled = false;  // it is being shrunk, or needs no more of that

    bool is_goal() const { return found.finding.property == goal_property; }
  };

  std::optional<std::size_t> site_of(const Sighting& sighting) const;
  bool is_kept_on_disk(std::string_view property, const Fault& fault) const;
  void save(Site& site) const;

  const SearchSettings& settings_;
  std::vector<Site> sites_;
};

}  // namespace tickcheck::play
