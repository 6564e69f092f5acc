"""Darken a screen that lies behind a dialog.

Tk's widgets cannot be seen through. So the canvas gets a half-transparent picture on top of its
items, and each widget on it gets darker colours.
"""

from __future__ import annotations

import tkinter as tk
from contextlib import suppress
from functools import partial
from itertools import product
from tkinter import ttk
from typing import Any, Callable, Iterator

from common.theme import dimmed
from gui.widgets.canvas import ScaledCanvas, as_hex

PIXEL = (  # a PNG file of one black pixel that is as opaque as dimmed() needs
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR4nGNgYGCYCQAAngCaQ/N96wAAAABJRU5ErkJggg=="
)
SQUARE = 200  # pixels; many small pictures are quicker to make than a large one
COLOURS = ["background", "foreground", "highlightbackground", "fieldbackground", "troughcolor"]
COLOURS += ["bordercolor", "lightcolor", "darkcolor", "arrowcolor"]


Undo = Callable[[], object]


def dim(canvas: ScaledCanvas) -> Undo:
    """Darken a canvas and its widgets. Return the function that undoes that."""
    if "dark" not in canvas.images:
        canvas.images["dark"] = tk.PhotoImage(master=canvas, data=PIXEL).zoom(SQUARE)
    size = canvas.place_info()
    for x in range(0, int(size["width"]), SQUARE):
        for y in range(0, int(size["height"]), SQUARE):
            canvas.put_image(x, y, canvas.images["dark"], ("dark",))
    steps = list(darken_children(canvas))

    def undo() -> None:
        canvas.delete("dark")
        for step in steps:
            with suppress(tk.TclError):  # the widget has gone meanwhile
                step()

    return undo


def darken_children(parent: tk.Misc) -> Iterator[Undo]:
    for widget in parent.winfo_children():
        if isinstance(widget, ttk.Widget):
            yield change(widget.cget, widget.configure, "style", dark_style(widget))
        else:
            for option in set(COLOURS).intersection(widget.keys()):
                yield change(widget.cget, widget.configure, option, darker(widget, widget[option]))
        if isinstance(widget, tk.Text):
            for tag, option in product(widget.tag_names(), ["background", "foreground"]):
                get, put = partial(widget.tag_cget, tag), partial(widget.tag_configure, tag)
                yield change(get, put, option, darker(widget, get(option)))
        yield from darken_children(widget)


def change(get: Callable[[str], Any], put: Callable[..., Any], option: str, value: str) -> Undo:
    """Set an option. It is set back later, unless its screen has changed it meanwhile."""
    before = get(option)
    put(**{option: value})
    return lambda: str(get(option)) == value and put(**{option: before})


def darker(widget: tk.Misc, colour: Any) -> str:
    """Dim any colour that Tk knows. No colour stays no colour."""
    return dimmed(as_hex(widget, str(colour))) if str(colour) else ""


def dark_style(widget: ttk.Widget) -> str:
    """Make a darker copy of a ttk widget's style, and return its name."""
    style, name = ttk.Style(widget), str(widget["style"]) or widget.winfo_class()
    if isinstance(widget, ttk.Scrollbar):
        name = f"{str(widget['orient']).title()}.{name}"
    for part in [name, f"{name}.Heading"] if isinstance(widget, ttk.Treeview) else [name]:
        colours = {option: style.lookup(part, option) for option in COLOURS}
        style.configure(f"Dark.{part}", **{o: darker(widget, c) for o, c in colours.items() if c})
    if isinstance(widget, ttk.Treeview):
        selected = darker(widget, style.lookup(name, "background", ["selected"]))
        style.map(f"Dark.{name}", background=[("selected", selected)])
    return f"Dark.{name}"
