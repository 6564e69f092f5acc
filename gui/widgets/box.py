"""Rectangles, for laying a screen out. Their numbers are units: at 100%, a unit is a pixel."""

from __future__ import annotations

from typing import Iterator, NamedTuple, Optional, Sequence, Union

WIDTH, HEIGHT = 1000, 680  # of a full screen
REST = None  # as the size of a row or a column: the room that the others leave
Sizes = Union[int, Sequence[Optional[float]]]  # a count of equal parts, or the size of each part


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

    def centred(self, width: float, height: float) -> Box:
        """Return a box of another size with the same middle."""
        return self.inset((self.width - width) / 2, (self.height - height) / 2)

    def cut_top(self, height: float, gap: float = 10) -> tuple[Box, Box]:
        """Return a strip from the top, and what is left below it."""
        rest = self.replace(top=self.top + height + gap, height=self.height - height - gap)
        return self.replace(height=height), rest

    def cut_bottom(self, height: float, gap: float = 10) -> tuple[Box, Box]:
        """Return a strip from the bottom, and what is left above it."""
        rest, strip = self.cut_top(self.height - height - gap, gap)
        return strip, rest

    def rows(self, sizes: Sizes, gap: float = 10) -> list[Box]:
        """Return rows: a count of equal ones, or one for each height in a list.

        >>> [(row.top, row.height) for row in Box(0, 0, 500, 300).rows([40, REST, 60])]
        [(0, 40), (50, 180.0), (240.0, 60)]
        """
        parts = spans(self.top, self.height, sizes, gap)
        return [self.replace(top=top, height=height) for top, height in parts]

    def columns(self, sizes: Sizes, gap: float = 10) -> list[Box]:
        """Return columns: a count of equal ones, or one for each width in a list."""
        parts = spans(self.left, self.width, sizes, gap)
        return [self.replace(left=left, width=width) for left, width in parts]

    def split(self, shares: list[int], gap: float = 10) -> list[Box]:
        """Return columns whose widths are in proportion to some numbers."""
        scale = (self.width - gap * (len(shares) - 1)) / sum(shares)
        return self.columns([share * scale for share in shares], gap)


SCREEN = Box(0, 0, WIDTH, HEIGHT)


def spans(start: float, length: float, sizes: Sizes, gap: float) -> Iterator[tuple[float, float]]:
    """Yield the start and the size of each part of a length. All that are REST get equal shares."""
    sizes = [REST] * sizes if isinstance(sizes, int) else sizes
    left_over = length - gap * (len(sizes) - 1) - sum(filter(None, sizes))
    for size in sizes:
        size = left_over / sizes.count(REST) if size is None else size
        yield start, size
        start += size + gap
