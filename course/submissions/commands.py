"""Run the command `lab check`."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Callable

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
from course.submissions.archives import find_files
from course.submissions.find_functions import assignment_file, check_program
from course.submissions.project import PROJECT_FILE
from course.submissions.project_folder import code_files, main_file
from course.support.jobs import Job, concurrently, finish
from course.support.source_files import read_source
from engine.problem import Problem


def check(options: Options, places: list[Path]) -> int:
    """Check the files and print their reports. Return the exit status: 0 if all pass."""
    allow_only(options, ["csv", "assignment"], "lab check")
    paths, reports = files_to_check(places), []
    named = teachers_assignment(options) if options.assignment else None
    assignments = {path: named or assignment_or_default(path) for path in paths}
    if options.csv:
        columns = report_text.csv_columns(assignments.values())
        check_output(options.csv, report_text.csv_start(columns))
    if options.csv and Path(options.csv).resolve() in [path.resolve() for path in paths]:
        raise Problem("file_exists", file=options.csv)

    def show(report: Report) -> None:
        reports.append(report)
        if len(paths) > 1 or options.csv:
            print(
                f"[{len(reports)}/{len(paths)}] {report_text.score_line(report)}", file=sys.stderr
            )
        if not report.passed and not report.problem and is_player(read_source(report.file)):
            console.complain(text("player.not_checked", file=report.file))
        if options.json:
            print(report_text.json_line(report), flush=True)
        elif not options.csv:
            print(report_text.full_text(report), end="\n\n", flush=True)

    jobs = [check_program(path, assignments[path], paths[path]) for path in paths]
    run_in_order(jobs, show)
    for warning in system_warnings():
        console.complain(warning)
    if options.csv:
        report_text.write_csv(Path(options.csv), reports)
        print(text("lab.csv_written", file=options.csv, count=len(reports)), file=sys.stderr)
    if any(report.error_log for report in reports):
        return OUR_ERROR_STATUS
    return 0 if all(report.is_all_right for report in reports) else 1


def run_in_order(jobs: list[Job[Report]], on_report: Callable[[Report], object]) -> None:
    """Run several checks at a time, and call `on_report` with each report, in order."""
    order, done = jobs[::-1], {}

    def run(job: Job[Report]) -> Job[None]:
        done[job] = yield from job
        while order and order[-1] in done:
            on_report(done.pop(order.pop()))

    finish(concurrently(map(run, jobs)))


def files_to_check(places: list[Path]) -> dict[Path, list[Path]]:
    """Return the main files to check, each with its project's other code. Warn of skipped files."""
    skipped: list[Path] = []
    projects = [place for place in places if os.path.isfile(place / PROJECT_FILE)]
    try:
        files = find_files([place for place in places if place not in projects], skipped)
        found: dict[Path, list[Path]] = {path: [] for path in files}
        return {**found, **{main_file(folder): code_files(folder) for folder in projects}}
    finally:
        for path in skipped:
            console.complain(text("lab.passed_over", file=path))
        if skipped:
            console.complain(text("lab.try_mark"))


def assignment_or_default(path: Path) -> Assignment:
    """Return a file's assignment. If it is damaged, warn and use the default, so checks go on."""
    default = default_assignment(data_folder())
    try:
        return assignment_for(assignment_file(path), data_folder())
    except Problem as problem:
        console.complain(explain(problem))
        return default
