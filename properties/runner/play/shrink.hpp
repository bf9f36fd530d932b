// From a play that fails to the shortest that shows the same fault at the same place.
#pragma once

#include <functional>

#include "runner/play/evaluate.hpp"

namespace tickcheck::play {

// The result is `shrunk` unless `can_go_on` ended the work. A shorter play must also fail in a new process, with all
// effort, or the finding stays as it was. Throws EngineUnusable.
PlayFinding shrink(PlayFinding finding, JudgedGame judged, const std::function<bool()>& can_go_on);

}  // namespace tickcheck::play
