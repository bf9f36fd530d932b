#include "runner/advice/remedies.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tickcheck {
namespace {

constexpr Remedy remedies[] = {
    {"crossed-wall",
     "The engine most likely tests only where a move ends, and a long move ends beyond the wall. Sweep the move: find "
     "when the box first touches the wall, and stop it there.",
     "plain/swept_test.cpp"},
    {"crossed-body",
     "Two moving bodies are most likely tested only where their moves end, or one against the other's old place. Sweep "
     "their relative motion, and stop both at the time of impact.",
     "plain/swept_test.cpp"},
    {"inside-wall",
     "The body is most likely pushed out only in part, or is pushed back in by another contact. Stop each move at its "
     "time of impact, so that there is nothing to undo; if the engine sinks on purpose, declare a larger `tolerance`.",
     "plain/resolution.cpp"},
    {"sank-through-wall sank-through-body",
     "An overlap is most likely undone by the shortest way out, which past the middle is the far side. Stop the move "
     "before the overlap begins, or keep the side by which the body came in.",
     "plain/resolution.cpp"},
    {"crossed-wall-in-a-crowd crossed-body-in-a-crowd crossed-one-way-in-a-crowd",
     "A push from another body most likely moves this one with no test against what lies behind it. Make the push a "
     "part of the move, and sweep that like any other.",
     "plain/resolution.cpp"},
    {"crossed-one-way crossed-moving-one-way",
     "A one-way platform is most likely tested by where the body ends, or by its velocity alone. Sweep the motion "
     "relative to the platform, and stop the body if its feet began above the top.",
     "plain/swept_test.cpp"},
    {"wall-order",
     "Walls are most likely resolved one by one, so the first in the list moves the body before the next is tested. "
     "Find all hits first, and take them in order of time, with ties broken by geometry.",
     "plain/resolution.cpp"},
    {"mover-order mixed-order",
     "Bodies most likely move or are pushed one at a time, so later ones see a world that is half way through the "
     "tick. Plan all moves, then detect, then resolve them together, and sort the bodies by their own state to break "
     "ties.",
     "plain/resolution.cpp"},
    {"outlives-death lives-without-hp fights-on",
     "Death is most likely checked once a frame and not in every tick, or removing one body makes a loop skip the "
     "next. Mark a body dead as soon as its hp runs out or its kill comes, pass over the marked in every system, and "
     "remove them at the end of that tick.",
     "plain/pipeline.cpp"},
    {"dies-early kill-mistimed spawn-mistimed input-reaches-another",
     "Inputs are most likely applied once a frame and not once a tick, or find their body by an index that another has "
     "taken. Queue each input for its own tick, and look the body up by an id that is never used again.",
     "plain/pipeline.cpp"},
    {"vanishes missing-body",
     "A body was most likely erased from a list while that list was being walked, or by an index that had shifted. "
     "Mark the dead, and erase them together once the tick is over.",
     "plain/pipeline.cpp"},
    {"dies-twice dies-unreported",
     "Several places most likely kill a body, each in its own way. Let one function set the mark and send the event, "
     "and let it pass over a body that is marked already.",
     "plain/pipeline.cpp"},
    {"dead-updated dead-emits held-by-the-dead survivor-disturbed",
     "Some system, or some cached pair, most likely still sees the dead body, or its removal made a loop skip another. "
     "Test the dead mark in every system, drop its pairs at once, and erase it only when the tick is over.",
     "plain/pipeline.cpp"},
    {"chases-the-dead",
     "The AI most likely keeps a pointer to its target, or the target's last place. Look the target up by id in every "
     "tick, and go idle when it is not found.",
     "systems/ai.cpp"},
    {"frame-times",
     "Something most likely runs once a frame that should run once a tick, such as input, a death check or a timer, or "
     "it uses the frame's length. Let a frame decide only how many ticks run, and do all else inside the tick.",
     "plain/pipeline.cpp"},
    {"too-many-steps",
     "The loop most likely adds a frame's whole length to its accumulator, so one slow frame makes the next slower "
     "still. Clamp the frame's time before you add it.",
     "plain/fixed_step.cpp"},
    {"runs-differ steps-differ drawing-differs differs",
     "Something outside the scenario most likely gets in: a clock, an unseeded random number, the order of a hash "
     "table or of addresses, or state left from the last world. Keep all state in the world, and walk bodies in an "
     "order of their own.",
     "plain/plain.hpp"},
    {"runs-ahead falls-behind",
     "The accumulator most likely loses or gains time: it is a `float`, it drops what is left of a frame, or it takes "
     "in a negative time. Count whole nanoseconds, keep the remainder, and count a negative frame as none.",
     "plain/fixed_step.cpp"},
    {"phantom-hit",
     "The swept test most likely skips an axis on which the body does not move, or a body far away changes its step. "
     "On an axis with no motion, require that the two overlap already, and let nothing but a hit change a move.",
     "plain/swept_test.cpp"},
    {"seam-snag sticks",
     "The body is most likely a hair inside the face that it slides on, and so meets the side of the next tile, or a "
     "hit stops it on both axes. Take away only the motion into a face, and let a corner wait for the faces that are "
     "met with it.",
     "plain/swept_test.cpp"},
    {"input-mistimed placement-mistimed",
     "Inputs are most likely read once a frame, or after the move. Queue each one, and apply the queue once, at the "
     "start of the tick that it is meant for.",
     "plain/pipeline.cpp"},
    {"strays-in-flight",
     "Something other than velocity and gravity moves the body: most likely what is left of an earlier push, an input "
     "of another tick, a hidden drag, or a step of the wrong length. Clear corrections in every tick and apply inputs "
     "in their own; if the engine brakes bodies on purpose, declare `damping`.",
     "plain/pipeline.cpp"},
    {"ai-sees-too-far",
     "The distance is most likely taken between corners, on one axis, or squared on one side only. Compare the squared "
     "distance between the centres with the square of `sight`.",
     "systems/ai.cpp"},
    {"ai-lags animation-lags",
     "A system most likely runs before the one whose result it reads, and so sees last tick's. Order them: input, AI, "
     "movement, collision, logic, animation.",
     "pipeline/pipeline.cpp"},
    {"bad-alpha alpha-off-clock",
     "`alpha` is most likely taken before the frame's ticks are spent, or the accumulator takes in a negative time. "
     "Count such a frame as none, and divide what is left after the ticks by the length of one.",
     "plain/fixed_step.cpp"},
    {"drawn-elsewhere smeared",
     "The position to blend from is most likely saved once a frame, or is not reset by a spawn or a teleport. Save it "
     "at the start of every tick, and set it to the new place whenever a body is put somewhere.",
     "systems/movement.cpp"},
    {"not-drawn ghost-drawn",
     "The list of things to draw is most likely kept apart from the world, and brought up to date late. Draw from the "
     "world's living bodies, after the frame's ticks.",
     "time/game.cpp"},
    {"missed-enter missed-exit",
     "Sensors are most likely tested only where a move ends, so a fast body jumps one, or goes in and out unseen. Test "
     "the whole path against the sensor, and report both events if it passes right through.",
     "collision/sweep/time_of_impact.cpp"},
    {"needless-event exit-on-death out-of-turn",
     "The set of bodies inside the sensor is most likely stale, or is tested against a move that a wall then cut "
     "short. Keep that set from tick to tick, report only its changes along the true path, and drop the dead from it "
     "in silence.",
     "collision/respond/reporter.cpp"},
    {"replay-differs not-rewound",
     "The snapshot most likely lacks some state that later ticks read, such as contacts, a cache, queued inputs or the "
     "tick's number. Save all of it, or work it out anew after a restore.",
     "snapshot/write.cpp"},
    {"stops-short",
     "The move is most likely undone, or cut to the last whole substep, when it would hit. Move the body up to the "
     "time of impact, so that the two faces meet exactly.",
     "plain/resolution.cpp"},
    {"bounces gains-speed jitters",
     "The push out of an overlap most likely adds speed or overshoots, or the velocity into the face is never taken "
     "away. Stop the body at the face, and set its velocity from the masses alone, never from the depth of an overlap.",
     "plain/impacts.cpp"},
    {"does-not-bounce",
     "The velocity into the face is most likely set to zero before restitution is applied, or a threshold is too high. "
     "Keep the speed of the impact, and send the body off at that times the restitution.",
     "collision/respond/bounces.cpp"},
    {"creeps",
     "Each contact is most likely mended only in part, so gravity wins a little in every tick. Let no body go faster "
     "than the one that it rests on, before anything moves.",
     "plain/resolution.cpp"},
    {"left-behind slips-off",
     "The platform most likely moves without its riders, and then pushes them out of itself. Add the platform's move "
     "to that of each body that stands on it, before the sweep.",
     "collision/respond/riders.cpp"},
    {"misreports-velocity",
     "A push most likely changes the body's position and leaves its velocity alone. Give the bodies that press on each "
     "other one velocity, their mean by mass, and move them by that.",
     "plain/impacts.cpp"},
    {"no-contact not-hurt misses-a-face",
     "Contacts are most likely taken from overlaps that are left after resolution, or from the first hit alone. Note "
     "every face that a body presses on during its move, and report and hurt from that list.",
     "plain/resolution.cpp"},
    {"contact-repeats hurt-twice",
     "The engine most likely forgets a contact when the two only touch, or lists the pair once for each body. Keep the "
     "set of pairs in contact from tick to tick, and report only those that are new to it.",
     "plain/pipeline.cpp"},
    {"phantom-contact hurt-by-nothing",
     "Contacts are most likely taken from the broadphase, from an old list, or from a move that was later changed. "
     "Report and hurt only for pairs that pressed on each other in this tick's final moves.",
     "plain/resolution.cpp"},
    {"crush-unreported crushed-twice phantom-crush",
     "A crush is most likely judged before the push has been passed on, or is not remembered. Push the body as far as "
     "it can go, report it if it still overlaps the kinematic, and not again until it is free.",
     "collision/respond/reporter.cpp"},
    {"mirror-differs",
     "One direction most likely wins every tie, or rounding goes toward one side, as a cast to an integer or `floor` "
     "does. Solve contacts together, and round alike for both signs.",
     "plain/impacts.cpp"},
    {"depends-on-place",
     "Rounding most likely decides a contact, so the result depends on how far the bodies are from the origin, or on "
     "the cells of a grid. Count faces that are a sliver apart as touching, or keep positions as fixed-point numbers.",
     "plain/plain.hpp"},
    {"not-finite",
     "Some number is most likely divided by zero: a move of no length on one axis, or the distance between two bodies "
     "on one spot. Treat that case by itself, or compare by multiplying.",
     "plain/swept_test.cpp"},
    {"unknown-body listed-twice",
     "The adapter most likely lists a body from an earlier scenario, or gives two bodies one id. Make a new world for "
     "each scenario, and list each living mover once.",
     ""},
    {"engine-crash engine-error",
     "The world most likely has something that the engine never expected, such as a body that is removed during a loop "
     "over them, or two on one spot. Replay it under a debugger; if the engine is not meant to take such a world, say "
     "so in its `limits`.",
     ""},
    {"engine-hang",
     "Some loop most likely runs until no overlap is left or no time is owed, and that never comes. Bound the rounds "
     "of resolution, and clamp each frame's time.",
     "plain/resolution.cpp"},
    {"wrong-position wrong-velocity wrong-hp not-absent wrong-event-count wrong-tick-count wrong-steps wrong-alpha "
     "wrong-drawing",
     "Either the engine has changed or the expectation is out of date. Play the scenario beside the reference with "
     "`view --beside reference`, and find the first tick in which the two part.",
     ""},
    {"ends-inside stays-inside",
     "Something most likely moves or grows the body with no test against the solids, such as a dash, a knockback, a "
     "respawn or standing up. Send every such change through the same swept move, and refuse one that does not fit.",
     "plain/resolution.cpp"},
    {"left-bounds",
     "The level most likely has a gap, or a wall that can be jumped or crossed. Close it, or put the player back when "
     "they are outside the bounds.",
     ""},
    {"stuck busy-for-ever",
     "The player has most likely got into a solid or a pit with no way out, or into a state that nothing ends. Replay "
     "it to see which, and give that place or state an exit.",
     ""},
    {"broken-rule",
     "One of the game's own rules failed, so only the game knows why. Replay it, and look at the last buttons before "
     "that tick, since the play has been cut down to those that matter.",
     ""},
};

}  // namespace

const Remedy* find_remedy(std::string_view kind) {
  const std::string word = fmt::format(" {} ", kind);
  const Remedy* found = std::ranges::find_if(remedies, [&](const Remedy& remedy) {
    return fmt::format(" {} ", remedy.kinds).find(word) != std::string::npos;
  });
  return found == std::end(remedies) ? nullptr : found;
}

}  // namespace tickcheck
