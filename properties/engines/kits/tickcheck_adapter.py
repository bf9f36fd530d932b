"""Lets tickcheck test a game loop: tickcheck check --engine-cmd 'python3 tickcheck_adapter.py'

Units are pixels and seconds, y points down, and a position is a top-left corner.
"""
import json
import sys
from typing import Any

Json = dict[str, Any]

# Name only the features that your game has. `tickcheck doctor` measures the rest, and prints a line to paste here.
GREETING = json.loads("""
{"protocol": 1, "name": "my-game", "features": ["loop", "gravity", "kill"]}
""")


# ---- YOUR GAME: replace these classes with your own, or make them call it. ----

class Body:
    def __init__(self, spec: Json) -> None:
        self.id: int = spec["id"]
        self.position: list[float] = spec["box"][:2]
        self.size: list[float] = spec["box"][2:]
        self.velocity: list[float] = spec["velocity"]


class Game:
    def __init__(self, scenario: Json) -> None:
        self.step_s: float = 1 / scenario["tick_hz"]
        self.max_frame_s: float = scenario["max_frame_ms"] / 1000
        self.gravity: list[float] = scenario.get("gravity", [0, 0])
        self.unspent_s = 0.0
        # Create the bodies in the order given: never sort them.
        self.walls = [Body(spec) for spec in scenario["bodies"] if spec["kind"] == "static"]
        self.movers = [Body(spec) for spec in scenario["bodies"] if spec["kind"] != "static"]

    def steps_due(self, frame_s: float) -> int:
        self.unspent_s += min(max(frame_s, 0), self.max_frame_s)
        steps, self.unspent_s = divmod(self.unspent_s, self.step_s)
        return int(steps)

    def apply(self, command: Json) -> None:
        body = next((body for body in self.movers if body.id == command["id"]), None)
        if body is None:
            return
        if "velocity" in command:
            body.velocity = list(command["velocity"])
        if "impulse" in command:
            body.velocity = [old + more for old, more in zip(body.velocity, command["impulse"])]
        if "kill" in command:
            self.movers.remove(body)

    def step(self) -> None:
        for body in self.movers:
            for axis in (0, 1):
                body.velocity[axis] += self.gravity[axis] * self.step_s
                self.move(body, axis, body.velocity[axis] * self.step_s)

    def move(self, body: Body, axis: int, distance: float) -> None:
        """Moves along one axis, as far as the first wall."""
        if distance == 0:
            return
        rounding = 1e-7
        for wall in self.walls:
            room = gap(body, wall, axis) if distance > 0 else gap(wall, body, axis)
            if -rounding <= room < abs(distance):
                if max(gap(body, wall, 1 - axis), gap(wall, body, 1 - axis)) > -rounding:
                    continue  # it is beside the path
                distance = max(room, 0) if distance > 0 else -max(room, 0)
                body.velocity[axis] = 0
        body.position[axis] += distance


def gap(first: Body, second: Body, axis: int) -> float:
    return second.position[axis] - (first.position[axis] + first.size[axis])


# ---- THE ADAPTER: turns a scenario into a trace. ----

def play(scenario: Json) -> Json:
    game = Game(scenario)  # a new one each time: nothing may be left of the last scenario
    inputs: dict[int, list[Json]] = {}
    for command in scenario["inputs"]:
        inputs.setdefault(command["tick"], []).append(command)
    ticks: list[Json] = []
    frames: list[Json] = []

    def take_steps(count: int) -> None:
        for _ in range(count):
            for command in inputs.get(len(ticks) + 1, []):  # ticks count from 1
                game.apply(command)
            game.step()
            ticks.append({"bodies": [{"id": body.id, "position": list(body.position), "velocity": list(body.velocity)}
                                     for body in game.movers]})

    take_steps(scenario.get("ticks", 0))
    for frame_ms in scenario.get("frames_ms", []):
        frames.append({"steps": game.steps_due(frame_ms / 1000)})
        take_steps(frames[-1]["steps"])
    return {"ticks": ticks, "frames": frames}


if __name__ == "__main__":
    print(json.dumps(GREETING), flush=True)
    for line in sys.stdin:
        print(json.dumps(play(json.loads(line))), flush=True)
