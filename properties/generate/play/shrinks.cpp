#include "generate/play/shrinks.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "generate/play/frames.hpp"

namespace tickcheck::play {
namespace {

// Steady frames of a variable clock follow from the buttons, so there is nothing in them to shrink.
bool has_own_frames(const Play& play, const GameGreeting& game) {
  return !play.frames_ms.empty() && !game.has_variable_clock();
}

// In the ticks after `after`, up to and with `last`: keeps only the buttons `kept`, and holds `added`.
void change_buttons(Play& play, int after, int last, Buttons kept, Buttons added) {
  Hold hold = slice(play.hold, 0, after);
  for (const Held& held : slice(play.hold, after, last)) append(hold, {held.ticks, (held.buttons & kept) | added});
  append(hold, slice(play.hold, last, ticks_of(play.hold)));
  play.hold = std::move(hold);
}

void make_frames_steady(Play& play, int after, int last, const GameGreeting& game) {
  std::vector<double> frames = frames_during(play.frames_ms, 0, after, game);
  frames.insert(frames.end(), last - after, game.tick_ms());
  const std::vector<double> later = frames_during(play.frames_ms, last, ticks_of(play.hold) + spare_frames, game);
  frames.insert(frames.end(), later.begin(), later.end());
  play.frames_ms = std::move(frames);
}

// Those that are down for more than half of the ticks.
Buttons usual_buttons(const Hold& hold, std::size_t count) {
  Buttons usual = 0;
  for (std::size_t i = 0; i < count; ++i) {
    int ticks = 0;
    for (const Held& held : hold) ticks += (held.buttons >> i & 1) != 0 ? held.ticks : -held.ticks;
    if (ticks > 0) usual |= Buttons{1} << i;
  }
  return usual;
}

class EditList {
 public:
  EditList(const Play& play, const GameGreeting& game) : play_(play), game_(game) {
    for (const Held& held : play.hold) ends_.push_back(ends_.back() + held.ticks);
  }

  // As in delta debugging: the whole play, its halves, their halves, and so on down to single stretches.
  std::vector<PlayEdit> make() && {
    const std::size_t count = play_.hold.size();
    for (std::size_t size = std::bit_ceil(count); size > 0; size /= 2) {
      for (std::size_t first = 0; first < count; first += std::max<std::size_t>(size / 2, 1)) {
        add_edits_of_part(ends_[first], ends_[std::min(first + size, count)]);
        if (first + size >= count) break;
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      for (int ticks = play_.hold[i].ticks / 2; ticks > 0; ticks /= 2) add_removal(ends_[i], ends_[i] + ticks);
    }
    if (has_own_frames(play_, game_)) add_edits_of_frames();
    return std::move(edits_);
  }

 private:
  void add_removal(int after, int last) {
    edits_.emplace_back([after, last, &game = game_](Play& play) { remove_ticks(play, after, last, game); });
  }

  void add_change(int after, int last, Buttons kept, Buttons added) {
    edits_.emplace_back([=](Play& play) { change_buttons(play, after, last, kept, added); });
  }

  void add_edits_of_part(int after, int last) {
    add_removal(after, last);
    const Hold part = slice(play_.hold, after, last);
    // One set of buttons throughout: the part's usual one, or that of a neighbour, which it then joins.
    const std::set<Buttons> sets{usual_buttons(part, game_.buttons.size()), buttons_at(play_.hold, after),
                                 buttons_at(play_.hold, last + 1)};
    for (const Buttons buttons : sets) add_change(after, last, 0, buttons);
    for (std::size_t i = 0; i < game_.buttons.size(); ++i) {
      const Buttons button = Buttons{1} << i;
      const auto is_down = [&](Held held) { return (held.buttons & button) != 0; };
      if (std::ranges::none_of(part, is_down)) continue;
      add_change(after, last, ~button, 0);
      if (!std::ranges::all_of(part, is_down)) add_change(after, last, ~Buttons{0}, button);
    }
  }

  void add_edits_of_frames() {
    const int ticks = ends_.back();
    for (int size = ticks; size > 0; size /= 2) {
      for (int after = 0; after < ticks; after += size) {
        const int last = std::min(after + size, ticks);
        edits_.emplace_back([after, last, &game = game_](Play& play) { make_frames_steady(play, after, last, game); });
      }
    }
  }

  const Play& play_;
  const GameGreeting& game_;
  std::vector<int> ends_{0};  // the last tick of each stretch, after a 0
  std::vector<PlayEdit> edits_;
};

}  // namespace

std::vector<PlayEdit> edits_of(const Play& play, const GameGreeting& game) { return EditList(play, game).make(); }

PlayComplexity complexity_of(const Play& play, const GameGreeting& game) {
  int presses = 0;
  for (const Held& held : play.hold) presses += std::popcount(held.buttons);
  const auto is_odd = [&](double frame_ms) { return has_own_frames(play, game) && frame_ms != game.tick_ms(); };
  return {ticks_of(play.hold), play.hold.size(), presses, std::ranges::count_if(play.frames_ms, is_odd)};
}

// The frames go with their ticks, so that a stutter stays on the press that it spoils.
void remove_ticks(Play& play, int after, int last, const GameGreeting& game) {
  const int ticks = ticks_of(play.hold);
  const Hold rest = slice(play.hold, last, ticks);
  play.hold = slice(play.hold, 0, after);
  append(play.hold, rest);
  if (!has_own_frames(play, game)) return;
  const std::vector<double> later = frames_during(play.frames_ms, last, ticks + spare_frames, game);
  play.frames_ms = frames_during(play.frames_ms, 0, after, game);
  play.frames_ms.insert(play.frames_ms.end(), later.begin(), later.end());
}

void cut_after(Play& play, int tick, const GameGreeting& game) {
  play.hold = slice(play.hold, 0, tick);
  if (!has_own_frames(play, game)) return;
  play.frames_ms = frames_during(play.frames_ms, 0, tick, game);
  play.frames_ms.insert(play.frames_ms.end(), spare_frames, game.tick_ms());
}

}  // namespace tickcheck::play
