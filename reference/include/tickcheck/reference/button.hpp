// Carries a key from the frame that samples it to the tick that acts on it.
#pragma once

namespace tickcheck::reference {

// Each press is taken exactly once, whether its frame runs no step or many.
class Button {
 public:
  // Call once a frame with the key's state, or for each key event.
  void sample(bool down) {
    if (down && !held_) ++presses_;
    held_ = down;
  }

  // Call in a tick.
  bool take_press() {
    if (presses_ == 0) return false;
    --presses_;
    return true;
  }

  bool held() const { return held_; }

 private:
  bool held_ = false;
  unsigned presses_ = 0;
};

}  // namespace tickcheck::reference
