"""A Canvas that is drawn on in units, not pixels, so that one layout fits every window."""

from __future__ import annotations

import math
import sys
import tkinter as tk
from contextlib import contextmanager
from functools import cached_property, partial
from tkinter.font import Font
from typing import Any, Callable, Iterator

from common.line_breaks import wrapped_lines
from common.texts import printable, text
from common.theme import Theme
from engine.problem import Problem
from gui.widgets.box import Box

MONO = ["Consolas", "Menlo", "DejaVu Sans Mono"]  # on Windows, macOS and Linux
MIN_TEXT_SIZE = 9
SYSTEM = sys.platform if sys.platform in ("win32", "darwin") else "linux"

ANCHORS: dict[str, Callable[[Box], tuple[float, float]]] = {  # Tk names them by the compass
    "nw": lambda box: (box.left, box.top),
    "w": lambda box: (box.left, box.middle[1]),
    "center": lambda box: box.middle,
    "e": lambda box: (box.right, box.middle[1]),
}


def text_font(pixels: float, bold: bool = False, family: str = "") -> tuple[str, int, str]:
    """Return a font for the chosen language. A negative size means pixels to Tk."""
    family = family or text(f"language.font.{SYSTEM}")
    return family, -max(1, round(pixels)), "bold" if bold else "normal"


def as_hex(widget: tk.Misc, colour: str) -> str:
    """Return a colour such as "pink" as "#ffc0cb". Only Tk knows the names."""
    if colour.startswith("#") and len(colour) == 7 and set(colour[1:]) <= set("0123456789abcdef"):
        return colour  # asking would cost a round trip to the display
    try:
        return "#" + bytes(part // 256 for part in widget.winfo_rgb(colour)).hex()
    except tk.TclError:
        raise Problem("bad_colour", colour=colour) from None


class ScaledCanvas(tk.Canvas):
    """A Canvas with a zoom and a theme, and short ways to draw cards and text in a Box."""

    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        super().__init__(parent, highlightthickness=0, borderwidth=0)
        self.theme = theme
        self.zoom = 1.0  # pixels in a unit
        self.tag = ""  # the layer that new items join
        self.lasting_widgets: list[tk.Widget] = []  # reset() destroys all others
        self.images: dict[Any, tk.PhotoImage] = {}  # Tk forgets an image that Python does not hold
        self.fonts: dict[tuple[str, int, str], Font] = {}  # and a font too

    def reset(self, width: float, height: float, zoom: float, theme: Theme) -> None:
        """Become a blank canvas in the middle of the window."""
        self.delete("all")
        for child in self.winfo_children():
            if child not in self.lasting_widgets:
                child.destroy()
        if (zoom, theme) != (self.zoom, self.theme):
            self.images.clear()
            self.fonts.clear()
        self.zoom, self.theme = zoom, theme
        self.configure(background=theme.back)
        self.place(
            relx=0.5, rely=0.5, anchor="center", width=self.px(width), height=self.px(height)
        )

    def destroy(self) -> None:
        self.images.clear()  # now, or the garbage collector might call Tk from another thread
        self.fonts.clear()
        super().destroy()

    def put_widget(self, widget: tk.Widget, box: Box) -> None:
        left, top, width, height = map(self.px, box)
        widget.place(x=left, y=top, width=width, height=height)

    def px(self, units: float) -> int:
        return round(units * self.zoom)

    @cached_property
    def mono_family(self) -> str:
        """The first of our choices that is installed. Tk guarantees some font named Courier."""
        for family in MONO:
            if Font(self, font=(family, -16)).metrics("fixed"):
                return family
        return "Courier"

    def font(self, size: float, bold: bool = False, mono: bool = False) -> tuple[str, int, str]:
        return text_font(size * self.zoom, bold, self.mono_family if mono else "")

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

    def put_image(self, left: int, top: int, image: object, tags: tuple[str, ...] = ()) -> int:
        """Place an image, in pixels. A board has hundreds, so this asks Tk directly."""
        options = ("-anchor", "nw", "-image", image, "-tags", tags or self.tag)
        return int(self.tk.call(self, "create", "image", left, top, *options))

    def move_to(self, item: int, box: Box) -> None:
        """Give a rectangle a new place. In a box without height it is not seen."""
        self.coords(item, [self.px(n) for n in (box.left, box.top, box.right, box.bottom)])
        self.itemconfigure(item, state="normal" if box.height else "hidden")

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
        self.shrink_to_fit(item, box, words, size, bold, mono, wrap)
        return item

    def shout(self, box: Box, words: str, size: float, colour: str) -> None:
        """Write with a rim, so that the words can be read over any tiles."""
        item = self.write(box, words, size, colour, "center", bold=True)
        (x, y), rim = self.coords(item), max(2, self.px(size / 16))
        style = {name: self.itemcget(item, name) for name in ("text", "font", "justify")}
        for across, down in [(-rim, -rim), (rim, -rim), (-rim, rim), (rim, rim)]:
            self.create_text(x + across, y + down, fill=self.theme.well, tags=self.tag, **style)
        self.tag_raise(item)

    def extent(self, item: int) -> Box:
        """Return the box that an item covers: an empty one if the item has been deleted."""
        left, top, right, bottom = (n / self.zoom for n in self.bbox(item) or (0, 0, 0, 0))
        return Box(left, top, right - left, bottom - top)

    def shrink_to_fit(
        self, item: int, box: Box, words: str, size: float, bold: bool, mono: bool = False,
        wrap: bool = False,
    ) -> None:  # fmt: skip
        """Put words into a text item, in the largest size up to the given one that fits."""
        slack = 4 / self.zoom  # Tk's bounding boxes are a little generous
        while True:
            font, lines = self.font(size, bold, mono), printable(words).split("\n")
            if wrap:
                measure, width = partial(self.measure, font), self.px(box.width)
                lines = [p.rstrip() for line in lines for p in wrapped_lines(line, width, measure)]
            self.itemconfigure(item, text="\n".join(lines), font=font)
            drawn = self.extent(item)
            is_too_tall = (wrap or len(lines) > 1) and drawn.height > box.height + slack
            if size <= MIN_TEXT_SIZE or not (is_too_tall or drawn.width > box.width + slack):
                return
            fitting = size if wrap else math.ceil(size * (box.width + slack) / drawn.width)
            size = max(
                MIN_TEXT_SIZE, min(size - 1, fitting)
            )  # each size that is tried loads a font

    def measure(self, font: tuple[str, int, str], words: str) -> int:
        """Return how many pixels wide some words are."""
        if font not in self.fonts:
            self.fonts[font] = Font(self, family=font[0], size=font[1])
            self.fonts[font]["weight"] = font[2]
        return self.fonts[font].measure(words)
