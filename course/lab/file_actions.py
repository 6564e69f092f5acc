"""What the Lab's buttons do with files: make one, open one, copy one."""

from __future__ import annotations

import re
from functools import partial
from pathlib import Path
from typing import Callable

from common.texts import text
from course.assignment.functions import ASKED_FOR
from course.assignment.settings import default_assignment
from course.assignment.starter import player_starter, starter_text
from course.lab.document import Draft, detach_drafts, read_for_editing
from course.lab.session import Session
from course.support.source_files import write_new
from gui.dialogs import Dialog
from gui.input.keyboard import Key
from gui.widgets.box import REST
from gui.widgets.buttons import MAIN, Action, Command
from gui.widgets.code_box import CodeBox
from gui.widgets.file_dialog import PROGRAMS, choose_file
from gui.widgets.text_box import TextBox
from gui.window import Screen, Window

IS_A_PROGRAM = re.compile(rf"(?m)^def ({'|'.join(ASKED_FOR)})\b|^if __name__")


class FileActions:
    """The Lab's session, and the ways in which it gets its files."""

    def __init__(
        self, window: Window, before: Callable[[], object], after: Callable[[], object]
    ) -> None:
        """`before` is called while the old files are still open, and `after` in any case."""
        self.window, self.before, self.after = window, before, after
        self.session: Session | None = None

    def ask(self, title: str, new_name: str = "") -> str:
        beside = {"initialdir": str(self.session.main.path.parent)} if self.session else {}
        return choose_file(self.window.root, title, PROGRAMS, new_name, False, **beside)

    def new_file(self) -> None:
        starter = starter_text(default_assignment(self.window.store.folder))
        self.open(self.ask("lab.new", "my_tetris.py"), starter)

    def new_player(self) -> None:
        self.open(self.ask("lab.new_player", "my_player.py"), player_starter())

    def new_empty_file(self) -> None:
        self.open(self.ask("lab.empty", "helpers.py" if self.session else "my_program.py"), "")

    def open_file(self) -> None:
        self.open(self.ask("lab.open"))

    def copy_file(self) -> None:
        """Continue in a copy of the shown file. The original stays, with any unsaved work."""
        assert self.session
        self.before()
        document = self.session.document
        name = self.ask("lab.copy", f"{document.path.stem}_copy.py")
        self.open(name, document.text, as_main=document is self.session.main)

    def open(self, name: str, new_text: str | None = None, as_main: bool = False) -> None:
        """Open a file. If `new_text` is given, first create the file with that text."""
        if self.window.is_closed:
            return
        try:
            if name:
                self.open_path(Path(name), new_text, as_main)
        finally:
            self.after()

    def open_path(self, path: Path, new_text: str | None, as_main: bool) -> None:
        """A helper beside the main file gets a tab. Any other file is another program."""
        store, session = self.window.store, self.session
        if new_text is not None:
            write_new(path, new_text)
        content = read_for_editing(path, store)  # if that fails, the open files stay
        self.before()
        is_beside = session and session.main.path.parent.resolve() in path.resolve().parents
        is_open = session and session.document_at(path)
        is_tab = (is_open and new_text is None) or (
            is_beside and not is_open and not as_main and not IS_A_PROGRAM.search(content)
        )
        if not is_tab:
            self.close()
        if new_text is not None:
            detach_drafts(store, path)
        self.session = self.session or Session(path, store)
        self.session.document = self.session.add(path)

    def close(self) -> None:
        if self.session:
            self.before()
            self.session.close()
            self.session = None


def draw_welcome(screen: Screen, files: FileActions) -> TextBox:
    """Draw the Lab while it has no file: the ways to get one, and what to do then."""
    commands = [
        Command("lab.new", files.new_file, "n", MAIN),
        Command("lab.empty", files.new_empty_file),
        Command("lab.new_player", files.new_player),
        Command("lab.open", files.open_file, "o"),
        Command("guide", partial(screen.window.switch_to, "guide"), "F3"),
    ]
    row, card = screen.body.rows([46, REST], gap=16)
    screen.buttons.add_row(row, commands)
    screen.draw_heading(text("lab"))
    screen.canvas.card(card)
    words = TextBox(screen.canvas, card.inset(20, 20), 20, screen.canvas.theme.card)
    words.add(text("lab.welcome"))
    return words


# Show unsaved work that was not restored, and ask whether to use it or discard it.


class DraftDialog(Dialog):
    """A draft's text, scrolled to the first line that differs from the editor's."""

    width, height = 900, 620

    def __init__(
        self, window: Window, draft: Draft, current: str, use: Action, discard: Action
    ) -> None:
        super().__init__(window)
        self.draft, self.current_lines = draft, set(current.split("\n"))
        self.commands = [
            Command("lab.draft_later", window.pop, "Escape", MAIN),
            Command("lab.draft_use", self.closing(use)),
            Command("lab.draft_discard", self.closing(discard)),
        ]

    def draw(self) -> None:
        canvas = self.canvas
        self.draw_frame(f"{text('lab.draft_title')}  {self.draft.time}".strip())
        note, code, row = self.body.rows([20, REST, 46], gap=12)
        canvas.write(note, text("lab.draft_marked"), 16, align="center")
        self.text_box = box = CodeBox(canvas, code, 15)
        box.set_source(self.draft.text)
        box.text.tag_configure("differs", background=canvas.theme.chosen)
        box.text.tag_raise("sel")
        for number, line in reversed(list(enumerate(self.draft.text.split("\n"), start=1))):
            if line not in self.current_lines:
                box.text.tag_add("differs", f"{number}.0", f"{number + 1}.0")
                box.text.yview(f"{max(1, number - 3)}.0")
        self.buttons.add_commands(row.columns(3), self.commands)

    def on_key(self, key: Key) -> None:
        if not self.text_box.on_key(key):
            super().on_key(key)
