"""Draw the boards on a page with the game's BoardView. On the web they are plain text.

Boards stand side by side, two or more spaces apart. The first line has their titles. A row of
dashes is the top of the board: the rows before it lie above the board.
"""

from __future__ import annotations

import re
import tkinter as tk
from itertools import zip_longest

from engine.blocks import EMPTY
from engine.rules import Rules
from gui.widgets.board_view import BoardView
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.tiles import solid_styles

CELL, AXIS, TITLE = 26, 36, 30  # in units


def boards_of(picture: str) -> list[tuple[str, ...]]:
    """Return the lines of each board, with its title first.

    >>> boards_of("before  after\\nT..     .T.")
    [('before', 'T..'), ('after', '.T.')]
    """
    lines = [re.split(r" {2,}", line.strip()) for line in picture.split("\n")]
    return [tuple(filter(None, board)) for board in zip_longest(*lines)]


def draw_boards(parent: tk.Misc, like: ScaledCanvas, picture: str, width: float) -> ScaledCanvas:
    """Return a new canvas with the boards, in the theme and zoom of the canvas `like`."""
    boards = boards_of(picture)
    columns = max(len(board[1]) for board in boards)
    room = min(width / len(boards), max(210, 2 * AXIS + CELL * columns))
    cell = min(CELL, (room - AXIS - 12) / columns)
    canvas = ScaledCanvas(parent, like.theme)
    canvas.zoom, bottom = like.zoom, 0.0
    for number, (title, *lines) in enumerate(boards):
        above = next((n for n, line in enumerate(lines) if "-" in line), 0)
        rows = [list(line.replace(".", EMPTY)) for line in lines if "-" not in line]
        box = Box(number * room + AXIS, TITLE, cell * len(rows[0]), cell * len(rows))
        canvas.write(Box(box.left, 0, room - AXIS, TITLE), title, 15, like.theme.faint)
        rules = Rules(height=len(rows) - above, width=len(rows[0]))
        board = BoardView(canvas, box, rules, letters=True, above=above)
        board.tiles.paint(solid_styles(rows, top=-above))
        board.draw_axes()
        bottom = max(bottom, box.bottom)
    canvas.configure(width=canvas.px(room * len(boards)), height=canvas.px(bottom + TITLE))
    canvas.configure(background=like.theme.card)
    return canvas
