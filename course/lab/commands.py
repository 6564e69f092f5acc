"""The commands `lab`, `lab new` and `lab play`."""

from __future__ import annotations

import os
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from cli import console
from cli.by_keys import play_keys
from cli.options import GAME_OPTIONS, Options, allow_only, setup_of
from cli.window_loader import run_window
from common.saved.settings import load_settings
from common.saved.store import Store, data_folder
from common.texts import text
from course.assignment.commands import teachers_assignment
from course.assignment.settings import make_default
from course.assignment.starter import player_starter, starter_text
from course.checker.child_process import OUR_ERROR_STATUS
from course.checker.load_solution import load_solution
from course.checker.mark import Report
from course.checker.report_text import load_error
from course.checker.teachers_file import results_of
from course.hints import describe
from course.hints.failure import StudentError
from course.lab.child_main import student_window
from course.lab.document import detach_drafts, read_for_editing
from course.lab.playable import playable
from course.submissions.commands import assignment_or_default
from course.submissions.find_functions import check_program
from course.submissions.project_folder import main_file, start_project
from course.support.jobs import finish
from course.support.source_files import existing_file, write_new
from engine.matches.match import Setup
from engine.problem import Problem


def open_lab(options: Options, path: Path | None) -> int:
    allow_only(options, [], "lab")
    if path:
        path = main_file(path) if os.path.isdir(path) else path
        with suppress(Problem):  # a file that has gone still opens, if it has a draft
            path = existing_file(path)
        read_for_editing(path, Store(data_folder()))
    return run_window(options, Setup(), lambda window: window.open("lab", path))


def new(options: Options, paths: list[Path]) -> int:
    """Write a starter, for the assignment or for a player. Given a folder, make a project."""
    allow_only(options, ["player" if options.player else "assignment"], "lab new")
    path = paths[0]
    content = player_starter() if options.player else starter_text(teachers_assignment(options))
    if path.suffix and not os.path.isdir(path):
        write_new(path, content)
    else:
        path /= "my_player.py" if options.player else "my_tetris.py"
        start_project(path, content)
    detach_drafts(Store(data_folder()), path)
    print(text("player.written" if options.player else "lab.written", file=path))
    return 0


def play(options: Options, paths: list[Path]) -> int:
    """Check a student's file, and then play the game with its functions."""
    allow_only(options, [*set(GAME_OPTIONS) - {"record"}, "assignment"], "lab play")
    path = main_file(paths[0]) if os.path.isdir(paths[0]) else existing_file(paths[0])
    assignment = teachers_assignment(options) if options.assignment else assignment_or_default(path)
    assignment = assignment.for_students()  # the student's code will run in this process
    results_of.cache_clear()
    setup = setup_of(options, "classic", assignment.rules)
    return play_checked(options, setup, finish(check_program(path, assignment)))


def play_checked(options: Options, setup: Setup, report: Report) -> int:
    """Play with a file that has been checked.

    Its code runs in this process, so it is refused if it hung in the checker's child process.
    """
    if report.problem:
        raise report.problem
    if report.load_failure or report.error_log:
        console.complain("\n".join([f"{report.file}:", *load_error(report)]))
        return OUR_ERROR_STATUS if report.error_log else 2
    for failure in [*report.notes, *report.failures.values()]:
        if failure.hint in ("stopped", "memory"):
            console.complain("\n".join([*describe.facts(failure), describe.hint(failure)]))
            return 1
    settings = load_settings(Store(data_folder()))
    with tempfile.TemporaryDirectory(prefix="tetris-lab-") as folder:
        os.environ["TETRIS_HOME"] = folder  # so their code does not find the saved data
        make_default(report.assignment, folder)
        try:
            if options.keys is None:
                status = student_window(options, setup, report.file, settings)
            else:
                rule_set = playable(load_solution(report.file, report.assignment))
                status = play_keys(options, setup, rule_set)
        except StudentError as error:
            console.complain("\n".join(describe.error_lines(error, report.file)))
            status = 1
    if threading.active_count() > 1:  # Python would wait for the student's threads
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)
    return status
