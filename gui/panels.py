"""The cards beside a board: blocks to come, numbers, keys."""

from __future__ import annotations

from common.saved.bindings import Bindings, actions_of, labels
from common.texts import text
from engine.blocks import Grid
from engine.modes import Mode
from gui.page import Box, Page
from gui.tiles import Tiles, solid_looks


class BlockView:
    """One block, in the middle of a box."""

    def __init__(self, page: Page, box: Box, letters: bool) -> None:
        self.page, self.box = page, box
        cell = min(box.width / 4, box.height / 2.4, 27)
        self.tiles = Tiles(page, box.middle, range(-4, 0), 4, cell, letters)
        self.shown: tuple[Grid, str] = ([], "")
        self.shift = (0, 0)

    def paint(self, grid: Grid, colour: str = "") -> None:
        if (grid, colour) == self.shown:
            return
        self.shown = ([list(row) for row in grid], colour)
        looks = solid_looks(grid, top=-4, colour=colour)
        self.tiles.paint(looks)
        if looks:
            rows, columns = [x + 4 for x, y in looks], [y for x, y in looks]
            across = -(min(columns) + max(columns) + 1) * self.tiles.size // 2
            down = -(min(rows) + max(rows) + 1) * self.tiles.size // 2
            self.page.move(self.tiles.tag, across - self.shift[0], down - self.shift[1])
            self.shift = (across, down)


def block_card(page: Page, box: Box, title: str, count: int, letters: bool) -> list[BlockView]:
    """Draw a card with room for some blocks, one under the other."""
    page.card(box)
    page.write(Box(box.left + 12, box.top + 4, box.width - 20, 26), title, 15, page.theme.faint)
    room = Box(box.left + 10, box.top + 28, box.width - 20, box.height - 34)
    return [BlockView(page, place, letters) for place in room.rows(count, gap=0)]


class Label:
    """A text that changes. It shrinks when it outgrows its box."""

    def __init__(self, page: Page, box: Box, size: float, colour: str = "", align: str = "w"):
        self.page, self.box, self.size, self.words = page, box, size, ""
        self.item = page.write(box, "", size, colour, align, bold=True)

    def paint(self, words: str, size: float = 0) -> None:
        if words != self.words:
            self.words = words
            self.page.shrink_to_fit(self.item, self.box, words, size or self.size, bold=True)


def number_card(page: Page, box: Box, title: str) -> Label:
    page.card(box)
    inside = box.inset(12, 4)
    page.write(inside.but(height=inside.height * 0.4), title, 15, page.theme.faint)
    place = inside.but(top=inside.top + inside.height * 0.38, height=inside.height * 0.6)
    return Label(page, place, min(32, box.height * 0.42))


def key_rows(bindings: Bindings, mode: Mode, seat: str, most: int = 4) -> list[tuple[str, str]]:
    """Return each action's name and its keys, from the bindings that the game really uses."""
    return [
        (text(f"action.{action}"), labels(bindings[seat][action][:most]))
        for action in actions_of(mode)
    ]


def table_card(
    page: Page, box: Box, rows: list[tuple[str, str]], size: float = 16, split: float = 0.55
) -> None:
    """Draw a card of names, with their values on the right."""
    page.card(box)
    for place, (name, value) in zip(box.inset(12, 8).rows(len(rows), gap=0), rows):
        width = place.width * split
        page.write(place.but(width=width), name, size, page.theme.faint)
        rest = place.but(left=place.left + width, width=place.width - width)
        page.write(rest, value, size, align="e", bold=True)
