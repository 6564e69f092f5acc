"""An editor for each of the Lab's open files, and the row of tabs that chooses one."""

from __future__ import annotations

import tkinter as tk
from functools import partial
from typing import Any, Callable, Literal

from common.texts import text
from course.lab.debug_run import Breakpoints
from course.lab.document import Document
from course.lab.session import Session
from course.support.editing import one_undo_step
from course.support.editor import Editor
from course.support.short_text import last_part
from course.support.widgets import underline
from gui.widgets.box import Box
from gui.widgets.buttons import Action, Buttons, Command
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.field import Field
from gui.widgets.text_places import find_all

MAX_TAB_WIDTH = 190


class Tabs:
    """The editors, each with its own cursor, undo history and breakpoints."""

    def __init__(
        self,
        canvas: ScaledCanvas,
        on_edit: Action,
        shortcuts: dict[str, Action],
        menu: list[Command],
    ) -> None:
        self.canvas, self.on_edit, self.shortcuts, self.menu = canvas, on_edit, shortcuts, menu
        self.editors: dict[Document, Editor] = {}

    def follow(self, documents: list[Document]) -> None:
        """Make an editor for each new document, and drop those of the closed ones."""
        for document in [each for each in self.editors if each not in documents]:
            self.canvas.lasting_widgets.remove(self.editors[document])
            self.editors.pop(document).destroy()
        for document in [each for each in documents if each not in self.editors]:
            self.editors[document] = self.new_editor(document)

    def new_editor(self, document: Document) -> Editor:
        editor = Editor(self.canvas, self.on_edit, self.shortcuts)
        editor.menu_extras = self.menu
        editor.numbers.bind("<Button-1>", lambda event: editor.toggle_breakpoint(f"@0,{event.y}"))
        self.canvas.lasting_widgets.append(editor)
        editor.set_content(document.base, can_undo=False)
        if document.is_changed:  # Ctrl+Z goes back from a restored draft to the file
            editor.set_content(document.text, can_undo=True)
            editor.go_to(1)
        return editor

    def read(self) -> None:
        """Copy each editor's text into its document."""
        for document, editor in self.editors.items():
            document.text = editor.content()

    def write(self) -> None:
        """Show each document's text, where something other than its editor has changed it."""
        for document, editor in self.editors.items():
            if document.text != editor.content():
                editor.set_content(document.text, can_undo=True)

    def breakpoints(self) -> Breakpoints:
        found = {str(each.path): editor.breakpoints() for each, editor in self.editors.items()}
        return {file: lines for file, lines in found.items() if lines}

    def draw(
        self,
        buttons: Buttons,
        box: Box,
        session: Session,
        show: Callable[[Document], object],
        add: Action,
    ) -> None:
        """Draw the tabs. The main file has a star, and the last button makes a new file."""
        count, theme = len(session.documents), self.canvas.theme
        width = min(MAX_TAB_WIDTH, (box.width - 36) / count)
        *tabs, plus = box.columns([width - 3] * count + [34], gap=3)
        for tab, document in zip(tabs, session.documents):
            name = session.name_of(document.path)
            buttons.add(tab, name, partial(show, document), has_label=False)
            star = "★ " if document is session.main and count > 1 else ""
            words = star + last_part(name, int(width / 9) - len(star))
            colour = theme.text if document is session.document else theme.faint
            self.canvas.write(tab.inset(4, 0), words, buttons.size, colour, "center")
            if document is session.document:
                underline(self.canvas, tab, theme.accent)
        buttons.add(plus, text("lab.empty"), add, has_label=False)
        self.canvas.write(plus, "+", 18, align="center")


# The fields for finding and replacing text in an editor.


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
