"""A line at the top of the window, where it hides no landed block."""

from __future__ import annotations

import tkinter as tk

from common.texts import printable
from common.theme import Theme
from gui.widgets.box import WIDTH
from gui.widgets.canvas import text_font

SHOWN_MS = 12_000


class Notice(tk.Label):
    """A warning that goes away by itself, or when it is clicked."""

    def __init__(self, root: tk.Tk, zoom: float) -> None:
        font = text_font(15 * zoom)  # the screens use it too, so Tk need not load one of its own
        super().__init__(root, justify="left", pady=6, font=font)
        self.bind("<Button-1>", lambda event: self.place_forget())
        self.timer = "none"
        self.is_brief = False

    def show(self, words: str, theme: Theme, zoom: float, is_brief: bool) -> None:
        self.is_brief = is_brief
        self.configure(text=printable(words), wraplength=round((WIDTH - 40) * zoom))
        self.configure(background=theme.warm, foreground=theme.back, font=text_font(15 * zoom))
        self.place(relx=0, rely=0, relwidth=1)
        self.tkraise()
        self.after_cancel(self.timer)
        self.timer = self.after(SHOWN_MS, self.place_forget)

    def hide_if_brief(self) -> None:
        if self.is_brief:
            self.is_brief = False
            self.place_forget()

    def destroy(self) -> None:
        self.after_cancel(self.timer)
        super().destroy()
