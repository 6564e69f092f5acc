"""lab assignment, lab handout and lab mark."""

from __future__ import annotations

import json
import signal
import sys
from pathlib import Path
from typing import Callable

from cli import console
from cli.options import Options, allow_only
from common.saved.store import data_folder
from common.texts import text
from engine.problem import Problem
from lab.assignment import DEFAULT, Assignment, assignment_text, default_assignment, load_assignment
from lab.jobs import Job, Progress, finish
from lab.marking.handout import write_handout
from lab.marking.marker import Marking
from lab.source_files import write_new


def teachers_assignment(options: Options) -> Assignment:
    if options.assignment:
        return load_assignment(options.assignment)
    return default_assignment(data_folder())


def new_assignment(options: Options, paths: list[Path]) -> int:
    allow_only(options, [], "lab assignment")
    write_new(paths[0], assignment_text(DEFAULT, is_explained=True))
    print(text("lab.assignment_written", file=paths[0]))
    return 0


def handout(options: Options, paths: list[Path]) -> int:
    allow_only(options, ["assignment"], "lab handout")
    write_handout(paths[0], teachers_assignment(options))
    print(text("teacher.written", files=paths[0]))
    return 0


def mark(options: Options, paths: list[Path]) -> int:
    allow_only(options, ["assignment", "roster", "out"], "lab mark")
    if not options.out:
        raise Problem("needs_out")
    roster = Path(options.roster) if options.roster else None
    marking = Marking(paths[0], roster, teachers_assignment(options), Path(options.out))
    with_progress(marking.run)
    for row in marking.rows if options.json else []:
        print(json.dumps(row.for_json()))
    for warning in marking.warnings:
        console.complain(warning)
    print(marking.last_words(), file=sys.stderr if options.json else sys.stdout)
    return 0


def with_progress(job: Callable[[Progress], Job[None]]) -> None:
    """Do a job in the console. Being terminated cancels it, just as Ctrl+C does."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    finish(job(show_progress))


def show_progress(done: int, total: int, student: str) -> None:
    if sys.stderr is not console.unseen:
        console.complain(f"[{done}/{total}] {student}")


TEACHERS_COMMANDS = {"assignment": new_assignment, "handout": handout, "mark": mark}
