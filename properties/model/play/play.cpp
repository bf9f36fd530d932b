#include "model/play/play.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/phrases.hpp"

namespace tickcheck::play {
namespace {

std::string step_of_recipe(Held held, const std::vector<std::string>& names) {
  const std::string ticks = counted(held.ticks, "tick");
  if (held.buttons == 0) return "wait " + ticks;
  const std::string chord = fmt::format("{}", fmt::join(names_of_buttons(held.buttons, names), "+"));
  return held.ticks == 1 ? "press " + chord : fmt::format("hold {} for {}", chord, ticks);
}

}  // namespace

int ticks_of(const Hold& hold) {
  int ticks = 0;
  for (const Held& held : hold) ticks += held.ticks;
  return ticks;
}

Buttons buttons_at(const Hold& hold, int tick) {
  if (tick < 1) return 0;
  for (const Held& held : hold) {
    if (tick <= held.ticks) return held.buttons;
    tick -= held.ticks;
  }
  return 0;
}

void append(Hold& hold, Held more) {
  if (more.ticks <= 0) return;
  if (!hold.empty() && hold.back().buttons == more.buttons) {
    hold.back().ticks += more.ticks;
  } else {
    hold.push_back(more);
  }
}

void append(Hold& hold, const Hold& more) {
  for (const Held& held : more) append(hold, held);
}

Hold slice(const Hold& hold, int after, int last) {
  Hold part;
  int passed = 0;
  for (const Held& held : hold) {
    append(part, {std::min(passed + held.ticks, last) - std::max(passed, after), held.buttons});
    passed += held.ticks;
  }
  return part;
}

std::vector<std::string> names_of_buttons(Buttons buttons, const std::vector<std::string>& names) {
  std::vector<std::string> down;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if ((buttons >> i & 1) != 0) down.push_back(names[i]);
  }
  return down;
}

Hold with_buttons_of(const Hold& hold, const std::vector<std::string>& before, const std::vector<std::string>& now) {
  Hold renumbered;
  for (const Held& held : hold) {
    Buttons buttons = 0;
    for (const std::string& name : names_of_buttons(held.buttons, before)) {
      const auto found = std::ranges::find(now, name);
      if (found != now.end()) buttons |= Buttons{1} << (found - now.begin());
    }
    append(renumbered, {held.ticks, buttons});
  }
  return renumbered;
}

std::string recipe_of(const Hold& hold, const std::vector<std::string>& names, std::size_t most_steps) {
  std::vector<std::string> steps;
  for (const Held& held : hold) steps.push_back(step_of_recipe(held, names));
  if (steps.size() > most_steps) {
    const auto kept = static_cast<std::ptrdiff_t>(most_steps / 2);
    const std::string gap = fmt::format("({} more steps)", std::ssize(steps) - 2 * kept);
    steps.insert(steps.erase(steps.begin() + kept, steps.end() - kept), gap);
  }
  if (steps.size() > 1) steps.back().insert(0, "then ");
  return fmt::format("{}", fmt::join(steps, ", "));
}

}  // namespace tickcheck::play
