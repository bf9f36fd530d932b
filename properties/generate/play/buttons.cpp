#include "generate/play/buttons.hpp"

#include <algorithm>

namespace tickcheck::play {
namespace {

Buttons one_button(Dice& dice, std::size_t count) { return Buttons{1} << dice.whole(0, static_cast<int>(count) - 1); }

Buttons each_by_chance(Dice& dice, std::size_t count, double chance) {
  Buttons buttons = 0;
  for (std::size_t i = 0; i < count; ++i) buttons |= dice.chance(chance) ? Buttons{1} << i : 0;
  return buttons;
}

// Mostly one or two buttons, however many the game has; now and then any set at all.
Buttons chord(Dice& dice, std::size_t count) {
  if (dice.chance(0.15)) return each_by_chance(dice, count, 0.5);
  Buttons buttons = 0;
  for (int size = dice.one_of({0, 1, 1, 1, 2, 2, 2, 3}); size > 0; --size) buttons |= one_button(dice, count);
  return buttons;
}

int up_to(Dice& dice, int most_ticks) { return static_cast<int>(dice.scale(1, most_ticks + 1)); }

// `held` stays down while a few other buttons come and go, as when a player runs and jumps. With short stretches this
// is mashing, against whatever `held` runs into.
Hold run_and_tap(Dice& dice, std::size_t count, Buttons held, int ticks, int most_ticks_each) {
  Buttons tapped = dice.chance(0.25) ? ~Buttons{0} : one_button(dice, count);
  if (dice.chance(0.5)) tapped |= one_button(dice, count);
  Hold hold;
  for (int passed = 0; passed < ticks;) {
    const Held press{up_to(dice, most_ticks_each), held | (tapped & each_by_chance(dice, count, 0.7))};
    const Held release{up_to(dice, most_ticks_each), held};
    append(hold, Hold{press, release});
    passed += press.ticks + release.ticks;
  }
  return hold;
}

// Every set of buttons is as likely as any other, and they change all the time. So whatever happens, such as a landing,
// is soon met by every rare set. `held` stays down throughout.
Hold mash_all(Dice& dice, std::size_t count, Buttons held, int ticks) {
  Hold hold;
  for (int passed = 0; passed < ticks;) {
    const Held mashed{dice.one_of({1, 1, 1, 2, 3}), held | each_by_chance(dice, count, 0.5)};
    append(hold, mashed);
    passed += mashed.ticks;
  }
  return hold;
}

Hold one_way_of_playing(Dice& dice, std::size_t count, Buttons down, int ticks) {
  // To keep one of the buttons that led here is to keep going, and to keep the speed.
  const Buttons kept = down & each_by_chance(dice, count, 0.6);
  const Buttons held = kept != 0 && dice.chance(0.5) ? kept : one_button(dice, count);
  switch (dice.whole(0, 11)) {
    case 0: return {{ticks, dice.chance(0.3) ? 0 : chord(dice, count)}};
    case 1: return random_chords(dice, count, ticks, 3);
    case 2:
    case 3: return run_and_tap(dice, count, held, ticks, 4);
    case 4:
    case 5:
    case 6: return run_and_tap(dice, count, held, ticks, 30);
    case 7:
    case 8: return mash_all(dice, count, dice.chance(0.3) ? held : 0, ticks);
    default: return random_chords(dice, count, ticks, 40);
  }
}

}  // namespace

Hold random_buttons(Dice& dice, std::size_t button_count, Buttons down, int ticks) {
  Hold hold;
  // Many plays start one tick before a landing or a wall, so this presses a set of buttons just as it comes.
  if (dice.chance(0.4)) {
    append(hold, {dice.one_of({0, 0, 1, 1, 2}), down});
    Buttons pressed = dice.chance(0.5) ? each_by_chance(dice, button_count, 0.5) : chord(dice, button_count);
    if (dice.chance(0.3)) pressed |= down;
    append(hold, {dice.one_of({1, 1, 2, 6, 20}), pressed});
  }
  const int parts = dice.one_of({1, 1, 2, 3});
  for (int part = 0; part < parts; ++part) {
    append(hold, one_way_of_playing(dice, button_count, down, ticks / parts));
  }
  return hold;
}

Hold each_button_in_turn(std::size_t button_count, int ticks_each) {
  Hold hold;
  for (std::size_t i = 0; i < button_count; ++i) append(hold, Hold{{1, 0}, {ticks_each, Buttons{1} << i}});
  return hold;
}

Hold random_chords(Dice& dice, std::size_t button_count, int ticks, int most_ticks_each) {
  Hold hold;
  for (int passed = 0; passed < ticks;) {
    const Held held{dice.whole(1, most_ticks_each), chord(dice, button_count)};
    append(hold, held);
    passed += held.ticks;
  }
  return hold;
}

Hold in_whole_beats(const Hold& hold, int ticks_in_a_beat) {
  Hold paced;
  int owed = 0;
  for (const Held& held : hold) {
    owed += held.ticks;
    const int beats = (std::max(owed, 0) + ticks_in_a_beat - 1) / ticks_in_a_beat;
    append(paced, {beats * ticks_in_a_beat, held.buttons});
    owed -= beats * ticks_in_a_beat;
  }
  return paced;
}

}  // namespace tickcheck::play
