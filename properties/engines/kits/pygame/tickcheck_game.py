"""Lets tickcheck play a pygame game: tickcheck play --game-cmd 'python3 tickcheck_game.py'

Units are pixels, y points down, and a box is [left, top, width, height].
"""
from tickcheck_kit import Json, Kit  # first, so that nothing else prints into the protocol

import pygame

# ---- YOUR GAME: import your own in place of this one. Its key opens the door to the exit. ----

WALLS = [(0, 164, 320, 16), (0, 0, 320, 16), (0, 16, 16, 148), (304, 16, 16, 148), (96, 128, 48, 8)]
DOOR = pygame.Rect(240, 16, 8, 148)
KEY = pygame.Rect(116, 112, 8, 8)


class Game:
    def __init__(self) -> None:
        self.player = pygame.Rect(32, 152, 8, 12)
        self.walls = [pygame.Rect(wall) for wall in WALLS] + [DOOR]
        self.fall_speed = 0.0
        self.has_key = False

    def update(self) -> None:
        keys = pygame.key.get_pressed()
        for event in pygame.event.get():
            if event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE and self.is_blocked(0, 1):
                self.fall_speed = -7.5
        self.fall_speed += 0.5
        self.move(keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], 0, 2)
        if not self.move(0, 1 if self.fall_speed > 0 else -1, int(abs(self.fall_speed))):
            self.fall_speed = 0
        if not self.has_key and self.player.colliderect(KEY):
            self.has_key = True
            self.walls.remove(DOOR)

    def is_blocked(self, x: int, y: int) -> bool:
        return any(wall.colliderect(self.player.move(x, y)) for wall in self.walls)

    def move(self, x: int, y: int, pixels: int) -> bool:
        """A pixel at a time, so that no wall is skipped. False if one is in the way."""
        for _ in range(pixels):
            if self.is_blocked(x, y):
                return False
            self.player.move_ip(x, y)
        return True


# ---- THE THREE FUNCTIONS ----

def start(level: str, seed: int) -> Game:
    return Game()  # a new one each time: nothing may be left of the last play


def tick(game: Game, buttons: set[str], seconds: float) -> Json:
    had_key = game.has_key
    game.update()  # the kit has pressed the keys
    return {"bodies": [{"id": 1, "box": game.player}], "state": {"key": game.has_key},
            "solids_changed": game.has_key != had_key, "reached": "exit" if game.player.x > 280 else None}


def solids(game: Game) -> list[Json]:
    return [{"box": wall} for wall in game.walls]


Kit(name="my-game", buttons={"left": pygame.K_LEFT, "right": pygame.K_RIGHT, "jump": pygame.K_SPACE},
    levels=["room"], start=start, tick=tick, solids=solids).serve()
