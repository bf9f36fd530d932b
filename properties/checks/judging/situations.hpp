// Telling which of a property's situations an engine can be put in, and which a case reached.
#pragma once

#include <algorithm>
#include <initializer_list>

#include "tickcheck/property.hpp"

namespace tickcheck {

struct Situation {
  std::string_view text;
  bool applies = true;  // to the engine at hand
};

inline std::vector<std::string_view> those_that_apply(std::initializer_list<Situation> situations) {
  std::vector<std::string_view> texts;
  for (const Situation& situation : situations) {
    if (situation.applies) texts.push_back(situation.text);
  }
  return texts;
}

inline void mark_reached(Judgement& judgement, std::string_view situation, bool condition = true) {
  if (condition && std::ranges::count(judgement.reached, situation) == 0) judgement.reached.push_back(situation);
}

}  // namespace tickcheck
