"""The board as the program holds it: one character for each cell, between its axes."""

from __future__ import annotations

from engine.blocks import EMPTY, Cell, Grid, cells
from engine.game import Game
from engine.rules import Rules
from gui.widgets.board_view import ROWS_ABOVE, rows_above
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas


class CharGrid:
    """A text item for each cell, and what each shows now."""

    def __init__(self, canvas: ScaledCanvas, box: Box, rules: Rules) -> None:
        self.canvas = canvas
        self.items: dict[Cell, int] = {}
        self.shown: dict[Cell, tuple[str, str]] = {}
        heading, *rows = box.rows(1 + ROWS_ABOVE + rules.height, gap=0)
        size = min(heading.height * 0.9, 1.3 * (box.width - 36) / rules.width)

        def split(row: Box) -> list[Box]:
            """Return the place for the row's number, and then one for each cell."""
            rest = Box(row.left + 36, row.top, row.width - 36, row.height)
            return [row.replace(width=34), *rest.columns(rules.width, gap=0)]

        for place, words in zip(split(heading), ["", *range(rules.width)]):
            canvas.write(place, str(words), 0.7 * size, canvas.theme.accent, "center", mono=True)
        for x, row in enumerate(rows, start=-ROWS_ABOVE):
            number, *places = split(row)
            canvas.write(number, str(x), 0.7 * size, canvas.theme.accent, "center", mono=True)
            for y, place in enumerate(places):
                self.items[x, y] = canvas.write(place, "", size, "", "center", mono=True, bold=True)

    def paint(self, picture: Grid, game: Game) -> None:
        theme, block, rows = self.canvas.theme, game.now_block, rows_above(game) + picture
        falling = [] if game.is_over else cells(block)
        for (x, y), item in self.items.items():
            char, colour = rows[x + ROWS_ABOVE][y], theme.text
            if (x, y) in falling:
                char = block.block[x - block.x][y - block.y] if x < 0 else char
                colour = theme.warm
            if char == EMPTY and x >= 0:
                char, colour = ".", theme.faint
            if self.shown.get((x, y)) != (char, colour):
                self.shown[x, y] = (char, colour)
                self.canvas.itemconfigure(item, text=char, fill=colour)
