"""The commands `guide` and `lab`. The word after `lab` chooses one of LAB_COMMANDS."""

from __future__ import annotations

import os
from pathlib import Path

from cli.options import Options, allow_only, one_of
from cli.window_loader import run_window
from course.assignment.commands import handout, new_assignment
from course.gradebook.commands import grades, mark, questions
from course.guide.pages import FIRST_PAGE, find_page
from course.hand_in.commands import exe, handin, report
from course.lab.commands import new, open_lab, play
from course.submissions.archives import ENDINGS
from course.submissions.commands import check
from course.submissions.project import PROJECT_FILE
from engine.matches.match import Setup
from engine.problem import Problem

LAB_COMMANDS = {
    "new": new,
    "check": check,
    "play": play,
    "report": report,
    "exe": exe,
    "handin": handin,
    "questions": questions,
    "assignment": new_assignment,
    "handout": handout,
    "mark": mark,
    "grades": grades,
}


def lab(options: Options) -> int:
    """Run one of LAB_COMMANDS. With no word or only a file name after `lab`, open the Lab."""
    first, *paths = options.words or [""]
    is_project = os.path.isfile(os.path.join(first, PROJECT_FILE))
    is_file = first.lower().endswith(ENDINGS) or os.path.isfile(first) or is_project
    if not first or (is_file and not paths and first.lower() not in LAB_COMMANDS):
        return open_lab(options, Path(first) if first else None)
    name = one_of("lab", first, list(LAB_COMMANDS))
    if not paths or (len(paths) > 1 and name not in ("check", "handin")):
        raise Problem("needs_file", command=f"lab {name}")
    return LAB_COMMANDS[name](options, [Path(path) for path in paths])


def guide(options: Options) -> int:
    allow_only(options, [], "guide")
    page = find_page(" ".join(options.words)) if options.words else FIRST_PAGE
    return run_window(options, Setup(), lambda window: window.open("guide", page))
