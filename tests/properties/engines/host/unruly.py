"""An engine with no walls, which misbehaves in the way that its argument names."""
import json
import os
import subprocess
import sys
import time

habit = sys.argv[1]


def say(text, flush=True):
    if habit == "windows":
        text = "\ufeff" + text + "\r"
    sys.stdout.buffer.write(text.encode() + b"\n")
    if flush:
        sys.stdout.buffer.flush()


def trace(scenario):
    bodies = [{"id": body["id"], "position": body["box"][:2]}
              for body in scenario["bodies"] if body["kind"] != "static"]
    return json.dumps({"ticks": [{"bodies": bodies, "step_ms": os.getpid()}] * scenario["ticks"]})


def misbehave(scenario):
    print("about to misbehave", file=sys.stderr, flush=True)
    if habit == "raises":
        raise ValueError("too fast for me")
    if habit == "aborts":
        os.abort()
    if habit == "exits":
        sys.exit(0)
    if habit == "dies-in-mid-line":
        os.write(1, b'{"ticks": [')
        os._exit(4)
    if habit in ("hangs", "has-children"):
        time.sleep(600)
    while habit.startswith("floods"):
        os.write(2 if habit == "floods-errors" else 1, b"{" * 65536 if habit == "floods-line" else b"noise\n" * 10000)
    return {"error": '{"error": "no thanks"}', "garbles": '{"ticks": [oops', "twice": f"{trace(scenario)}\n{{}}"}[habit]


if habit == "has-children":
    children = [subprocess.Popen(["sleep", "600"], start_new_session=alone) for alone in (False, True)]
    with open("pids.part", "w") as file:
        print(os.getpid(), *(child.pid for child in children), file=file)
    os.rename("pids.part", "pids")
if habit == "chatty":
    os.write(2, b"warming up\n" * 20000)
say("a banner")
name = str(os.getpid()) if habit == "fickle" else os.environ["TICKCHECK_OPTIONS"] if habit == "options" else "reference"
say(json.dumps({"protocol": 1, "name": name}), flush=habit != "never-flushes")
if habit == "chatty":
    os.write(1, b"still warming up\n" * 20000)
for line in sys.stdin:
    scenario = json.loads(line)
    provoked = any(abs(body["velocity"][0]) > 100 for body in scenario["bodies"])
    if provoked and habit == "fickle":
        sys.exit(1)
    say(misbehave(scenario) if provoked else trace(scenario), flush=habit != "flushes-greeting-only")
    if habit == "answers-once":
        break
