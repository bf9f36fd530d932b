// The flags that choose several engines at once, for `compare`.
#pragma once

#include <string>
#include <vector>

#include "app/engine_choice.hpp"

namespace tickcheck {

struct Entrant {
  std::string name;  // empty for a command, which goes by its greeting
  EngineChoice choice;
};

struct Lineup {
  std::vector<Entrant> entrants;
  std::vector<std::string> not_set_up;
};

class LineupChoice {
 public:
  void declare(Flags& flags);

  // Throws as Catalog::make does for an engine that was named, so that a slip shows before a long run.
  Lineup choose(const Context& context) const;

 private:
  Entrant entrant(const std::string& name, std::vector<std::string> words) const;
  std::vector<std::string> words_for(const EngineEntry& entry) const;
  void require_takers_of_options(const std::vector<std::string>& names, const Catalog& catalog) const;

  std::vector<std::string> names_;
  std::vector<std::string> commands_;
  std::vector<std::string> options_;       // each KEY=VALUE
  std::vector<std::string> common_words_;  // flags that every engine gets
};

}  // namespace tickcheck
