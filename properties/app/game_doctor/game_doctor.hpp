// Short plays from the start of a level, which show a kit's mistakes before `play` blames the game for them.
#pragma once

#include "app/doctor/doctor.hpp"
#include "engines/host/game_process.hpp"

namespace tickcheck::play {

Diagnosis diagnose_game(GameProcess& game);

}  // namespace tickcheck::play
