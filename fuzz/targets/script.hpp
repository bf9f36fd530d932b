// Reads an input as the arguments of a sequence of calls. Past its end, every byte is 0.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "tickcheck/reference/world.hpp"

namespace tickcheck::fuzz {

class Script {
 public:
  explicit Script(std::string_view bytes) : rest_(bytes) {}

  bool is_over() const { return rest_.empty(); }
  std::uint8_t byte();
  int below(int count) { return byte() % count; }
  bool flag() { return below(2) == 1; }

  template <typename Value>
  Value one_of(std::initializer_list<Value> values) {
    return values.begin()[below(static_cast<int>(values.size()))];
  }

  // These are mostly a small multiple of `unit`, sometimes an end of the range, and rarely outside it.
  double number(double unit, double least, double most);
  reference::Vec2 vector(double unit, double bound);
  reference::Vec2 position() { return vector(2, reference::limits::max_coordinate); }
  reference::Vec2 velocity() { return vector(60, reference::limits::max_speed); }
  reference::Key key() { return below(12); }
  reference::Box box();
  reference::Ai ai();
  reference::Character character();
  reference::BodyDef body();
  reference::WorldDef world();
  reference::Input input(reference::Target target);
  // The last of an enum's values is `last`.
  template <typename Enum>
  Enum choice(Enum last) {
    const int count = static_cast<int>(last) + 1;
    const std::uint8_t drawn = byte();
    spoilt_ |= drawn == 255;
    return static_cast<Enum>(drawn == 255 ? count : drawn % count);
  }

  // Whether a value outside its range was given out since this was last asked.
  bool take_spoilt();
  void spoil() { spoilt_ = true; }

 private:
  void dress(reference::BodyDef& def);

  std::string_view rest_;
  bool spoilt_ = false;
};

// Random bytes, which make a fair script.
std::vector<std::string> example_scripts();

}  // namespace tickcheck::fuzz
