"""Define the starter's Game: a plain class with the parts of engine.Game that students need."""

from __future__ import annotations

from random import Random

from course.assignment.templates.numbers import HEIGHT, WIDTH
from engine.board import empty_grid


class Game:
    """Everything that one game remembers."""

    def __init__(self, random: Random | None = None) -> None:
        self.board = empty_grid(HEIGHT, WIDTH)
        self.now_block = None
        self.next_block = None
        self.score = 0
        self.lines = 0
        self.is_over = False
        self.random = random or Random()
