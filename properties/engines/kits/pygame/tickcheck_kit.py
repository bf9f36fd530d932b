"""Lets tickcheck play a game written in Python, with or without pygame. You need not edit this file.

Import it before pygame and before your game: from then on, what they print goes to standard error.
"""
import json
import os
import random
import sys
import traceback
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, Callable, Generic, Iterable, Mapping, Optional, TypeVar

Json = dict[str, Any]
Game = TypeVar("Game")

# Unless the game gives its bounds, the player may go this many pixels beyond the solids.
MARGIN = 1000

answers = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)
os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")


class Keyboard:
    """Makes buttons look like keys, both to pygame.event.get() and to pygame.key.get_pressed()."""

    def __init__(self, keys: Mapping[str, int]) -> None:
        import pygame
        self.pygame = pygame
        self.keys = keys
        self.down: defaultdict[int, bool] = defaultdict(bool)
        pygame.init()
        setattr(pygame.key, "get_pressed", lambda: self.down.copy())

    def reset(self) -> None:
        self.down.clear()
        self.pygame.event.clear()

    def hold(self, buttons: set[str]) -> None:
        for button, key in self.keys.items():
            if self.down[key] != (button in buttons):
                self.down[key] = button in buttons
                kind = self.pygame.KEYDOWN if self.down[key] else self.pygame.KEYUP
                self.pygame.event.post(self.pygame.event.Event(kind, key=key, mod=0, unicode=""))


@dataclass
class Kit(Generic[Game]):
    name: str
    # A list of names, or a pygame key for each name.
    buttons: Iterable[str]
    levels: list[str]
    # start(level, seed) makes a new game. `random` has been seeded.
    start: Callable[[str, int], Game]
    # tick(game, buttons, seconds) takes one tick, and describes it.
    tick: Callable[[Game, set[str], float], Json]
    # solids(game) lists shapes. It is asked again after a tick that says "solids_changed".
    solids: Callable[[Game], Iterable[Json]]
    # bounds(game) gives [x, y, width, height].
    bounds: Optional[Callable[[Game], Iterable[float]]] = None
    # frame(game, seconds, take_tick) runs one frame of your own loop, which calls take_tick(seconds) for each tick.
    frame: Optional[Callable[[Game, float, Callable[[float], None]], None]] = None
    tick_hz: float = 60
    # More keys for the greeting, such as "tolerance".
    greeting: Json = field(default_factory=dict)

    def serve(self) -> None:
        keyboard = Keyboard(self.buttons) if isinstance(self.buttons, Mapping) else None
        send(to_json({"protocol": 1, "name": self.name, "buttons": list(self.buttons), "levels": self.levels,
                      "features": ["loop"] if self.frame else [], "fixed": {"tick_hz": self.tick_hz}, **self.greeting}))
        for line in sys.stdin:
            try:
                send(Play(self, keyboard, json.loads(line)).answer())
            except Exception as error:
                traceback.print_exc()
                place = traceback.extract_tb(error.__traceback__)[-1]
                send(to_json({"error": f"{error!r} at {os.path.basename(place.filename)}:{place.lineno}"}))


class Play(Generic[Game]):
    def __init__(self, kit: Kit[Game], keyboard: Optional[Keyboard], request: Json) -> None:
        self.kit, self.keyboard, self.request = kit, keyboard, request
        self.held = [set(buttons) for ticks, *buttons in request["hold"] for _ in range(ticks)]
        self.taken = 0
        self.over = not self.held
        self.ticks: list[str] = []
        self.solid_ids: dict[str, int] = {}
        self.last_id = 0
        if keyboard:
            keyboard.reset()
        random.seed(request["seed"])
        self.game = kit.start(request["level"], request["seed"])

    def answer(self) -> str:
        solids = self.list_solids()["added"]
        level = ""
        if self.request.get("from", 1) == 1:
            bounds = self.kit.bounds(self.game) if self.kit.bounds else bounds_around(solids)
            level = f'"solids":{to_json(solids)},"bounds":{to_json(bounds)},'
        if self.kit.frame and "frames_ms" in self.request:
            for frame_ms in self.request["frames_ms"]:
                if not self.over:
                    self.kit.frame(self.game, frame_ms / 1000, self.take_tick)
        else:
            while not self.over:
                self.take_tick(1 / self.kit.tick_hz)
        return f'{{{level}"ticks":[{",".join(self.ticks)}]}}'

    def take_tick(self, seconds: float) -> None:
        if self.over:
            return
        buttons = self.held[self.taken]
        if self.keyboard:
            self.keyboard.hold(buttons)
        tick = dict(self.kit.tick(self.game, buttons, seconds))
        if tick.pop("solids_changed", False):
            tick.update(self.list_solids())
        self.taken += 1
        self.over = bool(tick.get("over")) or self.taken == len(self.held)
        if self.taken >= self.request.get("from", 1):
            # As text at once, since the next tick may change the lists that this one refers to.
            self.ticks.append(to_json({key: value for key, value in tick.items() if value or key == "bodies"}))

    def list_solids(self) -> Json:
        """What has gone and come since the last call. A solid keeps its id for as long as it keeps its shape."""
        shapes = {repr(shape): shape for shape in self.kit.solids(self.game)}
        removed = [self.solid_ids.pop(text) for text in list(self.solid_ids) if text not in shapes]
        added = []
        for text, shape in shapes.items():
            if text not in self.solid_ids:
                self.solid_ids[text] = self.last_id = self.last_id + 1
                added.append({**shape, "id": self.last_id})
        return {"removed": removed, "added": added}


def corners_of(shape: Json) -> Iterable[Iterable[float]]:
    if "polygon" in shape:
        return list(shape["polygon"])
    if "box" in shape:
        x, y, width, height = shape["box"]
        return [(x, y), (x + width, y + height)]
    *ends, radius = shape.get("circle") or shape["capsule"]
    return [(x + side, y + side) for x, y in zip(ends[::2], ends[1::2]) for side in (-radius, radius)]


def bounds_around(solids: list[Json]) -> list[float]:
    xs, ys = zip(*([corner for solid in solids for corner in corners_of(solid)] or [(0, 0)]))
    return [min(xs) - MARGIN, min(ys) - MARGIN, max(xs) - min(xs) + 2 * MARGIN, max(ys) - min(ys) + 2 * MARGIN]


# A pygame.Rect or a Vector2 is written as a list.
to_json = json.JSONEncoder(default=list, separators=(",", ":")).encode


def send(line: str) -> None:
    print(line, file=answers, flush=True)
