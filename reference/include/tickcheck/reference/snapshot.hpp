// Saving a world, and telling two apart.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "tickcheck/reference/event.hpp"

namespace tickcheck::reference {

using Bytes = std::vector<std::byte>;

// The bytes are damaged, of a newer version, or of a world with other game states.
class BadSnapshot : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A piece of the game's own state, which is saved, restored, hashed and compared with the world.
struct GameState {
  std::string name = {};  // unique in the world
  std::function<Bytes()> save = {};
  std::function<void(std::span<const std::byte>)> load = {};  // throws to refuse the whole snapshot
};

// The first thing in which two worlds differ.
struct Difference {
  std::int64_t tick = 0;   // of the first world
  Identity body = {};      // empty when the field is the world's own
  std::string field = {};  // such as "position.x"
  std::string first = {};  // its value in each world
  std::string second = {};
};

// Such as "tick 12, body 3: position.x is 10 in one world and 10.5 in the other".
std::string to_string(const Difference& difference);

}  // namespace tickcheck::reference
