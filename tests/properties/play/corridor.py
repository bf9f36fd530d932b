"""The smallest game: a box that walks along a corridor. Each argument names something to do differently."""
import json
import sys
import time

MODES = set(sys.argv[1:])
VARIABLE = "variable" in MODES
BUTTONS = ["left", "right", "dash"]
if "new-buttons" in MODES:
    BUTTONS = ["wave", "dash", "right", "left"]
requests = 0


def step(x, down, seconds):
    """Where a step ends. The walls are at 0 and 200, and a thin one at 160 is all that a dash can pass."""
    move = (("right" in down) - ("left" in down)) * 120 * seconds
    if "per-frame" in MODES:
        move = (("right" in down) - ("left" in down)) * 2
    if "thin" in MODES and "dash" in down and move > 0 and x == 152:
        return 164
    low, high = (0, 152) if x < 160 else (162, 192)
    return x if "trap" in MODES and x >= 100 else min(max(x + move, low), high)


def ticks_of(request):
    held = [run[1:] for run in request["hold"] for _ in range(run[0])]
    frames = request.get("frames_ms") if VARIABLE else None
    x, stunned = 10, 0
    for number, down in enumerate(held[:len(frames)] if frames else held, 1):
        before = x
        x = x if stunned > 0 else step(x, down, frames[number - 1] / 1000 if frames else 1 / 60)
        stunned = 600 if "stun" in MODES and before < 100 <= x else stunned - 1
        tick = {"bodies": [{"id": 2 if "no-player" in MODES else 1, "box": [x, 84, 8, 16]}]}
        if x >= 140:
            tick["reached"] = "end"
        if x >= 120 and "rule" in MODES:
            tick["broken"] = f"x is {x}"
        if x >= 120 and "nan" in MODES:
            tick["bodies"][0]["box"][1] = float("nan")
        if x >= 120 and "seeded" in MODES and request["seed"] % 2 == 0:
            tick["broken"] = "an even seed"
        if x >= 120 and "crash" in MODES:
            sys.exit("the floor gave way")
        if x >= 120 and "hang" in MODES:
            time.sleep(1000)
        yield tick


def answer(request):
    first = 1 if "ignores-from" in MODES else request["from"]
    reply = {"solids": [{"id": 1, "box": [0, 100, 200, 10]}, {"id": 2, "box": [160, 0, 2, 100]}],
             "bounds": [0, 0, 200, 110], "ticks": list(ticks_of(request))[first - 1:]}
    if "crash-once" in MODES and requests == 30:
        sys.exit("out of handles")
    if "garbage-later" in MODES and requests == 30:
        reply["ticks"] = "none"
    return reply


print(json.dumps({"protocol": 1, "name": "corridor", "buttons": BUTTONS, "levels": ["one", "two"],
                  "features": ["loop"] if VARIABLE else [], "clock": "variable" if VARIABLE else "exact"}), flush=True)
for line in sys.stdin:
    requests += 1
    print(json.dumps(answer(json.loads(line))), flush=True)
