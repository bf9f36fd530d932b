// The process that stands between us and an engine. It outlives us, however we end, just long enough to end the
// engine and all that the engine started.
#pragma once

namespace tickcheck {

// Call it in a process just forked, with every signal blocked. It returns only in a further child, the engine, which
// has a process group of its own. When the engine ends, or `lifeline` is closed at the other end, the keeper ends all
// that is left, writes the engine's wait status to `lifeline`, and exits.
void fork_under_keeper(int lifeline);

}  // namespace tickcheck
