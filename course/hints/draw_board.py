"""Draw one of describe.py's pictures on a screen."""

from __future__ import annotations

import math
from itertools import product

from common.theme import block_colour
from course.hints import describe
from engine.blocks import Cell
from engine.rules import Rules
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas

COLOURS = {describe.FIXED: block_colour("#"), describe.FALLING: block_colour("I")}


def draw_board(
    canvas: ScaledCanvas,
    first: Box,
    rows: range,
    picture: describe.Picture,
    wrong: set[Cell],
    rules: Rules,
) -> None:
    """Draw some rows of a board, with their numbers. `first` is the place of the first cell."""
    theme, cell = canvas.theme, first.width

    def place(x: int, y: int) -> Box:
        return first.replace(left=first.left + y * cell, top=first.top + (x - rows.start) * cell)

    shown = list(product(rows, range(-1, rules.width + 1)))  # with a column beyond each wall
    for x, y in shown:
        is_inside = 0 <= x < rules.height and 0 <= y < rules.width
        if is_inside or (x, y) in picture:
            colour = COLOURS.get(picture.get((x, y), ""), theme.well)
            canvas.rectangle(place(x, y), colour, theme.edge)
        elif y < 0 and x % math.ceil(13 / cell) == 0:
            margin = place(x, 0).replace(left=first.left - 24, width=21)
            canvas.write(margin, str(x), 12, theme.faint, "e")
    for x, y in wrong.intersection(shown):
        canvas.rectangle(place(x, y), "", theme.bad, line=2)
