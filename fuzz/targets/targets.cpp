#include "targets/targets.hpp"

#include "campaign/inputs.hpp"

namespace tickcheck::fuzz {

std::vector<TargetEntry> all_targets() {
  std::vector<TargetEntry> targets = {
      {std::string(worlds_target), 16, make_worlds_target},
      {"differential", 4, [](const TestSubject&) { return make_differential_target(); }},
      {"plain", 3, [](const TestSubject&) { return make_plain_target(); }},
      {"crowds", 3, [](const TestSubject&) { return make_crowd_target(); }},
      {"world-api", 5, [](const TestSubject&) { return make_api_target(); }},
      {"game-api", 2, [](const TestSubject&) { return make_game_target(); }},
      {"snapshot-reader", 2, [](const TestSubject&) { return make_snapshot_target(); }},
  };
  for (TargetEntry& reader : reader_targets()) targets.push_back(std::move(reader));
  return targets;
}

}  // namespace tickcheck::fuzz
