"""Check one file, inside the child process. Write each result at once, as a line of JSON."""

from __future__ import annotations

import ast
import io
import json
import os
import sys
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any, BinaryIO

import engine
from course.assignment.functions import FUNCTIONS
from course.assignment.settings import Assignment, default_assignment
from course.checker.check_function import FunctionResult, check_function
from course.checker.child_process import child_folder
from course.checker.conditions import check_conditions
from course.checker.fingerprint import solution_fingerprint
from course.checker.load_solution import LoadedSolution, load_solution
from course.checker.process_limits import Heartbeat, limit_resources, restrict_writes, withhold
from course.hints.failure import Failure, StudentError, failure_of
from engine import classic, modern

MAX_MEMORY = 512 * 1024 * 1024
MAX_PROCESS_CPU_SECONDS = 120  # in case the parent is no longer there to stop us

MAX_BYTES, MAX_LINES = 2000, 40


def record_engine_calls(engine_calls: dict[str, int]) -> None:
    """Record the line where a student calls one of our seven functions: it is not their work."""

    def watched(name: str, function: Any) -> Any:
        @wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Any:
            engine_calls.setdefault(name, sys._getframe(1).f_lineno)
            return function(*arguments, **keywords)

        return call

    modules: dict[str, Any] = sys.modules
    modules["course.assignment.templates.model_answers"] = None  # now it cannot be imported
    for module in (engine, classic, modern):
        for name in FUNCTIONS.keys() & vars(module).keys():
            setattr(module, name, watched(name, getattr(module, name)))


class ChildChecker:
    """The checker in the child process. It sets the limits, captures output and writes results."""

    def __init__(self, results: BinaryIO, max_cpu_seconds: int) -> None:
        self.results = results
        self.printed = CapturedOutput()
        self.engine_calls: dict[str, int] = {}
        self.heartbeat = Heartbeat(lambda: self.results.write(b"\n"))
        self.report("start", is_limited=limit_resources(MAX_MEMORY, max_cpu_seconds))
        self.printed.replace_streams()
        restrict_writes(str(child_folder()))

    def report(self, about: str, why: Failure | None = None, **facts: object) -> None:
        """Write one result for the parent process, as a line of JSON."""
        line = {"about": about, "why": why.to_data() if why else None, **facts}
        self.results.write(json.dumps(line).encode() + b"\n")
        self.heartbeat.note_result()

    def after_call(self) -> str:
        """Tell the heartbeat that a call has ended, and return what the call printed."""
        self.heartbeat.note_result()
        return self.printed.take()

    def on_statement(self, line: int) -> None:
        self.report("statement", line=line)

    def load(
        self, file: str, assignment: Assignment, skipped: list[int], counts_iterations: bool = True
    ) -> LoadedSolution | None:
        """Load the student's file. If that fails, report why and return None."""
        try:
            return load_solution(
                Path(file), assignment, skipped, self.on_statement, counts_iterations
            )
        except StudentError as error:
            self.report("load", failure_of(error, file), notes=[], printed=self.printed.take())
            return None

    def report_loaded(
        self, solution: LoadedSolution, code: str = "", why: Failure | None = None
    ) -> None:
        notes = [failure_of(note, solution.file).to_data() for note in solution.notes]
        self.report("load", why, notes=notes, printed=self.printed.take(), fingerprint=code)

    def begin(self) -> Assignment:
        """Return the assignment, and guard our code that a student must not use for it."""
        assignment = default_assignment(os.environ["TETRIS_HOME"])
        record_engine_calls(self.engine_calls)
        withhold(assignment.withhold)
        return assignment

    def check(self, file: str, skipped: list[int], functions: list[str]) -> None:
        assignment = self.begin()
        if solution := self.load(file, assignment, skipped):
            written = [name for name in assignment.marks if name in solution.written]
            if written and len(written) < len(assignment.marks):  # one may be under another name
                written += [n.name for n in solution.tree.body if isinstance(n, ast.FunctionDef)]
            self.report_loaded(solution, solution_fingerprint(solution.tree, written, assignment))
            for name in functions:
                self.report_function(solution, name)

    def result_of(self, solution: LoadedSolution, name: str) -> FunctionResult:
        self.engine_calls.clear()
        try:
            return check_function(solution, name, self.after_call)
        except BaseException as error:
            if not solution.is_to_blame_for(error):
                raise
            failure = failure_of(solution.limits.translate(error), solution.file)
            return FunctionResult(dict.fromkeys(FUNCTIONS[name].groups, failure))

    def passes(self, solution: LoadedSolution, name: str) -> bool:
        return not self.result_of(solution, name).lost and name not in self.engine_calls

    def report_function(self, solution: LoadedSolution, name: str) -> None:
        """Check one function, and report "pass", "fail" or "missing"."""
        if name not in solution.written:
            self.report(name, solution.why_missing(name), status="missing")
            return
        result = self.result_of(solution, name)
        if name in self.engine_calls:
            reason = StudentError("calls_ours", self.engine_calls[name], facts={"name": name})
            self.report(name, failure_of(reason, solution.file), status="missing")
        else:
            status = "fail" if result.lost else "pass"
            lost = {group: failure.to_data() for group, failure in result.lost.items()}
            passed = {group: each.to_data() for group, each in result.passed_cases.items()}
            facts = {"status": status, "printed": result.printed, "lost": lost, "passed": passed}
            self.report(name, result.failure, **facts)


def main(file: str, results_file: str, skipped: str, *functions: str) -> None:
    with open(results_file, "wb", buffering=0) as results:
        checker = ChildChecker(results, MAX_PROCESS_CPU_SECONDS)
        with check_conditions(Path(file), str(child_folder())):
            checker.check(file, json.loads(skipped), list(functions))


# Capture what a student's code prints, in streams that behave like real ones.


class CapturedOutput(io.RawIOBase):
    """A stream that keeps only the start of what was printed since the last take()."""

    def __init__(self) -> None:
        self.data = b""

    def replace_streams(self) -> None:
        """Redirect sys.stdout and sys.stderr to this object."""
        stream = io.TextIOWrapper(self, "utf-8", "backslashreplace", "\n", write_through=True)  # type: ignore[type-var]
        sys.stdout = sys.stderr = stream

    def take(self) -> str:
        """Return the captured text, and clear it."""
        with suppress(Exception):  # the student may have replaced sys.stdout
            sys.stdout.flush()
        if not self.data:
            return ""
        data, self.data = self.data, b""
        lines = data[:MAX_BYTES].decode(errors="replace").splitlines()
        is_cut = len(data) > MAX_BYTES or len(lines) > MAX_LINES
        return "\n".join([*lines[:MAX_LINES], "…"] if is_cut else lines)

    def write(self, data: Any) -> int:
        if len(self.data) <= MAX_BYTES:
            self.data += bytes(data[: MAX_BYTES + 1])
        return len(data)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Do nothing. A text stream calls this when it is garbage-collected."""
