"""Check files, each in a child process of its own, so that none can disturb another."""

from __future__ import annotations

import json
import os
import time
from concurrent.futures.thread import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Iterator

from common.source import line_of
from engine.matches.modes import SEVEN
from engine.problem import Problem
from lab.failure import Failure
from lab.processes import Child
from lab.source_files import read_source

POLL_SECONDS = 0.02
TIMEOUT_SECONDS = 4  # without a sign of life, before the child is stopped
START_SECONDS = 30  # for it to start, on a slow machine
MAX_GAP_SECONDS = 0.25  # a longer gap between two looks is a pause of the machine, and not counted
MAX_SKIPPED = 2  # statements outside the functions that hang


@dataclass
class Report:
    """The result of checking one file."""

    file: Path
    statuses: dict[str, str] = field(default_factory=dict)  # "pass", "fail" or "missing"
    failures: dict[str, Failure] = field(default_factory=dict)
    reasons: dict[str, Failure] = field(default_factory=dict)  # why a function is missing
    notes: list[Failure] = field(default_factory=list)  # on code outside the functions
    printed: dict[str, str] = field(default_factory=dict)  # by each function, and by "load"
    load_failure: Failure | None = None
    problem: Problem | None = None  # the file could not even be read
    has_memory_limit: bool = True

    @property
    def passed(self) -> int:
        return list(self.statuses.values()).count("pass")


class Check:
    """A check that is under way. Call is_done() now and then; it never waits."""

    def __init__(self, path: Path) -> None:
        self.report = Report(path)
        self.skipped: list[int] = []  # the lines of statements that hung
        self.child: Child | None = None
        try:
            read_source(path)
        except Problem as problem:
            self.report.problem = problem
        self.go_on()

    def go_on(self) -> None:
        """Start a child for the functions that are left, or complete the report."""
        report = self.report
        self.remaining = [name for name in SEVEN if name not in report.statuses]
        if report.problem or report.load_failure or not self.remaining:
            report.statuses = {name: report.statuses.get(name, "fail") for name in SEVEN}
            return
        self.child = Child()
        self.results, empty = self.child.folder / "results", self.child.folder / "empty"
        self.results.touch()
        empty.mkdir()
        self.size, self.silent_seconds, self.last_look = 0, 0.0, time.perf_counter()
        job = [os.path.abspath(report.file), str(self.results), json.dumps(self.skipped)]
        self.child.start(["check", *job, *self.remaining], cwd=empty, wants_output=False)

    def is_done(self) -> bool:
        if self.child and (not self.child.is_running() or self.is_stuck()):
            *whole_lines, _ = self.results.read_text(encoding="ascii").split("\n")
            self.cancel()
            self.read_results([json.loads(line) for line in whole_lines if line])
            self.go_on()
        return self.child is None

    def cancel(self) -> None:
        if self.child:
            self.child.stop()
            self.child = None

    def is_stuck(self) -> bool:
        """The child adds to its results at least twice a second, unless one call never returns."""
        size, now = self.results.stat().st_size, time.perf_counter()
        self.silent_seconds += min(MAX_GAP_SECONDS, now - self.last_look)
        if size != self.size:
            self.silent_seconds = 0
        self.size, self.last_look = size, now
        return self.silent_seconds > (TIMEOUT_SECONDS if size else START_SECONDS)

    def read_results(self, results: list[dict[str, Any]]) -> None:
        """If the child hung or died, what it was doing fails, and the rest is left to do."""
        report, found = self.report, {each["about"]: each for each in results}
        report.has_memory_limit = found.get("start", {}).get("is_limited", True)
        if "load" not in found:
            line = found.get("statement", {}).get("line", 0)
            self.skipped.append(line)
            if not line or len(self.skipped) > MAX_SKIPPED:
                source = line_of(str(report.file), line).strip()[:200]
                report.load_failure = Failure("stopped", line=line, source=source)
            return
        report.notes = [Failure.from_data(note) for note in found["load"]["notes"]]
        for name in ["load", *self.remaining]:
            result = found.get(name, {"status": "fail", "why": Failure("stopped").to_data()})
            why = Failure.from_data(result["why"]) if result["why"] else None
            if result.get("printed"):
                report.printed[name] = result["printed"]
            if name == "load":
                report.load_failure = why
            else:
                report.statuses[name] = result["status"]
                if why:
                    (report.failures if result["status"] == "fail" else report.reasons)[name] = why
            if name not in found or report.load_failure:
                return


def check_file(path: Path) -> Report:
    check = Check(path)
    try:
        while not check.is_done():
            time.sleep(POLL_SECONDS)
    finally:
        check.cancel()
    return check.report


def check_files(paths: list[Path]) -> Iterator[Report]:
    """Yield the reports in order, checking several files at a time."""
    with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
        yield from pool.map(check_file, paths)
