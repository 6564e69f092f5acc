"""Run the command `lab check`."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Iterator

from cli import console
from cli.options import Options, allow_only
from common.saved.store import data_folder
from common.texts import explain, text
from common.writing import check_output
from course.assignment.commands import teachers_assignment
from course.assignment.settings import Assignment, assignment_for, default_assignment
from course.assignment.starter import is_player
from course.checker import report_text
from course.checker.child_process import OUR_ERROR_STATUS, system_warnings
from course.checker.mark import Report
from course.submissions.archives import ENDINGS, existing_code, without_junk
from course.submissions.find_functions import assignment_file, check_program
from course.submissions.project import PROJECT_FILE
from course.submissions.project_folder import code_files, main_file
from course.support.jobs import Job, concurrently, finish
from course.support.source_files import read_source
from engine.problem import Problem

MAX_FILES = 2000


def check(options: Options, places: list[Path]) -> int:
    """Check the files and print their reports. Return the exit status: 0 if all pass."""
    allow_only(options, ["csv", "assignment"], "lab check")
    projects = [place for place in places if os.path.isfile(place / PROJECT_FILE)]
    loose = find_files([place for place in places if place not in projects])
    other_code: dict[Path, list[Path]] = {path: [] for path in loose}  # for each main file
    other_code.update({main_file(folder): code_files(folder) for folder in projects})
    paths = list(other_code)
    named = teachers_assignment(options) if options.assignment else None
    assignments = {path: named or assignment_or_default(path) for path in paths}
    if options.csv:
        columns = report_text.csv_columns(assignments.values())
        check_output(options.csv, report_text.csv_start(columns))
        if Path(options.csv).resolve() in [path.resolve() for path in paths]:
            raise Problem("file_exists", file=options.csv)
    early: dict[int, Report] = {}  # these wait for the reports before them
    reports: list[Report] = []

    def check_one(number: int, path: Path) -> Job[None]:
        early[number] = yield from check_program(path, assignments[path], other_code[path])
        while len(reports) in early:
            reports.append(early.pop(len(reports)))
            print_report(options, reports[-1], len(reports), len(paths))

    finish(concurrently(check_one(number, path) for number, path in enumerate(paths)))
    for warning in system_warnings():
        console.complain(warning)
    if options.csv:
        report_text.write_csv(Path(options.csv), reports)
        print(text("lab.csv_written", file=options.csv, count=len(reports)), file=sys.stderr)
    if any(report.error_log for report in reports):
        return OUR_ERROR_STATUS
    return 0 if all(report.is_all_right for report in reports) else 1


def print_report(options: Options, report: Report, number: int, total: int) -> None:
    if total > 1 or options.csv:
        print(f"[{number}/{total}] {report_text.score_line(report)}", file=sys.stderr)
    if not report.passed and not report.problem and is_player(read_source(report.file)):
        console.complain(text("player.not_checked", file=report.file))
    if options.json:
        print(report_text.json_line(report), flush=True)
    elif not options.csv:
        print(report_text.full_text(report), end="\n\n", flush=True)


def find_files(places: list[Path]) -> list[Path]:
    """Return the given files and the Python files under the given folders. Warn of other files."""
    found: list[Path] = []
    skipped: list[Path] = []
    try:
        for place in places:
            if not os.path.isdir(place):
                found.append(existing_code(place))
                continue
            count = len(found)
            for path in files_under(place):
                (found if path.name.lower().endswith(ENDINGS) else skipped).append(path)
                if len(found) > MAX_FILES:
                    raise Problem("too_many_files", file=place, most=MAX_FILES)
            if len(found) == count:
                raise Problem("no_python_files", file=place)
        return found
    finally:
        for path in skipped:
            console.complain(text("lab.passed_over", file=path))
        if skipped:
            console.complain(text("lab.try_mark"))


def files_under(folder: Path) -> Iterator[Path]:
    """Yield the files in a folder and its subfolders, and any folder that is empty."""
    try:
        paths = [folder / name for name in without_junk(sorted(os.listdir(folder)))]
    except OSError:  # it cannot be read, so it is skipped
        paths = []
    yield from [path for path in paths if not path.is_dir()] if paths else [folder]
    for subfolder in [path for path in paths if path.is_dir() and not path.is_symlink()]:
        yield from files_under(subfolder)


def assignment_or_default(path: Path) -> Assignment:
    """Return a file's assignment. If it is damaged, warn and use the default, so checks go on."""
    default = default_assignment(data_folder())
    try:
        return assignment_for(assignment_file(path), data_folder())
    except Problem as problem:
        console.complain(explain(problem))
        return default
