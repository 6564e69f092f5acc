"""The field under the editor in which to type what to find."""

from __future__ import annotations

import tkinter as tk
from typing import Any

from gui.lab.editor import Editor
from gui.widgets.canvas import ScaledCanvas


class FindBar(tk.Entry):
    """The words to find. Typing finds the nearest place, and Enter the next."""

    def __init__(self, canvas: ScaledCanvas, editor: Editor) -> None:
        self.words = tk.StringVar(canvas)
        super().__init__(canvas, textvariable=self.words, borderwidth=0, highlightthickness=1)
        self.canvas, self.editor = canvas, editor
        self.words.trace_add("write", lambda *_: self.find("insert"))
        self.bind("<Return>", lambda event: self.find("insert + 1c"))
        self.bind("<Escape>", self.back_to_editor)

    def restyle(self) -> None:
        theme = self.canvas.theme
        self.configure(font=self.canvas.font(15), background=theme.well, foreground=theme.text)
        self.configure(highlightbackground=theme.edge, highlightcolor=theme.accent)
        self.configure(insertbackground=theme.text)

    def begin(self) -> None:
        self.focus_set()
        self.select_range(0, "end")

    def find(self, start: str) -> None:
        is_found = self.editor.find(self.words.get(), start)
        self.configure(foreground=self.canvas.theme.text if is_found else self.canvas.theme.bad)

    def back_to_editor(self, event: tk.Event[Any]) -> str:
        self.editor.text.focus_set()
        return "break"
