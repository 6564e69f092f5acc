"""Run the commands `lab assignment` and `lab handout`."""

from __future__ import annotations

from pathlib import Path

from cli.options import Options, allow_only
from common.saved.store import data_folder
from common.texts import text
from common.writing import write_output
from course.assignment.handout import HANDOUT_START, handout_page
from course.assignment.settings import (
    DEFAULT,
    Assignment,
    assignment_text,
    default_assignment,
    load_assignment,
)
from course.support.source_files import write_new


def teachers_assignment(options: Options) -> Assignment:
    """Return the assignment named by --assignment, or else the default one."""
    if options.assignment:
        return load_assignment(options.assignment)
    return default_assignment(data_folder())


def new_assignment(options: Options, paths: list[Path]) -> int:
    """Run `lab assignment`: write an assignment file with the default settings."""
    allow_only(options, [], "lab assignment")
    write_new(paths[0], assignment_text(DEFAULT, is_explained=True))
    print(text("lab.assignment_written", file=paths[0]))
    return 0


def handout(options: Options, paths: list[Path]) -> int:
    """Run `lab handout`: write the page that describes the assignment."""
    allow_only(options, ["assignment"], "lab handout")
    write_output(paths[0], handout_page(teachers_assignment(options)).encode(), HANDOUT_START)
    print(text("teacher.written", files=paths[0]))
    return 0
