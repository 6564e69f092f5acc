"""What the Lab's buttons do with files: make one, open one, copy one."""

from __future__ import annotations

import os
import re
from functools import partial
from pathlib import Path
from typing import Callable

from common.texts import text
from course.assignment.functions import ASKED_FOR
from course.assignment.settings import default_assignment
from course.assignment.starter import player_starter, starter_text
from course.lab.document import (
    Draft,
    detach_drafts,
    project_offered,
    read_for_editing,
    set_project_offered,
)
from course.lab.new_project import ask_about_project, place_for_project
from course.lab.session import Session
from course.submissions.project import PROJECT_FILE
from course.submissions.project_folder import code_files, main_file, project_folder, start_project
from course.support.source_files import write_new
from engine.problem import Problem
from gui.dialogs import Dialog, Message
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
        self.asked: Session | None = None  # the latest that was asked for its main file

    def ask(self, title: str, new_name: str = "", is_new_program: bool = False) -> str:
        """Ask for a file. A new program is offered a place beside the open project, not in it."""
        beside = {}
        if session := self.session:
            folder = session.folder.parent if is_new_program and session.folder else None
            beside["initialdir"] = str(folder or session.main.path.parent)
        return choose_file(self.window.root, title, PROGRAMS, new_name, False, **beside)

    def new_file(self) -> None:
        starter = starter_text(default_assignment(self.window.store.folder))
        self.new_program(self.ask("lab.new", "my_tetris.py", True), starter)

    def new_player(self) -> None:
        self.new_program(self.ask("lab.new_player", "my_player.py", True), player_starter())

    def new_program(self, name: str, content: str) -> None:
        """Make a project with this main file. In an existing project, it becomes the main file."""
        if not name or project_folder(Path(name)) or os.path.lexists(name):
            self.open(name, content, as_main=True)
        elif not self.window.is_closed:
            start_project(main := place_for_project(Path(name)), content)
            detach_drafts(self.window.store, main)
            self.open(str(main))
            self.window.notify(text("lab.project_made", folder=main.parent))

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
        """Open a file in a tab if it belongs to the open program, or else in its place."""
        store, session = self.window.store, self.session
        if path.name == PROJECT_FILE and new_text is None:
            try:
                path = main_file(path.parent)
            except Problem as problem:
                if problem.name != "which_main":
                    raise
                path = code_files(path.parent)[0]  # the student will be asked
        if new_text is not None:
            write_new(path, new_text)
        content = read_for_editing(path, store)  # if that fails, the open files stay
        self.before()
        is_open = session and session.document_at(path)
        is_tab = (is_open and new_text is None) or (
            session and not is_open and not as_main and belongs_to(session, path, content)
        )
        if not is_tab:
            self.close()
        if new_text is not None:
            detach_drafts(store, path)
        self.session = session = self.session or Session(path, store, as_main)
        session.document = session.add(path)
        if IS_A_PROGRAM.search(content) and session.document is not session.main:
            session.message = text("lab.not_main", main=session.name_of(session.main.path))
        elif not session.folder and (copy := project_offered(store, path)):
            session.message = session.message or text("lab.was_copied", folder=copy)

    def ask_for_main(self) -> None:
        """Ask which is the main file, since the one that the project states has gone."""
        assert self.session
        session = self.asked = self.session

        def choose() -> None:
            self.open(name := self.ask("lab.choose_main"))
            if name and self.session is session:
                session.make_main(session.document)
                session.message = ""
                self.after()

        commands = [Command("lab.choose_main", choose, look=MAIN), Command("cancel", str, "Escape")]
        words = text("lab.main_lost", file=session.lost_main)
        self.window.push(Message(self.window, "lab.which_main", words, commands))

    def offer_project_once(self, then: Action) -> None:
        """Do an action. Before that, offer a project to a loose file that has had no offer."""
        assert self.session
        has_had_offer = project_offered(self.window.store, self.session.main.path) is not None
        if self.session.folder or has_had_offer:
            then()
        else:
            self.offer_project(then)

    def offer_project(self, then: Action = lambda: None) -> None:
        assert self.session
        self.before()
        self.session.save()
        main = self.session.main.path

        def on_answer(new_main: Path | None) -> None:
            copy = new_main.parent if new_main and new_main != main else ""
            set_project_offered(self.window.store, main, str(copy))
            if new_main:
                self.close()
                self.open(str(new_main))
            then()

        open_files = [each.path for each in self.session.documents]
        ask_about_project(self.window, main, open_files, on_answer)

    def close(self) -> None:
        if self.session:
            self.before()
            self.session.close()
            self.session = None


def belongs_to(session: Session, path: Path, content: str) -> bool:
    """Return whether a file is of the open project, or is a helper beside the open loose file."""
    if session.folder or project_folder(path):
        return project_folder(path) == session.folder
    is_beside = session.main.path.parent.resolve() in path.resolve().parents
    return is_beside and not IS_A_PROGRAM.search(content)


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
