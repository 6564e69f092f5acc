"""Check files, each in its own child process, so that one file cannot affect another."""

from __future__ import annotations

import json
import os
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, Callable, Container, Dict

from common.programs import project_file
from common.source import line_of
from course.assignment.settings import DEFAULT, Assignment
from course.checker.child_process import (
    Attempt,
    ChildProcess,
    OurError,
    Watchdog,
    log_our_error,
    repeat_until_certain,
)
from course.checker.mark import Report
from course.hints.failure import Failure
from course.support.jobs import WAITING, Job, concurrently, finish
from course.support.source_files import read_source
from engine.problem import Problem

MAX_RESULT_BYTES = 16 * 1024 * 1024
MAX_SKIPPED = 2  # statements outside the functions that hang
Results = Dict[str, Dict[str, Any]]  # the child's latest result for each step or function


def check_file_job(path: Path, assignment: Assignment) -> Job[Report]:
    """Check a file. If that fails through no fault of the file, the report has no mark."""
    report = Report(path, assignment)
    try:
        read_source(path)
        yield from check_all_functions(report)
    except Problem as problem:
        report.problem = problem
    except OurError as error:
        report = Report(path, assignment, error_log=log_our_error(error))
    unknown = "not_checked" if report.error_log else "fail"
    report.statuses = {name: report.statuses.get(name, unknown) for name in assignment.marks}
    return report


def check_all_functions(report: Report) -> Job[None]:
    """Fill in a report. If a function hangs or crashes the child, another child checks the rest."""
    skipped: list[int] = []
    assignment, ours = report.assignment, project_file("engine/classic.py")
    while not report.load_failure:
        remaining = [name for name in assignment.marks if name not in report.statuses]
        if not remaining:
            break
        results = yield from repeat_until_certain(
            partial(check_in_child, report.file, assignment, skipped, remaining),
            partial(check_in_child, ours, assignment, [], remaining),
        )
        if read_loading(report, results, skipped):
            read_functions(report, results, remaining)


def check_in_child(
    path: Path, assignment: Assignment, skipped: list[int], functions: list[str]
) -> Job[Attempt]:
    lines, our_error = yield from results_of_child(
        "check", path, assignment, json.dumps(skipped), *functions
    )
    results = {line["about"]: line for line in lines}
    our_error = our_error or before_their_code(results)
    return Attempt(results, where_it_stopped(results, functions), our_error)


def results_of_child(
    kind: str, path: Path, assignment: Assignment, *arguments: str
) -> Job[tuple[list[dict[str, Any]], str]]:
    """Run a child until it ends or hangs. Return its results, and our own error if it had one."""
    with closing(ChildProcess()) as child, open(child.folder / "results", "w+b") as file:
        child.give(assignment)
        child.start([kind, os.path.abspath(path), str(file.name), *arguments])
        watchdog = Watchdog()
        while child.is_running() and not watchdog.is_too_long(os.fstat(file.fileno()).st_size):
            yield WAITING
        lines = file.read(MAX_RESULT_BYTES).split(b"\n")
    return list(filter(None, map(parse_result, lines))), child.our_error


def where_it_stopped(results: Results, functions: list[str]) -> str:
    """Return the statement or function at which a child's results end, or "" if they are whole."""
    if "load" not in results:
        return f"line {results['statement']['line']}" if "statement" in results else "its start"
    unchecked = [] if results["load"]["why"] else [n for n in functions if n not in results]
    return unchecked[0] if unchecked else ""


def before_their_code(results: Container[str]) -> str:
    """Return a sentence that says so if a child stopped before the student's code ran, or ""."""
    has_begun = any(about in results for about in ("statement", "load", "end"))
    return "" if has_begun else "None of the student's code had run yet."


def parse_result(line: bytes) -> dict[str, Any]:
    """Parse one line of JSON. Return {} for a heartbeat, or for an incomplete line."""
    with suppress(ValueError):
        result = json.loads(line)
        if isinstance(result, dict) and "about" in result:
            return result
    return {}


def read_loading(report: Report, results: Results, skipped: list[int]) -> bool:
    """Record how loading went, and return whether it worked. Add a hung line to `skipped`."""
    report.has_memory_limit = results.get("start", {}).get("is_limited", True)
    if "load" not in results:
        line = results.get("statement", {}).get("line", 0)
        skipped.append(line)
        if not line or len(skipped) > MAX_SKIPPED:
            source = line_of(str(report.file), line).strip()[:200]
            report.load_failure = Failure("stopped", line=line, source=source)
        return False
    report.notes = [Failure.from_data(note) for note in results["load"]["notes"]]
    report.fingerprint = results["load"].get("fingerprint", "")
    report.load_failure = read_result(report, "load", results["load"])
    return not report.load_failure


def read_functions(report: Report, results: Results, names: list[str]) -> None:
    """Record each function's result. If the child hung or died, fail that function and stop."""
    for name in names:
        result = results.get(name, {"status": "fail", "why": Failure("stopped").to_data()})
        report.statuses[name] = result["status"]
        for key, cases in {"lost": report.lost, "passed": report.passed_cases}.items():
            cases[name] = {n: Failure.from_data(f) for n, f in result.get(key, {}).items()}
        if why := read_result(report, name, result):
            (report.failures if result["status"] == "fail" else report.reasons)[name] = why
        if name not in results:
            return


def read_result(report: Report, name: str, result: dict[str, Any]) -> Failure | None:
    """Record what was printed, and return the result's failure, if it has one."""
    if result.get("printed"):
        report.printed[name] = result["printed"]
    return Failure.from_data(result["why"]) if result["why"] else None


def check_file(path: Path, assignment: Assignment = DEFAULT) -> Report:
    return finish(check_file_job(path, assignment))


def check_files(files: dict[Path, Assignment], on_report: Callable[[Report], object]) -> None:
    """Check several files at a time, and call `on_report` with each report, in order."""
    order, done = list(files)[::-1], {}

    def check_one(path: Path) -> Job[None]:
        done[path] = yield from check_file_job(path, files[path])
        while order and order[-1] in done:
            on_report(done.pop(order.pop()))

    finish(concurrently(map(check_one, files)))
