"""Choose the folder for a new project, and offer to make a project of a loose file."""

from __future__ import annotations

import os
from itertools import count
from pathlib import Path
from tkinter import filedialog
from typing import Callable

from common.files import file_errors
from common.texts import text
from common.writing import write_bytes
from course.checker.program_files import program_sources, tree_of
from course.hand_in.contents import read_all
from course.hand_in.loose_file import names_beside, names_in, seen_names
from course.hand_in.report_files import find_reports
from course.submissions.archives import without_junk
from course.submissions.project_folder import (
    OURS,
    change_project,
    holds_everything,
    name_in,
    project_names,
)
from course.submissions.python_files import short_list
from engine.problem import Problem
from gui.dialogs import Message
from gui.widgets.buttons import MAIN, Command
from gui.widgets.file_dialog import ask
from gui.window import Window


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


def ask_about_project(
    window: Window, main: Path, open_files: list[Path], on_answer: Callable[[Path | None], object]
) -> None:
    """Offer a project for a loose file. `on_answer` gets its main file, or None for "no"."""
    files, copy = files_to_copy(main, open_files), place_for_project(main)

    def copy_files() -> None:
        for name, data in read_all(files).items():
            place = copy.parent / name
            with file_errors(place):
                (place if name.endswith("/") else place.parent).mkdir(parents=True, exist_ok=True)
            if not name.endswith("/"):
                write_bytes(place, data)
        change_project(copy.parent, main=copy.name)
        on_answer(copy)

    def use_folder() -> None:
        if chosen := ask(
            filedialog.askdirectory, window.root, "lab.project_use", initialdir=main.parent
        ):
            if Path(chosen) not in main.parents:
                raise Problem("not_in_folder", file=chosen, main=main.name)
            project_names(Path(chosen))  # it may be a Desktop, or too large
            change_project(Path(chosen), main=name_in(Path(chosen), main))
            on_answer(main)

    commands = [
        Command("lab.project_copy", copy_files, look=MAIN),
        Command("lab.project_use", use_folder),
        Command("lab.project_no", lambda: on_answer(None), "Escape"),
    ]
    if is_shared := holds_everything(main.parent):  # such as the Desktop
        del commands[1]
    words = text("lab.project_about", folder=copy.parent, names=", ".join(files))
    if others := [
        name for name in names_beside(main.parent, list(files)) if not OURS.fullmatch(name)
    ]:
        advice = "lab.project_others_copy" if is_shared else "lab.project_others"
        words += "\n\n" + text(advice, names=short_list(others))
    window.push(Message(window, "lab.project_title", words, commands))


def files_to_copy(main: Path, open_files: list[Path]) -> dict[str, Path]:
    """Return the open files, those that they are seen to use, and the program's reports."""
    paths = [*program_sources(main), *[each for each in open_files if main.parent in each.parents]]
    sources = [name_in(main.parent, path) for path in dict.fromkeys(paths)]
    names = seen_names(main.parent, sources, names_in(list(map(tree_of, paths))))
    return {name: main.parent / name for name in [*names, *[r.name for r in find_reports(main)]]}
