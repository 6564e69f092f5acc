"""lab, lab new, lab check, lab play and run."""

from __future__ import annotations

import io
import os
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any, Callable

from cli import console
from cli.by_keys import play_keys
from cli.options import GAME_OPTIONS, Options, allow_only, one_of, setup_of
from cli.teacher_commands import TEACHERS_COMMANDS, teachers_assignment
from cli.window_loader import run_window
from common.saved.settings import Settings, load_settings
from common.saved.store import Store, data_folder
from common.texts import explain, text
from common.writing import check_output
from engine.matches.match import Setup
from engine.problem import Problem
from lab import describe, printout
from lab.assignment import Assignment, default_assignment, make_default
from lab.choosing import assignment_for
from lab.contest.starter import is_player, player_starter
from lab.finding import ENDINGS, existing_file, find_files
from lab.guard import StudentError
from lab.playable import classic_follows, playable
from lab.processes import limit_self
from lab.report import Report
from lab.run import run_file
from lab.runner import check_file, check_files
from lab.source_files import read_source, write_new
from lab.starter.writer import write_starter
from lab.student import load

MAX_PROGRAM_MEMORY = 2 * 1024**3 - 1


def lab(options: Options) -> int:
    commands = {"new": new, "check": check, "play": play, **TEACHERS_COMMANDS}
    first, *paths = options.words or [""]
    is_file = first.lower().endswith(ENDINGS) or os.path.isfile(first)
    if not first or (is_file and not paths and first.lower() not in commands):
        return open_lab(options, existing_file(Path(first)) if first else None)
    name = one_of("lab", first, list(commands))
    if not paths or (len(paths) > 1 and name != "check"):
        raise Problem("needs_file", command=f"lab {name}")
    return commands[name](options, [Path(path) for path in paths])


def open_lab(options: Options, path: Path | None) -> int:
    allow_only(options, [], "lab")
    if path:
        read_source(path)
    return run_window(options, Setup(), lambda window: window.open("lab", path))


def new(options: Options, paths: list[Path]) -> int:
    allow_only(options, ["player" if options.player else "assignment"], "lab new")
    if options.player:
        write_new(paths[0], player_starter())
        print(text("player.written", file=paths[0]))
        return 0
    write_starter(paths[0], teachers_assignment(options))
    print(text("lab.written", file=paths[0]))
    return 0


def check(options: Options, places: list[Path]) -> int:
    allow_only(options, ["csv", "assignment"], "lab check")
    if options.csv:
        check_output(options.csv, printout.CSV_START)
    paths, reports = files_to_check(places), []
    if options.csv and Path(options.csv).resolve() in [path.resolve() for path in paths]:
        raise Problem("file_exists", file=options.csv)

    def show(report: Report) -> None:
        reports.append(report)
        if len(paths) > 1 or options.csv:
            print(f"[{len(reports)}/{len(paths)}] {printout.score_line(report)}", file=sys.stderr)
        if not report.passed and not report.problem and is_player(read_source(report.file)):
            console.complain(text("player.not_checked", file=report.file))
        if options.json:
            print(printout.json_line(report), flush=True)
        elif not options.csv:
            print(printout.full_text(report), end="\n\n", flush=True)

    named = teachers_assignment(options) if options.assignment else None
    check_files({path: named or own_assignment(path) for path in paths}, show)
    if not all(report.has_memory_limit for report in reports):
        console.complain(text("lab.no_memory_limit"))
    if options.csv:
        printout.write_csv(Path(options.csv), reports)
        print(text("lab.csv_written", file=options.csv, count=len(reports)), file=sys.stderr)
    return 0 if all(report.is_all_right for report in reports) else 1


def files_to_check(places: list[Path]) -> list[Path]:
    passed_over: list[Path] = []
    try:
        return find_files(places, passed_over)
    finally:
        for path in passed_over:
            console.complain(text("lab.passed_over", file=path))
        if passed_over:
            console.complain(text("lab.try_mark"))


def own_assignment(path: Path) -> Assignment:
    """One file with a damaged assignment in it does not stop the check of the others."""
    default = default_assignment(data_folder())
    try:
        return assignment_for(path, data_folder())
    except Problem as problem:
        console.complain(explain(problem))
        return default


def play(options: Options, paths: list[Path]) -> int:
    allow_only(options, [*set(GAME_OPTIONS) - {"record"}, "assignment"], "lab play")
    path = existing_file(paths[0])
    assignment = teachers_assignment(options) if options.assignment else own_assignment(path)
    with classic_follows(assignment.rules):
        return play_checked(options, setup_of(options, "classic"), check_file(path, assignment))


def play_checked(options: Options, setup: Setup, report: Report) -> int:
    """The code runs in this very process, so a child has first shown that it does not hang."""
    if report.problem:
        raise report.problem
    if report.load_failure:
        console.complain("\n".join([f"{report.file}:", *describe.load_error(report)]))
        return 2
    for failure in [*report.notes, *report.failures.values()]:
        if failure.hint in ("stopped", "memory"):
            console.complain("\n".join([*describe.facts(failure), describe.hint(failure)]))
            return 1
    if options.keys is None:
        return away_from_saved_data(
            report.assignment, lambda saved: student_window(options, setup, report.file, saved)
        )
    try:
        return away_from_saved_data(
            report.assignment,
            lambda _: play_keys(options, setup, playable(load(report.file, report.assignment))),
        )
    except StudentError as error:
        console.complain("\n".join(describe.error_lines(error, report.file)))
        return 1


def away_from_saved_data(assignment: Assignment, action: Callable[[Settings], int]) -> int:
    """Call an action with the user's settings, and with a temporary folder as the data folder."""
    settings = load_settings(Store(data_folder()))
    with tempfile.TemporaryDirectory(prefix="tetris-lab-") as folder:
        os.environ["TETRIS_HOME"] = folder
        make_default(assignment, folder)
        status = action(settings)
    if threading.active_count() > 1:  # the student's, for which Python would wait
        sys.stdout.flush()
        os._exit(status)
    return status


def student_window(
    options: Options,
    setup: Setup,
    file: Path,
    settings: Settings | None,
    kind: str = "play",
    task: str = "",
) -> int:
    def begin(window: Any) -> None:
        from gui.lab import student_game  # it needs Tk

        student_game.begin(window, file.resolve(), kind, task)

    return run_window(options, setup, begin, settings)


def run(options: Options) -> int:
    allow_only(options, [], "run")
    if not options.words:
        raise Problem("needs_file", command="run")
    path = existing_file(Path(options.words[0]))
    return run_file(path, options.words[1:], has_keyboard=sys.stdin is not None)


def for_the_lab(options: Options) -> int:
    """Run, Play or Step, in the process that the Lab has started for it."""
    limit_self(MAX_PROGRAM_MEMORY)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    file, task = Path(options.words[0]), options.words[1]
    if options.command == "run":
        return run_file(file, [], has_keyboard=False)
    with classic_follows(default_assignment(data_folder()).rules):
        student_window(options, Setup(), file, None, options.command, task)
    sys.stdout.flush()
    os._exit(0)  # without waiting for any threads that the student started
