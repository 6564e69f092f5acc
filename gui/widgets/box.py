"""Rectangles, for laying a screen out. Their numbers are units: at 100%, a unit is a pixel."""

from __future__ import annotations

from typing import NamedTuple

WIDTH, HEIGHT = 1000, 680  # of a full screen


class Box(NamedTuple):
    """A rectangle. Its methods return new boxes, so a layout is written by cutting one up."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def contains(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def replace(self, **changes: float) -> Box:
        """Return the same box with another left, top, width or height."""
        return self._replace(**changes)

    def inset(self, across: float, down: float) -> Box:
        width, height = self.width - 2 * across, self.height - 2 * down
        return Box(self.left + across, self.top + down, width, height)

    def down(self, distance: float) -> Box:
        return self.replace(top=self.top + distance)

    def cut_top(self, height: float, gap: float = 10) -> tuple[Box, Box]:
        """Return a strip from the top, and what is left below it."""
        rest = self.replace(top=self.top + height + gap, height=self.height - height - gap)
        return self.replace(height=height), rest

    def cut_bottom(self, height: float, gap: float = 10) -> tuple[Box, Box]:
        """Return a strip from the bottom, and what is left above it."""
        rest, strip = self.cut_top(self.height - height - gap, gap)
        return strip, rest

    def columns(self, count: int, gap: float = 10) -> list[Box]:
        width = (self.width - gap * (count - 1)) / count
        return [self.replace(left=self.left + n * (width + gap), width=width) for n in range(count)]

    def split(self, shares: list[int], gap: float = 10) -> list[Box]:
        """Return columns whose widths are in proportion to some numbers."""
        scale = (self.width - gap * (len(shares) - 1)) / sum(shares)
        lefts = [self.left + sum(shares[:n]) * scale + n * gap for n in range(len(shares))]
        return [self.replace(left=left, width=share * scale) for left, share in zip(lefts, shares)]

    def rows(self, count: int, gap: float = 10) -> list[Box]:
        height = (self.height - gap * (count - 1)) / count
        return [
            self.replace(top=self.top + n * (height + gap), height=height) for n in range(count)
        ]
