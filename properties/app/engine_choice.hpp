// The flags that choose the engine under test, for every command that has one.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/flags.hpp"
#include "app/program.hpp"

namespace tickcheck {

class EngineChoice {
 public:
  void declare(Flags& flags);
  // Adds --epsilon and --tolerance, for a command that judges.
  void declare_for_judging(Flags& flags);
  // The parts of those that a game takes too: --option and the timeouts; --epsilon and --tolerance.
  void declare_settings(Flags& flags);
  void declare_margins(Flags& flags);
  // --against and --against-cmd.
  void declare_earlier_build(Flags& flags);

  // Call it for a user's scenario before the engine is made. Unless --timeout is given, a long run gets more time, and
  // one too long to hold in memory is refused with an InputError.
  void allow_for(const Scenario& scenario, std::string_view source);

  // A linked engine runs in this process, and takes it down if it crashes.
  std::unique_ptr<Engine> make(const Context& context) const;
  // A linked engine runs in a process of its own, unless --in-process is given. Check it with check_isolated.
  std::unique_ptr<Engine> make_isolated(const Context& context) const;
  // Likewise, the finding's own engine and options, as far as the flags do not say otherwise. The name in the file is
  // only ever looked up in the catalog.
  std::unique_ptr<Engine> make_for(const Finding& finding, const Context& context) const;
  // The earlier build, isolated and started, with the same options and timeouts. Null if none is given.
  std::unique_ptr<Engine> make_earlier_build(const Context& context) const;

  bool is_command() const { return !command_.empty(); }
  bool is_given() const { return is_command() || !name_.empty(); }
  const Options& options() const { return options_; }
  double timeout_s() const;
  double start_timeout_s() const;
  std::optional<double> epsilon() const { return epsilon_; }
  std::optional<double> tolerance() const { return tolerance_; }

  // The flags that make the same choice again, without the earlier build.
  std::vector<std::string> arguments() const;
  // Those that name the earlier build, if one is given.
  std::vector<std::string> earlier_build_arguments() const;
  // The shell command that replays a finding of this engine.
  std::string replay_command(const std::string& finding_path, const Finding& finding, const Context& context) const;

 private:
  void add_option(const std::string& setting);

  std::string name_;  // empty for the default
  std::string command_;
  Options options_;
  std::optional<double> timeout_s_;
  std::optional<double> start_timeout_s_;
  double timeout_scale_ = 1;  // of the default
  std::optional<double> epsilon_;
  std::optional<double> tolerance_;
  std::string earlier_name_;
  std::string earlier_command_;
  bool in_process_ = false;
};

// To standard error: the end of what an engine that is a program has printed.
void print_engine_log(const Engine& engine, const Context& context);

}  // namespace tickcheck
