// Every fuzz target. A new one is a line in targets.cpp; a new reader, a line in readers.cpp.
#pragma once

#include <functional>
#include <span>

#include "campaign/blame.hpp"
#include "targets/target.hpp"

namespace tickcheck::fuzz {

// The engine under test, and the properties to hold it to.
struct TestSubject {
  Engine& engine;
  Greeting greeting;
  std::vector<const Property*> properties;
  const Scenario* grow_from = nullptr;  // a level or a capture that every case keeps to
  BlameSettings blame{};
};

struct TargetEntry {
  std::string name;
  int share = 1;  // of a campaign's time
  std::function<std::unique_ptr<Target>(const TestSubject&)> make;
};

// The first runs the properties on any engine. The others test the reference and the readers.
std::vector<TargetEntry> all_targets();

std::unique_ptr<Target> make_worlds_target(const TestSubject& subject);
std::unique_ptr<Target> make_differential_target();
std::unique_ptr<Target> make_plain_target();
std::unique_ptr<Target> make_crowd_target();
std::unique_ptr<Target> make_api_target();
std::unique_ptr<Target> make_game_target();
std::unique_ptr<Target> make_snapshot_target();
std::vector<TargetEntry> reader_targets();

}  // namespace tickcheck::fuzz
