"""Run animations on a game's clock. effects.py says what they look like. A reader can skip both."""

from __future__ import annotations

from typing import Callable, NamedTuple

from gui.game.clock import Clock
from gui.widgets.canvas import ScaledCanvas

FRAME_MS = 16
Step = Callable[[float], object]  # it shows a frame, given the share of the time that has passed


class Animation(NamedTuple):
    """When an animation began, how long it takes, and the function that shows its frames."""

    began: float
    ms: float
    step: Step


class Animations:
    """The animations that are running. With none, the clock has no job for them.

    Each has a name, which is also the canvas tag of what it has drawn.
    """

    def __init__(self, canvas: ScaledCanvas, clock: Clock) -> None:
        self.canvas, self.clock = canvas, clock
        self.running: dict[str, Animation] = {}

    def start(self, name: str, ms: float, step: Step) -> None:
        """Show the first frame at once. This replaces any animation of the same name."""
        self.running[name] = Animation(self.clock.read(), ms, step)
        step(0)
        if "frame" not in self.clock.jobs:
            self.plan_frame()

    def finish(self, name: str) -> None:
        """Jump to the last frame, and remove what the animation has drawn."""
        if animation := self.running.pop(name, None):
            animation.step(1)
            self.canvas.delete(name)

    def finish_all(self) -> None:
        for name in list(self.running):
            self.finish(name)
        self.clock.cancel("frame")

    def show_frame(self) -> None:
        now = self.clock.read()
        for name, animation in list(self.running.items()):
            if now < animation.began + animation.ms:
                animation.step(part(now, animation.began, animation.began + animation.ms))
            else:
                self.finish(name)
        if self.running:
            self.plan_frame()

    def plan_frame(self) -> None:
        """Count from the real time, so that a slow machine skips frames and keeps its keys."""
        self.clock.at("frame", self.clock.read() + FRAME_MS * self.clock.speed, self.show_frame)


def mover(canvas: ScaledCanvas, tag: str) -> Callable[[float, float], None]:
    """Return a function that puts some items at a distance, in units, from where they are now."""
    moved = [0, 0]

    def move(across: float, down: float) -> None:
        x, y = canvas.px(across), canvas.px(down)
        if [x, y] != moved:
            canvas.move(tag, x - moved[0], y - moved[1])
            moved[:] = x, y

    return move


def part(share: float, start: float, end: float) -> float:
    """Return how far an animation is through one part of its time, from 0 to 1.

    >>> part(0.25, 0.5, 1), part(0.75, 0.5, 1)
    (0, 0.5)
    """
    return min(1, max(0, (share - start) / (end - start)))


def slowing(share: float) -> float:
    """Go from 0 to 1, quickly at first."""
    return 1 - (1 - share) ** 3
