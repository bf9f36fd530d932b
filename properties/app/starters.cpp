#include "app/starters.hpp"

namespace tickcheck {

std::span<const Starter> all_starters() {
  static const Starter starters[] = {
      {"pygame", true, {"pygame/tickcheck_game.py", "pygame/tickcheck_kit.py"}, "", "python3 tickcheck_game.py"},
      {"javascript-game",
       true,
       {"javascript/tickcheck_game.mjs", "javascript/tickcheck_kit.mjs"},
       "",
       "node tickcheck_game.mjs"},
      {"love",
       true,
       {"love/tickcheck_game.lua", "love/tickcheck_kit.lua"},
       R"(printf '\nif os.getenv("TICKCHECK") then require("tickcheck_game") end\n' >>conf.lua)",
       "TICKCHECK=1 love ."},
      {"lua", true, {"love/tickcheck_game.lua", "love/tickcheck_kit.lua"}, "", "lua tickcheck_game.lua"},
      {"csharp-game",
       true,
       {"csharp/TickcheckGame.cs", "csharp/TickcheckKit.cs"},
       "mcs TickcheckGame.cs TickcheckKit.cs",
       "mono TickcheckGame.exe"},
      {"cpp-game",
       true,
       {"cpp/tickcheck_game.cpp", "cpp/tickcheck_kit.hpp"},
       "c++ -std=c++20 -o tickcheck_game tickcheck_game.cpp",
       "./tickcheck_game"},
      {"godot",
       true,
       {"godot/tickcheck_demo.tscn", "godot/tickcheck_kit.gd"},
       "",
       "godot3-server --fixed-fps 60 -s tickcheck_kit.gd --player=Player --levels=tickcheck_demo.tscn "
       "--buttons=ui_left,ui_right,ui_up --goals=exit 3>&1 1>&2",
       "Try it as it is. For your own game, name its --player, and leave out --levels, --buttons and --goals.\n"
       "The kit is for Godot 3; Godot 4 is untried."},
      {"python", false, {"tickcheck_adapter.py"}, "", "python3 tickcheck_adapter.py"},
      {"javascript", false, {"tickcheck_adapter.mjs"}, "", "node tickcheck_adapter.mjs"},
      {"csharp", false, {"TickcheckAdapter.cs"}, "mcs TickcheckAdapter.cs", "mono TickcheckAdapter.exe"},
  };
  return starters;
}

}  // namespace tickcheck
