"""Check files, each in its own child process, so that one file cannot affect another."""

from __future__ import annotations

import json
import os
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Callable, Dict

from common.source import line_of
from course.assignment.settings import DEFAULT, Assignment
from course.checker.report_and_mark import Report
from course.hints.failure import Failure
from course.running.child_process import ChildProcess, Watchdog
from course.support.jobs import WAITING, Job, concurrently, finish
from course.support.source_files import read_source
from engine.problem import Problem

MAX_RESULT_BYTES = 16 * 1024 * 1024
MAX_SKIPPED = 2  # statements outside the functions that hang
Results = Dict[str, Dict[str, Any]]  # the child's latest result for each step or function


def check_file_job(path: Path, assignment: Assignment) -> Job[Report]:
    """Check a file. If a function hangs or crashes the child, another child checks the rest."""
    report = Report(path, assignment)
    skipped: list[int] = []
    try:
        read_source(path)
    except Problem as problem:
        report.problem = problem
    while not (report.problem or report.load_failure):
        remaining = [name for name in assignment.marks if name not in report.statuses]
        if not remaining:
            break
        results = yield from check_in_child(report, skipped, remaining)
        if read_loading(report, results, skipped):
            read_functions(report, results, remaining)
    report.statuses = {name: report.statuses.get(name, "fail") for name in assignment.marks}
    return report


def check_in_child(report: Report, skipped: list[int], functions: list[str]) -> Job[Results]:
    """Start a child in an empty folder, and return its results once it has ended or hangs."""
    with closing(ChildProcess()) as child, open(child.folder / "results", "w+b") as file:
        child.give(report.assignment)
        job = [os.path.abspath(report.file), str(file.name), json.dumps(skipped), *functions]
        child.start(["check", *job], cwd=child.empty)
        watchdog = Watchdog()
        while child.is_running() and not watchdog.is_too_long(os.fstat(file.fileno()).st_size):
            yield WAITING
        results = map(parse_result, file.read(MAX_RESULT_BYTES).split(b"\n"))
        return {result["about"]: result for result in results if result}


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
        report.lost[name] = {n: Failure.from_data(f) for n, f in result.get("lost", {}).items()}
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
