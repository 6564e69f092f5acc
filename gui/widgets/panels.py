"""The cards beside a board: blocks to come, numbers, keys."""

from __future__ import annotations

from common.saved.bindings import Bindings, action_title, actions_of, labels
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
    if not count:
        return []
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

    def paint(self, words: str, colour: str = "") -> None:
        if words != self.words:
            self.words = words
            self.canvas.shrink_to_fit(self.item, self.box, words, self.size, bold=True)
            if colour:
                self.canvas.itemconfigure(self.item, fill=colour)


def titled_number(
    canvas: ScaledCanvas, box: Box, title: str, size: float = 30, colour: str = "", align: str = "w"
) -> Label:
    """Write a small title, and return the label for a number below it."""
    heading, number = box.cut_top(20, gap=0)
    canvas.write(heading, title, 15, canvas.theme.faint, align)
    return Label(canvas, number.replace(height=size * 1.25), size, colour, align)


def key_rows(bindings: Bindings, mode: Mode, side: str, most: int = 4) -> list[tuple[str, str]]:
    """Return each action's name and its keys, from the bindings that the game really uses."""
    return [
        (action_title(action), labels(bindings[side][action][:most])) for action in actions_of(mode)
    ]


def draw_table(
    canvas: ScaledCanvas,
    box: Box,
    rows: list[tuple[str, str]],
    size: float = 16,
    is_quiet: bool = False,  # True: faint, and with no card behind it
) -> None:
    """Draw names, with their values on the right."""
    if not is_quiet:
        canvas.card(box)
    faint = canvas.theme.faint
    for place, (name, value) in zip(box.inset(12, 8).rows(len(rows), gap=0), rows):
        item = canvas.write(place.replace(width=place.width * 0.6), name, size, faint)
        width = place.right - canvas.extent(item).right - 6
        rest = place.replace(left=place.right - width, width=width)
        canvas.write(rest, value, size, faint if is_quiet else "", "e", bold=not is_quiet)
