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

    for x, y in product(rows, range(-1, rules.width + 1)):
        is_inside = 0 <= x < rules.height and 0 <= y < rules.width
        if is_inside or (x, y) in picture:
            canvas.rectangle(
                place(x, y), COLOURS.get(picture.get((x, y), ""), theme.well), theme.edge
            )
        if y < 0 and (x, y) not in picture and x % math.ceil(13 / cell) == 0:
            canvas.write(
                place(x, 0).replace(left=first.left - 24, width=21), str(x), 12, theme.faint, "e"
            )
    for x, y in wrong & set(product(rows, range(-1, rules.width + 1))):
        canvas.rectangle(place(x, y), "", theme.bad, line=2)
