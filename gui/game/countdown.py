"""3, 2, 1: before a race or a duel, and when one goes on after a pause."""

from __future__ import annotations

from functools import partial
from typing import Callable

from gui.game.clock import Clock
from gui.widgets.board_view import BoardView
from gui.widgets.canvas import ScaledCanvas

COUNTS, COUNT_MS = 3, 600


class Countdown:
    """The clock is put back for a countdown, so that it costs no playing time."""

    def __init__(self, clock: Clock, on_count: Callable[[], None]) -> None:
        self.clock, self.on_count = clock, on_count
        self.ends_at = clock.now  # keys count only from this time on
        self.number = 0  # the one to show

    def start(self) -> None:
        self.ends_at, self.number = max(self.ends_at, self.clock.now), COUNTS
        self.clock.set_time(self.ends_at - COUNTS * COUNT_MS)
        self.plan(COUNTS)

    def skip(self) -> None:
        """End it now. The self-test and the screenshots do not wait."""
        self.clock.cancel("countdown")
        self.clock.set_time(max(self.ends_at, self.clock.now))
        self.count(0)

    def plan(self, number: int) -> None:
        self.clock.at("countdown", self.ends_at - number * COUNT_MS, partial(self.count, number))

    def count(self, number: int) -> None:
        self.number = number
        if number:
            self.plan(number - 1)
        self.on_count()

    def draw(self, canvas: ScaledCanvas, boards: list[BoardView]) -> None:
        with canvas.layer("countdown"):
            for board in boards if self.number else []:
                canvas.shout(board.box, str(self.number), 4 * board.tiles.cell, canvas.theme.warm)
