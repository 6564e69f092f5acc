"""The widgets of a form that the game itself has no need of."""

from __future__ import annotations

import tkinter as tk
from tkinter import ttk
from typing import Sequence

from common.texts import printable
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.text_box import style_text
from gui.widgets.tiles import fill


class TextField(tk.Text):
    """Several lines to type in. It is kept during a redraw, with what has been typed."""

    def __init__(self, canvas: ScaledCanvas) -> None:
        super().__init__(canvas, undo=True, wrap="word")
        self.canvas = canvas
        canvas.lasting_widgets.append(self)
        # A Text would keep these keys for itself. Send them to the screen, as an Entry does.
        for sequence in ("<Tab>", "<<PrevWindow>>", "<Prior>", "<Next>"):
            self.bind(sequence, f"{self.winfo_toplevel().bind('<KeyPress>')}\nbreak")

    def restyle(self, box: Box, size: float) -> None:
        canvas, theme = self.canvas, self.canvas.theme
        style_text(self, canvas, canvas.font(size), theme.well)
        self.configure(insertbackground=theme.text, highlightthickness=1)
        self.configure(highlightbackground=theme.edge, highlightcolor=theme.accent)
        canvas.put_widget(self, box)

    def content(self) -> str:
        return self.get("1.0", "end-1c")

    def set_content(self, content: str) -> None:
        self.replace("1.0", "end", printable(content))
        self.edit_reset()


def move_focus(controls: Sequence[tk.Misc], direction: int) -> None:
    """Give the focus to the next (+1) or the previous (-1) control."""
    focus = controls[0].focus_lastfor()
    place = (controls.index(focus) if focus in controls else -1) + direction
    controls[place % len(controls)].event_generate("<<TraverseIn>>")
    controls[place % len(controls)].focus_set()


def checkbox(canvas: ScaledCanvas, box: Box, words: str, is_on: tk.BooleanVar) -> tk.Widget:
    tick = ttk.Checkbutton(canvas, text=words, style="Form.TCheckbutton")
    images = (checkbox_image(canvas, False), "selected", checkbox_image(canvas, True))
    tick.configure(variable=is_on, image=images, compound="left")  # type: ignore[call-overload]
    canvas.put_widget(tick, box)
    return tick


def checkbox_image(canvas: ScaledCanvas, is_on: bool) -> tk.PhotoImage:
    """Draw a checkbox with a tick. Tk's own has a cross, which looks like "no"."""
    px, theme = canvas.px, canvas.theme
    if ("tick", is_on) not in canvas.images:
        image = tk.PhotoImage(master=canvas, width=px(24), height=px(20))
        fill(image, theme.accent if is_on else theme.faint, 0, 0, px(20), px(20))
        if is_on:
            for left in range(3, 15):
                top = 13 - abs(left - 7)
                fill(image, theme.card, px(left), px(top - 1), px(left + 2), px(top + 2))
        else:
            fill(image, theme.well, px(1), px(1), px(19), px(19))
        canvas.images["tick", is_on] = image
    return canvas.images["tick", is_on]
