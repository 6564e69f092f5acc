"""A grid of tiles on the canvas. Each cell is one image item, made once."""

from __future__ import annotations

import tkinter as tk
from typing import Dict, NamedTuple

from common.theme import block_colour, mix
from engine.blocks import Cell, Grid
from engine.board import filled_cells
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas

SOLID, GHOST = "solid", "ghost"
PICTURE_CELL = 14  # units


class TileStyle(NamedTuple):
    """What one cell looks like."""

    kind: str  # SOLID, or GHOST for an outline
    colour: str
    letter: str = ""


TileStyles = Dict[Cell, TileStyle]


def solid_styles(grid: Grid, top: int = 0, left: int = 0, colour: str = "") -> TileStyles:
    """Return the tiles for the filled cells of a grid whose corner is at (top, left)."""
    styles = {}
    for i, j in filled_cells(grid):
        char = grid[i][j]
        styles[top + i, left + j] = TileStyle(SOLID, colour or block_colour(char), char)
    return styles


def fill(image: tk.PhotoImage, colour: str, left: int, top: int, right: int, bottom: int) -> None:
    image.put(colour, to=(left, top, right, bottom))  # type: ignore[arg-type]


class Tiles:
    """The canvas items of some rows and columns, and the style that each shows now."""

    def __init__(
        self, canvas: ScaledCanvas, corner: tuple[float, float], rows: range, columns: int,
        cell: float, letters: bool,
    ) -> None:  # fmt: skip
        """Rows from 0 on get a squared background. Rows with negative numbers lie above it."""
        self.canvas, self.rows, self.columns, self.tag = canvas, rows, columns, f"tiles{id(self)}"
        self.size = max(4, int(cell * canvas.zoom))  # whole pixels, so that every tile is sharp
        self.cell = self.size / canvas.zoom
        self.left, self.top = canvas.px(corner[0]), canvas.px(corner[1])
        self.shown: TileStyles = {}
        self.items: dict[Cell, int] = {}
        self.letters: dict[Cell, int] = {}
        tags, font = (self.tag, canvas.tag), canvas.font(cell * 0.6, bold=True, mono=letters)
        if rows[-1] >= 0:
            self.draw_background()
        for x in rows:
            for y in range(columns):
                left, top = self.pixel(x, y)
                self.items[x, y] = canvas.put_image(left, top, "", tags)
                if letters:
                    middle = (left + self.size // 2, top + self.size // 2)
                    self.letters[x, y] = canvas.create_text(
                        middle, font=font, fill="#000", tags=tags
                    )

    def paint(self, styles: TileStyles) -> None:
        """Show these tiles and no others. Drawing is slow, so change only the cells that differ."""
        for place in styles.keys() | self.shown.keys():
            style = styles.get(place)
            if style != self.shown.get(place) and place in self.items:
                image = tile_image(self.canvas, style, self.size) if style else ""
                self.canvas.itemconfigure(self.items[place], image=image)
                if self.letters:
                    self.canvas.itemconfigure(
                        self.letters[place], text=style.letter if style else ""
                    )
        self.shown = styles

    def add_tag(self, tag: str, cells: list[Cell]) -> None:
        """Give some cells' items a tag, by which they can be moved together."""
        for items in (self.items, self.letters):
            for place in items.keys() & cells:
                self.canvas.addtag_withtag(tag, items[place])

    def pixel(self, x: int, y: int) -> tuple[int, int]:
        """Return a cell's top left corner. The column goes across, and the row goes down."""
        return self.left + y * self.size, self.top + (x - self.rows[0]) * self.size

    def box(self, x: int, y: int, rows: int = 1, columns: int = 1) -> Box:
        """Return where some cells are on the canvas, in units."""
        left, top = (n / self.canvas.zoom for n in self.pixel(x, y))
        return Box(left, top, columns * self.cell, rows * self.cell)

    def draw_background(self) -> None:
        canvas, theme, tags = self.canvas, self.canvas.theme, (self.tag, self.canvas.tag)
        left, top = self.pixel(0, 0)
        right, bottom = self.pixel(self.rows[-1] + 1, self.columns)
        canvas.create_rectangle(left, top, right, bottom, fill=theme.well, width=0, tags=tags)
        for across in range(left + self.size - 1, right, self.size):
            canvas.create_line(across, top, across, bottom, fill=theme.grid_line, tags=tags)
        for down in range(top + self.size - 1, bottom, self.size):
            canvas.create_line(left, down, right, down, fill=theme.grid_line, tags=tags)


def draw_picture(canvas: ScaledCanvas, rows: list[str], middle: tuple[float, float]) -> None:
    """Draw small tiles that never change. A dot is empty, and a small letter is a ghost."""
    size = canvas.px(PICTURE_CELL)
    left = canvas.px(middle[0]) - size * len(rows[0]) // 2
    top = canvas.px(middle[1]) - size * len(rows) // 2
    for x, row in enumerate(rows):
        for y, char in enumerate(row):
            if char not in (".", " "):
                style = TileStyle(GHOST if char.islower() else SOLID, block_colour(char.upper()))
                canvas.put_image(left + y * size, top + x * size, tile_image(canvas, style, size))


def tile_image(canvas: ScaledCanvas, style: TileStyle, size: int) -> tk.PhotoImage:
    """Return the picture of one tile. Each is made when it is first needed."""
    name = (style.kind, style.colour, size)
    if name not in canvas.images:
        canvas.images[name] = new_image(canvas, style, size)
    return canvas.images[name]


def new_image(canvas: ScaledCanvas, style: TileStyle, size: int) -> tk.PhotoImage:
    colour, theme = style.colour, canvas.theme
    image = tk.PhotoImage(master=canvas, width=size, height=size)
    end, bevel = size - 1, max(1, size // 9)
    fill(image, theme.grid_line, 0, 0, size, size)
    if style.kind == SOLID:
        fill(image, mix(colour, "#000000", 0.35), 0, 0, end, end)
        light = mix(colour, "#ffffff", 0.45)
        for n in range(bevel):
            fill(image, light, 0, n, end - n, n + 1)
            fill(image, light, n, 0, n + 1, end - n)
        fill(image, colour, bevel, bevel, end - bevel, end - bevel)
    else:
        rim = max(1, bevel - 1)
        fill(image, mix(colour, theme.faint, 0.35), 0, 0, end, end)
        fill(image, mix(theme.well, colour, 0.14), rim, rim, end - rim, end - rim)
    return image
