// Which target is searched next, and for how long.
#pragma once

#include <vector>

#include "campaign/fuzzer.hpp"

namespace tickcheck {

bool is_reader(const TargetListing& target);

class Rota {
 public:
  struct Turn {
    std::size_t target = 0;
    double seconds = 0;
    double share = 0;  // of all the time, as the turn began
  };

  Rota(std::vector<TargetListing> targets, double campaign_s);

  // A reader that has stalled keeps a sixteenth of its share. `worlds` gets the rest, if it is searched.
  void set_stalled(std::size_t target, bool is_stalled) {
    stalled_[target] = is_stalled && is_reader(targets_[target]);
  }
  bool is_stalled(std::size_t target) const { return stalled_[target]; }
  double share_of(std::size_t target) const;

  bool has_served_all() const;
  // For a target that has had none, or else the one that is furthest behind its share.
  Turn begin_turn(double seconds_left);
  void end_turn(const Turn& turn, double seconds_taken);

 private:
  std::vector<TargetListing> targets_;
  double campaign_s_;
  std::vector<bool> stalled_;
  std::vector<bool> served_;
  // By target: the time in which its share comes to what it has had, and to what its running turns will take.
  std::vector<double> paid_until_s_;
};

}  // namespace tickcheck
