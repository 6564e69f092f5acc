"""The cards beside a board: blocks to come, numbers, keys."""

from __future__ import annotations

from common.saved.bindings import Bindings, actions_of, labels
from common.texts import text
from engine.blocks import Grid
from engine.matches.modes import Mode
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.tiles import Tiles, TileStyles, solid_styles


class BlockView:
    """One block of any size, in the middle of a box."""

    def __init__(self, canvas: ScaledCanvas, box: Box, letters: bool) -> None:
        self.canvas, self.box, self.letters = canvas, box, letters
        self.shown: TileStyles = {}

    def paint(self, grid: Grid, colour: str = "") -> None:
        styles = solid_styles(grid, top=-len(grid), colour=colour)  # negative rows: no background
        if styles != self.shown:
            self.shown = styles
            with self.canvas.layer(f"block{id(self)}"):
                if styles:
                    self.draw(styles)

    def draw(self, styles: TileStyles) -> None:
        rows = range(min(x for x, y in styles), max(x for x, y in styles) + 1)
        first, last = min(y for x, y in styles), max(y for x, y in styles)
        across, down = max(4, last - first + 1), max(2, len(rows)) + 0.4
        cell = min(self.box.width / across, self.box.height / down, 27)
        middle_x, middle_y = self.box.middle
        corner = (middle_x - cell * (first + last + 1) / 2, middle_y - cell * len(rows) / 2)
        Tiles(self.canvas, corner, rows, last + 1, cell, self.letters).paint(styles)


def block_card(
    canvas: ScaledCanvas, box: Box, title: str, count: int, letters: bool
) -> list[BlockView]:
    """Draw a card with room for some blocks, one under the other."""
    canvas.card(box)
    canvas.write(Box(box.left + 12, box.top + 4, box.width - 20, 26), title, 15, canvas.theme.faint)
    room = Box(box.left + 10, box.top + 28, box.width - 20, box.height - 34)
    return [BlockView(canvas, place, letters) for place in room.rows(count, gap=0)]


class Label:
    """A text that changes. It shrinks when it outgrows its box."""

    def __init__(
        self, canvas: ScaledCanvas, box: Box, size: float, colour: str = "", align: str = "w"
    ) -> None:
        self.canvas, self.box, self.size, self.words = canvas, box, size, ""
        self.item = canvas.write(box, "", size, colour, align, bold=True)

    def paint(self, words: str, size: float = 0) -> None:
        if words != self.words:
            self.words = words
            self.canvas.shrink_to_fit(self.item, self.box, words, size or self.size, bold=True)


def number_card(canvas: ScaledCanvas, box: Box, title: str) -> Label:
    canvas.card(box)
    inside = box.inset(12, 4)
    canvas.write(inside.replace(height=inside.height * 0.4), title, 15, canvas.theme.faint)
    place = inside.replace(top=inside.top + inside.height * 0.38, height=inside.height * 0.6)
    return Label(canvas, place, min(32, box.height * 0.42))


def key_rows(bindings: Bindings, mode: Mode, side: str, most: int = 4) -> list[tuple[str, str]]:
    """Return each action's name and its keys, from the bindings that the game really uses."""
    return [
        (text(f"action.{action}"), labels(bindings[side][action][:most]))
        for action in actions_of(mode)
    ]


def table_card(
    canvas: ScaledCanvas,
    box: Box,
    rows: list[tuple[str, str]],
    size: float = 16,
    split: float = 0.55,
) -> None:
    """Draw a card of names, with their values on the right."""
    canvas.card(box)
    for place, (name, value) in zip(box.inset(12, 8).rows(len(rows), gap=0), rows):
        width = place.width * split
        canvas.write(place.replace(width=width), name, size, canvas.theme.faint)
        rest = place.replace(left=place.left + width, width=place.width - width)
        canvas.write(rest, value, size, align="e", bold=True)
