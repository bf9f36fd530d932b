#include "app/command.hpp"
#include "app/fuzzing.hpp"

namespace tickcheck {

std::span<const CommandEntry> all_commands() {
  static constexpr CommandEntry commands[] = {
      {"check", "Run the properties on generated cases, or on cases grown from files", make_check_command},
      {"play", "Press a game's buttons, explore its levels, and find the plays that break it", make_play_command},
      {"init", "Write a kit that attaches your game, or an adapter for your engine", make_init_command},
      {"doctor", "Tell an adapter's mistakes from its engine's faults", make_doctor_command},
      {"run", "Print the trace of a scenario", make_run_command},
      {"replay", "Check a saved finding again", make_replay_command},
      {"view", "Write a page that plays a finding or a scenario", make_view_command},
      {"import", "Print the scenario made from a level, a frame-time capture, or both", make_import_command},
      {"loops", "Compare the loop policies on the frame times of a file", make_loops_command},
      {"compare", "Run the properties on every engine, and print one table", make_compare_command},
      {"envelope", "Find the highest speed with no tunneling, by wall thickness", make_envelope_command},
      {"fuzz", "Run a fuzzing campaign", make_fuzz_command},
      {"score", "Measure how soon each planted fault is caught", make_score_command},
      {"list", "Show the engines, their options, the mutants and the properties", make_list_command},
  };
  return commands;
}

}  // namespace tickcheck
