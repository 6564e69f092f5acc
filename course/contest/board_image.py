"""Draw a board as one image. 24 BoardViews would be thousands of images: too many for Windows."""

from __future__ import annotations

import tkinter as tk

from common.theme import block_colour
from engine.blocks import EMPTY, Grid
from engine.board import empty_grid
from engine.rules import Rules
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.tiles import SOLID, TileStyle, fill, tile_image


def copy_into(target: tk.PhotoImage, source: tk.PhotoImage, *corners: int) -> None:
    target.tk.call(target, "copy", source, "-to", *corners)  # a method only from Python 3.13 on


class BoardImage:
    """A double-buffered board: changes go to a hidden image, which is then shown in one step."""

    def __init__(self, canvas: ScaledCanvas, room: Box, rules: Rules) -> None:
        self.canvas, self.colour = canvas, ""
        self.size = size = canvas.px(
            min(room.width / rules.width, room.height / rules.height) - 0.5
        )
        width, height = size * rules.width, size * rules.height
        self.buffer = tk.PhotoImage(master=canvas, width=width, height=height)
        self.visible = tk.PhotoImage(master=canvas, width=width, height=height)
        self.empty = tk.PhotoImage(master=canvas, width=size, height=size)
        fill(self.empty, canvas.theme.grid_line, 0, 0, size, size)
        fill(self.empty, canvas.theme.well, 0, 0, size - 1, size - 1)
        for image in (self.buffer, self.visible):
            copy_into(image, self.empty, 0, 0, width, height)
        self.picture = empty_grid(rules.height, rules.width)
        across, down = width / canvas.zoom, height / canvas.zoom
        self.box = Box(room.middle[0] - across / 2, room.top, across, down)
        canvas.create_image(
            canvas.px(self.box.left), canvas.px(room.top), image=self.visible, anchor="nw"
        )

    def paint(self, picture: Grid, colour: str) -> None:
        """Show a picture in one colour. If `colour` is "", each letter has its own colour."""
        if (picture, colour) == (self.picture, self.colour):
            return
        for x, row in enumerate(picture):
            for y, char in enumerate(row):
                if char != self.picture[x][y] or colour != self.colour:
                    copy_into(self.buffer, self.tile(char, colour), y * self.size, x * self.size)
        copy_into(self.visible, self.buffer, 0, 0)
        self.picture, self.colour = picture, colour

    def tile(self, char: str, colour: str) -> tk.PhotoImage:
        if char == EMPTY:
            return self.empty
        return tile_image(self.canvas, TileStyle(SOLID, colour or block_colour(char)), self.size)
