"""What the Lab's buttons do with files: make one, open one, copy one, or make a project."""

from __future__ import annotations

import os
import re
from functools import partial
from itertools import count
from pathlib import Path
from tkinter import filedialog

from common.files import file_errors
from common.texts import printable, text
from common.writing import write_bytes
from course.assignment.functions import ASKED_FOR
from course.assignment.settings import default_assignment
from course.assignment.starter import player_starter, starter_text
from course.checker.program_files import program_sources, tree_of
from course.hand_in.contents import read_all
from course.hand_in.loose_file import names_beside, names_in, seen_names
from course.hand_in.report_files import find_reports
from course.lab.document import (
    Draft,
    change_lab_file,
    detach_drafts,
    read_for_editing,
    read_lab_file,
)
from course.lab.session import Session
from course.lab.workbench import Workbench
from course.submissions.archives import without_junk
from course.submissions.project import PROJECT_FILE
from course.submissions.project_folder import (
    OURS,
    change_project,
    code_files,
    holds_everything,
    main_file,
    name_in,
    project_folder,
    project_names,
    start_project,
)
from course.submissions.python_files import short_list
from course.support.source_files import write_new
from engine.problem import Problem
from gui.dialogs import Message
from gui.widgets.box import REST
from gui.widgets.buttons import MAIN, Action, Command
from gui.widgets.code_box import CodeBox
from gui.widgets.file_dialog import PROGRAMS, ask, choose_file
from gui.window import Window

IS_A_PROGRAM = re.compile(rf"(?m)^def ({'|'.join(ASKED_FOR)})\b|^if __name__")


class FileActions:
    """The ways in which the Lab gets its files."""

    def __init__(self, lab: Workbench) -> None:
        self.lab, self.window, self.store = lab, lab.window, lab.window.store
        self.asked: Session | None = None  # the latest that was asked for its main file

    def ask(self, title: str, new_name: str = "", is_new_program: bool = False) -> str:
        """Ask for a file. A new program is offered a place beside the open project, not in it."""
        beside = {}
        if session := self.lab.opened:
            folder = session.folder.parent if is_new_program and session.folder else None
            beside["initialdir"] = str(folder or session.main.path.parent)
        return choose_file(self.window.root, title, PROGRAMS, new_name, False, **beside)

    def new_file(self) -> None:
        starter = starter_text(default_assignment(self.store.folder))
        self.new_program(self.ask("lab.new", "my_tetris.py", True), starter)

    def new_player(self) -> None:
        self.new_program(self.ask("lab.new_player", "my_player.py", True), player_starter())

    def new_program(self, name: str, content: str) -> None:
        """Make a project with this main file. In an existing project, it becomes the main file."""
        if not name or project_folder(Path(name)) or os.path.lexists(name):
            self.open(name, content, as_main=True)
        elif not self.window.is_closed:
            start_project(main := place_for_project(Path(name)), content)
            detach_drafts(self.store, main)
            self.open(str(main))
            self.window.notify(text("lab.project_made", folder=main.parent))

    def new_empty_file(self) -> None:
        self.open(self.ask("lab.empty", "helpers.py" if self.lab.opened else "my_program.py"), "")

    def open_file(self) -> None:
        self.open(self.ask("lab.open"))

    def copy_file(self) -> None:
        """Continue in a copy of the shown file. The original stays, with any unsaved work."""
        document = self.lab.session.document
        name = self.ask("lab.copy", f"{document.path.stem}_copy.py")
        if not self.window.is_closed:  # the text is read now, since it may have been reloaded
            self.open(name, document.text, document is self.lab.session.main)

    def open(self, name: str, new_text: str | None = None, as_main: bool = False) -> None:
        """Open a file. If `new_text` is given, first create the file with that text."""
        if self.window.is_closed:
            return
        try:
            if name:
                self.open_path(Path(name), new_text, as_main)
        finally:
            self.lab.on_files_changed()

    def open_path(self, path: Path, new_text: str | None, as_main: bool) -> None:
        """Open a file in a tab if it belongs to the open program, or else in its place."""
        store, session = self.store, self.lab.opened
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
        if session and session.document_at(path):
            is_tab = new_text is None
        else:
            is_tab = bool(session and not as_main and belongs_to(session, path, content))
        if not is_tab:
            self.lab.close_files()
        if new_text is not None:
            detach_drafts(store, path)
        self.lab.opened = session = self.lab.opened or Session(path, store, as_main)
        session.document = session.add(path)
        if IS_A_PROGRAM.search(content) and session.document is not session.main:
            session.message = text("lab.not_main", main=session.name_of(session.main.path))
        elif not session.folder and (copy := read_lab_file(store)["offers"].get(str(path))):
            session.message = session.message or text("lab.was_copied", folder=printable(str(copy)))

    def ask_for_main(self) -> None:
        """Ask which is the main file, since the one that the project states has gone."""
        session = self.asked = self.lab.session

        def choose() -> None:
            self.open(name := self.ask("lab.choose_main"))
            if name and self.lab.opened is session:
                session.make_main(session.document)
                session.message = ""
                self.lab.on_files_changed()

        commands = [Command("lab.choose_main", choose, look=MAIN), Command("cancel", str, "Escape")]
        words = text("lab.main_lost", file=session.lost_main)
        self.window.push(Message(self.window, "lab.which_main", words, commands))

    # Making a project of a loose file. For each file that has had the offer, lab.json has the
    # folder that it was copied to, or "".

    def offer_project_once(self, then: Action) -> None:
        """Do an action. Before that, offer a project to a loose file that has had no offer."""
        session = self.lab.session
        if session.folder or str(session.main.path) in read_lab_file(self.store)["offers"]:
            then()
        else:
            self.offer_project(then)

    def offer_project(self, then: Action = lambda: None) -> None:
        """Ask whether to make a project, by a copy or where the file is. Then do an action."""
        session, window = self.lab.session, self.window
        session.save()
        main = session.main.path
        files = files_to_copy(main, [each.path for each in session.documents])
        copy = place_for_project(main)

        def finish(new_main: Path | None) -> None:
            offer = {str(main): str(new_main.parent) if new_main and new_main != main else ""}
            change_lab_file(self.store, lambda data: data.setdefault("offers", {}).update(offer))
            if new_main:
                self.lab.close_files()
                self.open(str(new_main))
            then()

        def use_folder() -> None:
            dialog = filedialog.askdirectory
            if chosen := ask(dialog, window.root, "lab.project_use", initialdir=main.parent):
                if Path(chosen) not in main.parents:
                    raise Problem("not_in_folder", file=chosen, main=main.name)
                project_names(Path(chosen))  # it may be a Desktop, or too large
                change_project(Path(chosen), main=name_in(Path(chosen), main))
                finish(main)

        commands = [
            Command("lab.project_copy", lambda: finish(copy_to_project(files, copy)), look=MAIN),
            Command("lab.project_use", use_folder),
            Command("lab.project_no", partial(finish, None), "Escape"),
        ]
        if is_shared := holds_everything(main.parent):  # such as the Desktop
            del commands[1]
        words = text("lab.project_about", folder=copy.parent, names=", ".join(files))
        beside = names_beside(main.parent, list(files))
        if others := [name for name in beside if not OURS.fullmatch(name)]:
            advice = "lab.project_others_copy" if is_shared else "lab.project_others"
            words += "\n\n" + text(advice, names=short_list(others))
        window.push(Message(window, "lab.project_title", words, commands))


def place_for_project(path: Path) -> Path:
    """Return where a new main file goes: here if its folder is empty, or else in a new folder."""
    with file_errors(path.parent):
        taken = os.listdir(path.parent)
    if not without_junk(taken) and not holds_everything(path.parent):
        return path
    stem = path.name.partition(".")[0].strip() or "project"
    names = (f"{stem} ({n})" if n > 1 else stem for n in count(1))
    folders = (path.parent / name for name in names)
    free = (each for each in folders if not (os.path.lexists(each) or holds_everything(each)))
    return next(free) / path.name


def files_to_copy(main: Path, open_files: list[Path]) -> dict[str, Path]:
    """Return the open files, those that they are seen to use, and the program's reports."""
    paths = [*program_sources(main), *[each for each in open_files if main.parent in each.parents]]
    sources = [name_in(main.parent, path) for path in dict.fromkeys(paths)]
    names = seen_names(main.parent, sources, names_in(list(map(tree_of, paths))))
    return {name: main.parent / name for name in [*names, *[r.name for r in find_reports(main)]]}


def copy_to_project(files: dict[str, Path], main: Path) -> Path:
    """Copy some files into the folder of a new main file, and return that file."""
    for name, data in read_all(files).items():
        place = main.parent / name
        with file_errors(place):
            (place if name.endswith("/") else place.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            write_bytes(place, data)
    change_project(main.parent, main=main.name)
    return main


def belongs_to(session: Session, path: Path, content: str) -> bool:
    """Return whether a file is of the open project, or is a helper beside the open loose file."""
    if session.folder or project_folder(path):
        return project_folder(path) == session.folder
    is_beside = session.main.path.parent.resolve() in path.resolve().parents
    return is_beside and not IS_A_PROGRAM.search(content)


class DraftDialog(Message):
    """Unsaved work to use or discard, scrolled to the first line that the editor lacks."""

    width, height = 900, 620

    def __init__(
        self, window: Window, draft: Draft, current: str, use: Action, discard: Action
    ) -> None:
        commands = [
            Command("lab.draft_later", window.pop, "Escape", MAIN),
            Command("lab.draft_use", self.closing(use)),
            Command("lab.draft_discard", self.closing(discard)),
        ]
        super().__init__(window, "lab.draft_title", "", commands)
        self.draft, self.current_lines = draft, set(current.split("\n"))

    def draw(self) -> None:
        canvas = self.canvas
        self.draw_frame(f"{text(self.title)}  {self.draft.time}".strip())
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
