"""The program's icon, for the window and for the exe."""

from __future__ import annotations

from typing import Iterator

from common.theme import mix

PICTURE = [".TTT",
           "J.T.",
           "J.OO",
           "JJOO"]  # fmt: skip
COLOURS = {"T": "#b065e8", "J": "#4f7df5", "O": "#f0c929"}  # an exe is built without Tk's names


def icon_squares(size: int) -> Iterator[tuple[str, tuple[int, int, int, int]]]:
    """Yield a colour and (left, top, right, bottom) for each square, from the back to the front."""
    yield "#11151f", (0, 0, size, size)
    cell, edge = size // 4, max(1, size // 32)
    for x, row in enumerate(PICTURE):
        for y, letter in enumerate(row):
            if letter != ".":
                colour, left, top = COLOURS[letter], y * cell, x * cell
                yield mix(colour, "#000000", 0.35), (left, top, left + cell, top + cell)
                yield colour, (left, top, left + cell - edge, top + cell - edge)
