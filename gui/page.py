"""A Canvas that is drawn on in units, not pixels, so that one layout fits every window."""

from __future__ import annotations

import sys
import tkinter as tk
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Any, Callable, Iterator, NamedTuple

from common.texts import printable, text
from common.theme import Theme
from gui.line_breaks import broken_lines

WIDTH, HEIGHT = 1000, 680  # a full screen, in units; at 100% a unit is a pixel
SYSTEM = sys.platform if sys.platform in ("win32", "darwin") else "linux"
MONO = ["Consolas", "Menlo", "DejaVu Sans Mono"]  # on Windows, macOS and Linux
SMALLEST_TEXT = 9


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def but(self, **changes: float) -> Box:
        """The same box, but with another left, top, width or height."""
        return self._replace(**changes)

    def inset(self, across: float, down: float) -> Box:
        width, height = self.width - 2 * across, self.height - 2 * down
        return Box(self.left + across, self.top + down, width, height)

    def down(self, distance: float) -> Box:
        return self.but(top=self.top + distance)

    def columns(self, count: int, gap: float = 10) -> list[Box]:
        width = (self.width - gap * (count - 1)) / count
        return [self.but(left=self.left + n * (width + gap), width=width) for n in range(count)]

    def rows(self, count: int, gap: float = 10) -> list[Box]:
        height = (self.height - gap * (count - 1)) / count
        return [self.but(top=self.top + n * (height + gap), height=height) for n in range(count)]


ANCHORS: dict[str, Callable[[Box], tuple[float, float]]] = {  # Tk names them by the compass
    "nw": lambda box: (box.left, box.top),
    "w": lambda box: (box.left, box.middle[1]),
    "center": lambda box: box.middle,
    "e": lambda box: (box.right, box.middle[1]),
}


class Page(tk.Canvas):
    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        super().__init__(parent, highlightthickness=0, borderwidth=0)
        self.theme = theme
        self.zoom = 1.0  # pixels in a unit
        self.tag = ""  # the layer that new items join
        self.images: dict[Any, tk.PhotoImage] = {}  # Tk forgets an image that Python does not hold

    def reset(self, width: float, height: float, zoom: float, theme: Theme) -> None:
        """Become a blank page in the middle of the window."""
        self.delete("all")
        for child in self.winfo_children():
            child.destroy()
        if (zoom, theme) != (self.zoom, self.theme):
            self.images.clear()
        self.zoom, self.theme = zoom, theme
        self.configure(background=theme.back)
        self.place(
            relx=0.5, rely=0.5, anchor="center", width=self.px(width), height=self.px(height)
        )

    def ask(self, *command: object) -> Any:
        """Call the Canvas in Tk's own words: ask("itemconfigure", item, "-image", image).

        That is ten times quicker than itemconfigure(item, image=image), which counts for tiles.
        """
        return self.tk.call(str(self), *command)

    def px(self, units: float) -> int:
        return round(units * self.zoom)

    @cached_property
    def mono_family(self) -> str:
        """The first of our choices that is installed. Tk guarantees some font named Courier."""
        for family in MONO:
            if int(self.tk.call("font", "metrics", (family, -16), "-fixed")):
                return family
        return "Courier"

    def font(self, size: float, bold: bool = False, mono: bool = False) -> tuple[str, int, str]:
        family = self.mono_family if mono else text(f"language.font.{SYSTEM}")
        return family, -max(1, self.px(size)), "bold" if bold else "normal"  # minus means pixels

    @contextmanager
    def layer(self, tag: str) -> Iterator[None]:
        """What is drawn in here replaces what was drawn in this layer before."""
        self.delete(tag)
        self.tag = tag
        try:
            yield
        finally:
            self.tag = ""

    def rectangle(self, box: Box, fill: str = "", outline: str = "", line: float = 1) -> int:
        corners = [self.px(n) for n in (box.left, box.top, box.right, box.bottom)]
        width = max(1, self.px(line))
        return self.create_rectangle(
            corners, fill=fill, outline=outline, width=width, tags=self.tag
        )

    def card(self, box: Box, fill: str = "", outline: str = "") -> int:
        """Draw a panel with softened corners."""
        left, top, right, bottom = (self.px(n) for n in (box.left, box.top, box.right, box.bottom))
        curve = [(0, self.px(6)), (self.px(2), self.px(2)), (self.px(6), 0)]
        points = [(left + a, top + b) for a, b in curve]
        points += [(right - b, top + a) for a, b in curve]
        points += [(right - a, bottom - b) for a, b in curve]
        points += [(left + b, bottom - a) for a, b in curve]
        fill, width = fill or self.theme.card, max(1, self.px(1))
        return self.create_polygon(points, fill=fill, outline=outline, width=width, tags=self.tag)

    def write(
        self,
        box: Box,
        words: str,
        size: float = 16,
        colour: str = "",
        align: str = "w",
        *,
        bold: bool = False,
        mono: bool = False,
        wrap: bool = False,
    ) -> int:
        """Draw text in a box. Fonts differ between systems, so it shrinks if it does not fit."""
        x, y = ANCHORS[align](box)
        style: dict[str, Any] = {
            "anchor": align,
            "justify": "center" if align == "center" else "left",
            "fill": colour or self.theme.text,
            "font": self.font(size, bold, mono),
            "width": self.px(box.width) if wrap else 0,
        }
        item = self.create_text(self.px(x), self.px(y), tags=self.tag, **style)
        self.shrink_to_fit(item, box, words, size, bold, mono)
        return item

    def extent(self, item: int) -> Box:
        left, top, right, bottom = (n / self.zoom for n in self.bbox(item))
        return Box(left, top, right - left, bottom - top)

    def shrink_to_fit(
        self, item: int, box: Box, words: str, size: float, bold: bool, mono: bool = False
    ) -> None:
        """Put words into a text item, in the largest size up to the given one that fits."""
        slack = 4 / self.zoom  # Tk's bounding boxes are a little generous
        words = printable(words)
        wrap_at = int(self.itemcget(item, "width"))
        while True:
            font = self.font(size, bold, mono)
            lines = broken_lines(words, wrap_at, partial(self.measure, font)) if wrap_at else words
            self.ask("itemconfigure", item, "-text", lines, "-font", font)
            drawn = self.extent(item)
            is_too_tall = (wrap_at or "\n" in words) and drawn.height > box.height + slack
            if size <= SMALLEST_TEXT or not (is_too_tall or drawn.width > box.width + slack):
                return
            size -= 1

    def measure(self, font: tuple[str, int, str], words: str) -> int:
        return int(self.tk.call("font", "measure", font, words))
