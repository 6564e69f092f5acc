"""An editor for each of the Lab's open files, and the row of tabs that chooses one."""

from __future__ import annotations

from functools import partial
from typing import Callable

from common.texts import text
from course.debugger.link import Breakpoints
from course.lab.document import Document
from course.lab.editor import Editor
from course.lab.session import Session
from course.support.short_text import shortened
from gui.widgets.box import Box
from gui.widgets.buttons import Action, Buttons, Command
from gui.widgets.canvas import ScaledCanvas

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
        for number, document in enumerate(session.documents):
            tab = box.replace(
                left=box.left + number * width, width=width - 3, height=box.height - 2
            )
            star = "★ " if document is session.main and count > 1 else ""
            buttons.add(tab, document.path.name, partial(show, document), has_label=False)
            words, is_shown = (
                star + shortened(document.path.name, int(width / 9) - len(star)),
                document is session.document,
            )
            self.canvas.write(
                tab.inset(4, 0), words, 15, theme.text if is_shown else theme.faint, "center"
            )
            if is_shown:
                self.canvas.rectangle(tab.replace(top=tab.bottom - 2, height=3), theme.accent)
        plus = box.replace(left=box.left + count * width, width=34, height=box.height - 2)
        buttons.add(plus, text("lab.empty"), add, has_label=False)
        self.canvas.write(plus, "+", 18, align="center")
