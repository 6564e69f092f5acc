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
from cli.options import GAME_OPTIONS, Options, one_of, refuse, setup_of
from cli.window_loader import run_window
from common.saved.settings import Settings, load_settings
from common.saved.store import Store, data_folder
from common.texts import text
from common.writing import check_output
from engine.matches.match import Setup
from engine.matches.modes import SEVEN
from engine.problem import Problem
from lab import describe, printout
from lab.finding import ENDINGS, existing_file, find_files
from lab.guard import StudentError
from lab.playable import playable
from lab.processes import limit_self
from lab.run import run_file
from lab.runner import check_file, check_files
from lab.source_files import read_source
from lab.starter.writer import write_starter
from lab.student import load

MAX_PROGRAM_MEMORY = 2 * 1024**3 - 1


def lab(options: Options) -> int:
    commands = {"new": new, "check": check, "play": play}
    first, *paths = options.words or [""]
    is_file = first.lower().endswith(ENDINGS) or os.path.isfile(first)
    if not first or (is_file and not paths and first.lower() not in commands):
        return open_lab(options, existing_file(Path(first)) if first else None)
    name = one_of("lab", first, list(commands))
    if not paths or (len(paths) > 1 and name != "check"):
        raise Problem("needs_file", command=f"lab {name}")
    return commands[name](options, [Path(path) for path in paths])


def open_lab(options: Options, path: Path | None) -> int:
    refuse(options, [*GAME_OPTIONS, "csv"], "lab")
    if path:
        read_source(path)
    return run_window(options, Setup(), lambda window: window.open("lab", path))


def new(options: Options, paths: list[Path]) -> int:
    refuse(options, [*GAME_OPTIONS, "csv"], "lab new")
    write_starter(paths[0])
    print(text("lab.written", file=paths[0]))
    return 0


def check(options: Options, places: list[Path]) -> int:
    refuse(options, GAME_OPTIONS, "lab check")
    if options.csv:
        check_output(options.csv, printout.CSV_START)
    paths, reports = find_files(places), []
    if options.csv and Path(options.csv).resolve() in [path.resolve() for path in paths]:
        raise Problem("file_exists", file=options.csv)
    for report in check_files(paths):
        reports.append(report)
        if len(paths) > 1 or options.csv:
            print(f"[{len(reports)}/{len(paths)}] {printout.score_line(report)}", file=sys.stderr)
        if options.json:
            print(printout.json_line(report), flush=True)
        elif not options.csv:
            print(printout.full_text(report), end="\n\n", flush=True)
    if not all(report.has_memory_limit for report in reports):
        console.complain(text("lab.no_memory_limit"))
    if options.csv:
        printout.write_csv(Path(options.csv), reports)
        print(text("lab.csv_written", file=options.csv, count=len(reports)), file=sys.stderr)
    return 0 if all(report.passed == len(SEVEN) for report in reports) else 1


def play(options: Options, paths: list[Path]) -> int:
    """The code runs in this very process, so a child first shows that it does not hang."""
    refuse(options, ["record", "csv"], "lab play")
    setup, report = setup_of(options, "classic"), check_file(existing_file(paths[0]))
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
            lambda saved: student_window(options, setup, report.file, saved)
        )
    try:
        return away_from_saved_data(
            lambda _: play_keys(options, setup, playable(load(report.file)))
        )
    except StudentError as error:
        console.complain("\n".join(describe.error_lines(error, report.file)))
        return 1


def away_from_saved_data(action: Callable[[Settings], int]) -> int:
    """Call an action with the user's settings, and with a temporary folder as the data folder."""
    settings = load_settings(Store(data_folder()))
    with tempfile.TemporaryDirectory(prefix="tetris-lab-") as folder:
        os.environ["TETRIS_HOME"] = folder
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
    function: str | None = None,
) -> int:
    def begin(window: Any) -> None:
        from gui.lab import student_game  # it needs Tk

        student_game.begin(window, file.resolve(), function)

    return run_window(options, setup, begin, settings)


def run(options: Options) -> int:
    refuse(options, [*GAME_OPTIONS, "csv"], "run")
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
    file, function = Path(options.words[0]), options.words[1]
    if options.command == "run":
        return run_file(file, [], has_keyboard=False)
    student_window(options, Setup(), file, None, function if options.command == "step" else None)
    sys.stdout.flush()
    os._exit(0)  # without waiting for any threads that the student started
