// The flags that choose the engine under test, for every command that has one.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/flags.hpp"
#include "cli/program.hpp"

namespace tickcheck {

class EngineChoice {
 public:
  void declare(Flags& flags);
  // Adds --epsilon, for a command that judges.
  void declare_with_epsilon(Flags& flags);

  std::unique_ptr<Engine> make(const Context& context) const;
  // The finding's own engine and options, as far as the flags do not say otherwise. The name in the file is only
  // ever looked up in the catalog.
  std::unique_ptr<Engine> make_for(const Finding& finding, const Context& context) const;

  std::optional<double> epsilon() const { return epsilon_; }

  // The shell command that replays a finding of this engine.
  std::string replay_command(const std::string& finding_path, const Finding& finding, const Context& context) const;

 private:
  void add_option(const std::string& setting);

  std::string name_;  // empty for the default
  Options options_;
  std::optional<double> epsilon_;
};

}  // namespace tickcheck
