"""lab, lab new, lab check and lab play."""

from __future__ import annotations

import sys
from pathlib import Path

from cli import console
from cli.by_keys import play_keys
from cli.options import GAME_OPTIONS, Options, one_of, refuse, setup_of
from cli.window_loader import run_window
from common.texts import text
from common.writing import check_output
from engine.matches.match import Setup
from engine.matches.modes import SEVEN
from engine.problem import Problem
from lab import describe, printout
from lab.guard import StudentError
from lab.playable import load_checked, playable
from lab.runner import check_file, check_files, existing_file, find_files
from lab.starter import write_starter


def run(options: Options) -> int:
    if not options.words:
        refuse(options, [*GAME_OPTIONS, "csv"], "lab")
        return run_window(options, Setup(), lambda window: window.open("lab"))
    commands = {"new": new, "check": check, "play": play}
    name, paths = one_of("lab", options.words[0], list(commands)), options.words[1:]
    if not paths or (len(paths) > 1 and name != "check"):
        raise Problem("needs_file", command=f"lab {name}")
    return commands[name](options, [Path(path) for path in paths])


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
    refuse(options, ["record", "csv"], "lab play")
    setup, report = setup_of(options, "classic"), check_file(existing_file(paths[0]))
    if report.problem:
        raise report.problem
    if report.load_failure:
        console.complain("\n".join([f"{report.file}:", *describe.load_error(report)]))
        return 2
    if options.keys is None:
        return run_window(options, setup, lambda window: window.open("lab", report).play())
    try:
        return play_keys(options, setup, playable(load_checked(report)))
    except StudentError as error:
        console.complain("\n".join(describe.error_lines(error, report.file)))
        return 1
