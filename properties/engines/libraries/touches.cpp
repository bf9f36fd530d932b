#include "engines/libraries/touches.hpp"

#include <algorithm>

namespace tickcheck::rigid_body {

void Touches::begin(const Body& a, const Body& b) {
  if (!a.sensor && !b.sensor) pending_.push_back({EventType::Contact, a.id, b.id});
  report_sensing(EventType::Enter, a, b);
}

void Touches::end(const Body& a, const Body& b) {
  if (a.id != dying_ && b.id != dying_) report_sensing(EventType::Exit, a, b);
}

void Touches::list(const Body& a, const Body& b) { listed_.push_back({std::minmax(a.id, b.id), &a, &b}); }

void Touches::note_death(BodyId id) {
  dying_ = id;
  std::erase_if(listed_before_, [id](const Pair& pair) { return pair.ids.first == id || pair.ids.second == id; });
  pending_.push_back({EventType::Died, id});
}

void Touches::finish_step() {
  report_changes_in_list();
  finished_.swap(pending_);
  pending_.clear();
}

void Touches::report_sensing(EventType type, const Body& a, const Body& b) {
  const Body& visitor = a.sensor ? b : a;
  const Body& sensor = a.sensor ? a : b;
  if (a.sensor != b.sensor && visitor.kind != Kind::Static) pending_.push_back({type, visitor.id, sensor.id});
}

void Touches::report_changes_in_list() {
  std::ranges::sort(listed_, {}, &Pair::ids);
  listed_.erase(std::ranges::unique(listed_, {}, &Pair::ids).begin(), listed_.end());
  for (const Pair& pair : listed_before_) {
    if (!std::ranges::binary_search(listed_, pair.ids, {}, &Pair::ids)) end(*pair.a, *pair.b);
  }
  for (const Pair& pair : listed_) {
    if (!std::ranges::binary_search(listed_before_, pair.ids, {}, &Pair::ids)) begin(*pair.a, *pair.b);
  }
  listed_before_.swap(listed_);
  listed_.clear();
}

}  // namespace tickcheck::rigid_body
