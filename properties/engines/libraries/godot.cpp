#include "engines/libraries/godot.hpp"

#include "engines/host/process_engine.hpp"
#include "engines/libraries/npm.hpp"
#include "engines/libraries/settings.hpp"
#include "support/escape.hpp"

namespace tickcheck {

EngineEntry godot_entry() {
  const std::string program = "/usr/bin/godot3-server";
  EngineEntry entry{"godot",
                    "Godot 3 (godot3-server)",
                    {{"bodies", "move-and-slide", {"move-and-slide", "rigid"}, "KinematicBody2D or RigidBody2D"},
                     rigid_body::continuous_option("cast the shape of each rigid body")}};
  const std::filesystem::path folder = npm_scripts_folder();
  std::error_code unreadable;
  if (!std::filesystem::exists(program, unreadable) || !std::filesystem::exists(folder / "godot.gd", unreadable))
    return entry;
  // With a fixed frame rate it steps as fast as it can. It does not flush what it prints.
  const std::string command =
      shell_command({"stdbuf", "-oL", program, "--path", folder.string(), "--fixed-fps", "60", "-s", "godot.gd"});
  entry.make = [command](const Options& options) {
    return make_process_engine({.command = "exec " + command, .options = options});
  };
  return entry;
}

}  // namespace tickcheck
