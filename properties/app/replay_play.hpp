// `replay`, for the finding of a play. It is in play/replay.cpp.
#pragma once

#include <string>
#include <string_view>

#include "app/game_choice.hpp"
#include "app/report_output.hpp"

namespace tickcheck {

ExitStatus replay_play(std::string_view text, const std::string& path, const GameChoice& game_choice,
                       const ReportOutput& output, const Context& context);

}  // namespace tickcheck
