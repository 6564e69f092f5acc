"""The child process that checks one file. It writes a line of JSON as each result comes."""

from __future__ import annotations

import ast
import json
import os
import random
import sys
from functools import wraps
from pathlib import Path
from typing import Any, BinaryIO, NoReturn

import engine
from engine import classic, modern
from engine.matches.modes import SEVEN
from lab.assignment import Assignment, default_assignment
from lab.explain.missing import why_missing
from lab.failure import Failure, failure_of
from lab.fences import Pulse, stay_inside, withhold
from lab.fingerprint import own_code
from lab.guard import StudentError
from lab.judge import judge
from lab.printed import Printed
from lab.processes import limit_self
from lab.student import Student, load

MAX_MEMORY = 512 * 1024 * 1024
MAX_CPU_SECONDS = 120  # in case the parent is no longer there to stop us


def watch_for_borrowing(borrowed: dict[str, int]) -> None:
    """Note the line at which a student calls one of our seven: that is not their own work."""

    def watched(name: str, function: Any) -> Any:
        @wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Any:
            borrowed.setdefault(name, sys._getframe(1).f_lineno)
            return function(*arguments, **keywords)

        return call

    sys.modules["lab.starter.model"] = None  # type: ignore[assignment]  # it cannot be imported
    for module in (engine, classic, modern):
        for name in SEVEN:
            setattr(module, name, watched(name, getattr(module, name)))


class Worker:
    """The file of results, and what is watched while the student's code runs."""

    def __init__(self, file: str, results: BinaryIO, max_cpu_seconds: int) -> None:
        self.results = results
        self.printed = Printed()
        self.borrowed: dict[str, int] = {}
        self.pulse = Pulse(lambda: self.results.write(b"\n"))
        self.report("start", is_limited=limit_self(MAX_MEMORY, max_cpu_seconds))
        self.printed.replace_streams()
        stay_inside(os.path.dirname(file), os.path.dirname(os.environ["TETRIS_HOME"]))
        random.seed(1)  # a student who uses the random module gets the same marks every time

    def report(self, about: str, why: Failure | None = None, **facts: object) -> None:
        line = {"about": about, "why": why.to_data() if why else None, **facts}
        self.results.write(json.dumps(line).encode() + b"\n")
        self.pulse.note_result()

    def after_call(self) -> str:
        """Return what the call has printed."""
        self.pulse.note_result()
        return self.printed.take()

    def load(
        self, file: str, assignment: Assignment, skipped: list[int], is_counted: bool = True
    ) -> Student | None:
        def on_statement(line: int) -> None:
            self.report("statement", line=line)

        try:
            return load(Path(file), assignment, skipped, on_statement, is_counted)
        except StudentError as error:
            self.report("load", failure_of(error, file), notes=[], printed=self.printed.take())
            return None

    def report_loaded(self, student: Student, code: str = "", why: Failure | None = None) -> None:
        notes = [failure_of(note, student.guard.file).to_data() for note in student.notes]
        self.report("load", why, notes=notes, printed=self.printed.take(), fingerprint=code)

    def check(self, file: str, skipped: list[int], functions: list[str]) -> None:
        assignment = default_assignment(os.environ["TETRIS_HOME"])
        watch_for_borrowing(self.borrowed)
        withhold(assignment.withhold)
        if student := self.load(file, assignment, skipped):
            written = [name for name in assignment.marks if name in student.written]
            if written and len(written) < len(assignment.marks):  # one may be under another name
                written += [n.name for n in student.tree.body if isinstance(n, ast.FunctionDef)]
            self.report_loaded(student, own_code(student.tree, written, assignment))
            for name in functions:
                self.check_function(student, name)

    def check_function(self, student: Student, name: str) -> None:
        if name not in student.written:
            self.report(name, why_missing(student, name), status="missing")
            return
        self.borrowed.clear()
        verdict = judge(student, name, self.after_call)
        if name in self.borrowed:
            error = StudentError("calls_ours", self.borrowed[name], facts={"name": name})
            self.report(name, failure_of(error, student.guard.file), status="missing")
        else:
            status = "fail" if verdict.lost else "pass"
            lost = {group: failure.to_data() for group, failure in verdict.lost.items()}
            self.report(name, verdict.failure, status=status, printed=verdict.printed, lost=lost)


def main(file: str, results_file: str, skipped: str, *functions: str) -> NoReturn:
    results = open(results_file, "wb", buffering=0)  # noqa: SIM115
    Worker(file, results, MAX_CPU_SECONDS).check(file, json.loads(skipped), list(functions))
    os._exit(0)  # without waiting for any threads that the student started
