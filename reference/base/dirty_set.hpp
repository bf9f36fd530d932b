// Which places of a list have changed since some copy or summary of it was last brought up to date.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace tickcheck::reference::core {

// It begins as "all", so it costs nothing until someone has cleared it.
class DirtySet {
 public:
  // Once a good part of the list has changed, starting afresh is as quick.
  void mark(std::size_t place, std::size_t list_size) {
    if (all_) return;
    if (places_.size() > list_size / 4) return mark_all();
    places_.push_back(static_cast<std::uint32_t>(place));
  }
  void mark_all() { all_ = true; }
  void clear() {
    all_ = false;
    places_.clear();
  }

  bool is_all() const { return all_; }
  bool is_empty() const { return !all_ && places_.empty(); }
  // In order, and each once. Some may be past the end of a list that has shrunk.
  std::span<const std::uint32_t> places() {
    std::ranges::sort(places_);
    places_.erase(std::unique(places_.begin(), places_.end()), places_.end());
    return places_;
  }

 private:
  bool all_ = true;
  std::vector<std::uint32_t> places_;
};

}  // namespace tickcheck::reference::core
