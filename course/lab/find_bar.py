"""The fields for finding and replacing text in an editor."""

from __future__ import annotations

import tkinter as tk
from typing import Any, Callable, Literal

from course.lab.editing import one_undo_step
from course.lab.editor import Editor
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.field import Field
from gui.widgets.text_places import find_all


class FindBar(Field):
    """A search field. Typing finds the nearest match, and Enter finds the next."""

    def __init__(self, canvas: ScaledCanvas, editor: Callable[[], Editor]) -> None:
        """`editor` returns the editor that is shown."""
        super().__init__(canvas, lambda: self.find(">="))
        self.editor = editor
        self.replacement = Field(canvas, lambda: None)
        self.bind("<Return>", lambda event: self.find(">"))
        self.replacement.bind("<Return>", lambda event: self.replace_one())
        for field in (self, self.replacement):
            field.bind("<Escape>", self.back_to_editor)
            field.bind("<Tab>", self.to_other_field)
            canvas.lasting_widgets.append(field)

    def find(self, comparison: Literal[">", ">="]) -> None:
        is_found = self.editor().find(self.words.get(), comparison)
        self.configure(foreground=self.canvas.theme.text if is_found else self.canvas.theme.bad)

    def matches(self) -> list[tuple[str, str]]:
        """Return the matches that have the same letter case: to Python, x is not X."""
        text, words = self.editor().text, self.get()
        return [match for match in find_all(text, words) if text.get(*match) == words]

    def replace_one(self) -> None:
        """Replace the selected match, and go to the next."""
        text = self.editor().text
        selected = tuple(map(str, text.tag_ranges("sel")))
        if selected in self.matches():
            with one_undo_step(text):
                text.replace(selected[0], selected[1], self.replacement.get())
            self.find(">=")
        else:
            self.find(">" if selected else ">=")

    def replace_all(self) -> int:
        text, matches = self.editor().text, self.matches()
        with one_undo_step(text):
            for start, end in reversed(matches):
                text.replace(start, end, self.replacement.get())
        return len(matches)

    def to_other_field(self, event: tk.Event[Any]) -> str:
        is_replacing = self.replacement.winfo_ismapped()
        (self.replacement if event.widget is self and is_replacing else self).begin()
        return "break"

    def back_to_editor(self, event: tk.Event[Any]) -> str:
        self.editor().text.focus_set()
        return "break"
