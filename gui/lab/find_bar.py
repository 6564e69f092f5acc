"""The field under the editor in which to type what to find."""

from __future__ import annotations

import tkinter as tk
from typing import Any

from gui.lab.editor import Editor
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.field import Field


class FindBar(Field):
    """The words to find. Typing finds the nearest place, and Enter the next."""

    def __init__(self, canvas: ScaledCanvas, editor: Editor) -> None:
        super().__init__(canvas, lambda: self.find("insert"))
        self.editor = editor
        self.bind("<Return>", lambda event: self.find("insert + 1c"))
        self.bind("<Escape>", self.back_to_editor)

    def find(self, start: str) -> None:
        is_found = self.editor.find(self.words.get(), start)
        self.configure(foreground=self.canvas.theme.text if is_found else self.canvas.theme.bad)

    def back_to_editor(self, event: tk.Event[Any]) -> str:
        self.editor.text.focus_set()
        return "break"
