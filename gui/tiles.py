"""A grid of tiles on the Canvas. Each cell is one item, made once; only changes are redrawn."""

from __future__ import annotations

import tkinter as tk
from typing import Dict, NamedTuple

from common.theme import block_colour, mix
from engine.blocks import Cell, Grid
from engine.board import filled_cells
from gui.page import Box, Page

SOLID, GHOST, FLAT = "solid", "ghost", "flat"


class Look(NamedTuple):
    style: str
    colour: str = ""
    letter: str = ""


Looks = Dict[Cell, Look]


def fill(image: tk.PhotoImage, colour: str, *corners: int) -> None:
    """Paint a rectangle of an image: left, top, right, bottom."""
    image.tk.call(image, "put", colour, "-to", *corners)


def tile_image(page: Page, style: str, colour: str, size: int) -> tk.PhotoImage:
    """Return the picture of one tile, painting it if this is the first time."""
    if (style, colour, size) in page.images:
        return page.images[style, colour, size]
    image = page.images[style, colour, size] = tk.PhotoImage(master=page, width=size, height=size)
    theme, end, bevel = page.theme, size - 1, max(1, size // 9)
    fill(image, theme.lattice, 0, 0, size, size)
    if style == SOLID:
        fill(image, mix(colour, "#000000", 0.35), 0, 0, end, end)
        light = mix(colour, "#ffffff", 0.45)
        for n in range(bevel):
            fill(image, light, 0, n, end - n, n + 1)
            fill(image, light, n, 0, n + 1, end - n)
        fill(image, colour, bevel, bevel, end - bevel, end - bevel)
    elif style == GHOST:
        rim = max(1, bevel - 1)
        fill(image, mix(colour, theme.faint, 0.35), 0, 0, end, end)
        fill(image, mix(theme.well, colour, 0.14), rim, rim, end - rim, end - rim)
    else:
        fill(image, colour, 0, 0, end, end)
    return image


def solid_looks(grid: Grid, top: int = 0, left: int = 0, colour: str = "") -> Looks:
    """Return the tiles for the filled cells of a grid whose corner is at (top, left)."""
    looks = {}
    for i, j in filled_cells(grid):
        char = grid[i][j]
        looks[top + i, left + j] = Look(SOLID, colour or block_colour(char), char)
    return looks


class Tiles:
    """An empty cell shows nothing, which is quicker than a picture of nothing."""

    def __init__(
        self, page: Page, corner: tuple[float, float], rows: range, columns: int, cell: float,
        letters: bool,
    ) -> None:  # fmt: skip
        self.page, self.rows, self.columns, self.tag = page, rows, columns, f"tiles{id(self)}"
        self.size = max(4, int(cell * page.zoom))  # whole pixels, so that every tile is sharp
        self.cell = self.size / page.zoom
        self.left, self.top = page.px(corner[0]), page.px(corner[1])
        self.shown: Looks = {}
        self.tiles: dict[Cell, int] = {}
        self.letters: dict[Cell, int] = {}
        if rows[-1] >= 0:
            self.draw_well()
        for x in rows:
            for y in range(columns):
                self.tiles[x, y] = self.create("image", *self.pixel(x, y), "-anchor", "nw")
        if letters:
            style = ("-font", page.font(cell * 0.6, bold=True, mono=True), "-fill", "#000")
            for place in self.tiles:
                middle = [n + self.size // 2 for n in self.pixel(*place)]
                self.letters[place] = self.create("text", *middle, *style)

    def create(self, *description: object) -> int:
        return int(self.page.ask("create", *description, "-tags", (self.tag, self.page.tag)))

    def draw_well(self) -> None:
        """The squared background. Rows with negative numbers lie above it."""
        theme, (left, top) = self.page.theme, self.pixel(0, 0)
        right, bottom = self.pixel(self.rows[-1] + 1, self.columns)
        self.create("rectangle", left, top, right, bottom, "-fill", theme.well, "-width", 0)
        for across in range(left + self.size - 1, right, self.size):
            self.create("line", across, top, across, bottom, "-fill", theme.lattice)
        for down in range(top + self.size - 1, bottom, self.size):
            self.create("line", left, down, right, down, "-fill", theme.lattice)

    def pixel(self, x: int, y: int) -> tuple[int, int]:
        """Return a cell's top left corner. The column goes across, and the row goes down."""
        return self.left + y * self.size, self.top + (x - self.rows[0]) * self.size

    def box(self, x: int, y: int, rows: int = 1, columns: int = 1) -> Box:
        """Return where some cells are on the page, in units."""
        left, top = (n / self.page.zoom for n in self.pixel(x, y))
        return Box(left, top, columns * self.cell, rows * self.cell)

    def show(self, place: Cell, look: Look | None) -> None:
        page = self.page
        image = tile_image(page, look.style, look.colour, self.size) if look else ""
        page.ask("itemconfigure", self.tiles[place], "-image", image)
        if self.letters:
            page.ask("itemconfigure", self.letters[place], "-text", look.letter if look else "")
        if look:
            self.shown[place] = look
        else:
            self.shown.pop(place, None)

    def paint(self, looks: Looks) -> None:
        """Show these tiles and no others."""
        for place in (looks.keys() | self.shown.keys()) & self.tiles.keys():
            self.show(place, looks.get(place))
