"""Check files, each in its own child process, so that one file cannot affect another."""

from __future__ import annotations

import ast
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Iterator

from common.programs import project_file
from common.source import line_of
from course.assignment.settings import DEFAULT, Assignment
from course.checker.channel import Stopped
from course.checker.check_function import FunctionResult, all_lost, check_function
from course.checker.child_process import (
    Attempt,
    ChildProcess,
    OurError,
    attempt_with,
    log_our_error,
    repeat_until_certain,
)
from course.checker.fingerprint import solution_fingerprint
from course.checker.mark import Report
from course.checker.remote_program import RemoteProgram, in_child
from course.hints.failure import Failure, StudentError
from course.support.jobs import Job, finish
from course.support.source_files import read_source
from engine.problem import Problem

MAX_SKIPPED = 2  # statements outside the functions that hang


def check_file_job(
    path: Path, assignment: Assignment, top: Path | None = None, is_own: bool = False
) -> Job[Report]:
    """Check a file. If that fails through no fault of the file, the report has no mark.

    `top` is a folder with only this student's files. Without it, the code may read its own folder.
    It is our copy of them, for marking, unless `is_own` says that the student works there.
    """
    report, is_marking = Report(path, assignment), bool(top) and not is_own
    try:
        read_source(path)
        yield from check_all_functions(report, top, is_marking)
    except Problem as problem:
        report.problem = problem
        if is_marking and problem.name in ("file_error", "no_such_file"):
            report = Report(path, assignment, error_log=log_our_error(OurError(problem)))
    except OurError as error:
        report = Report(path, assignment, error_log=log_our_error(error))
    unknown = "not_checked" if report.error_log else "fail"
    report.statuses = {name: report.statuses.get(name, unknown) for name in assignment.marks}
    return report


def check_all_functions(report: Report, top: Path | None, is_marking: bool) -> Job[None]:
    """Fill in a report. If a function hangs or crashes the child, another child checks the rest."""
    skipped: list[int] = []
    assignment = report.assignment
    ours = Report(project_file("engine/classic.py"), assignment)
    while not report.load_failure:
        remaining = [name for name in assignment.marks if name not in report.statuses]
        if not remaining:
            break
        attempt = yield from repeat_until_certain(
            partial(check_in_child, report, top, skipped, remaining, is_marking),
            partial(check_in_child, ours, None, [], remaining, False),
        )
        if attempt.stopped and attempt.stopped.details:  # in case it is our mistake after all
            log_our_error(OurError(f"{report.file}, at {attempt.place}: {attempt.stopped}"))
        if not attempt.result:
            skip_statement(report, attempt, skipped)
            continue
        loaded, *results = attempt.result
        report.starts_well = results[len(remaining) :] == [True]
        report.load_failure, report.notes, printed, report.fingerprint = loaded
        if printed:
            report.printed["load"] = printed
        if attempt.stopped:
            stopped_in = assignment.record(remaining[len(results)])
            results.append(all_lost(stopped_in, Failure(attempt.stopped.hint)))
        for name, result in zip(remaining, results):
            record(report, name, result)


def check_in_child(
    report: Report, top: Path | None, skipped: list[int], functions: list[str], is_marking: bool
) -> Job[Attempt]:
    path, assignment = report.file, report.assignment

    def talk(child: ChildProcess) -> Iterator[Any]:
        """Yield how loading has gone, each function's result, and whether the file starts."""
        read_source(path)
        program = in_child(child, path, assignment)
        failure = program.load(assignment.marks, skipped)
        yield failure, program.notes, program.printed, fingerprint_of(program)
        for name in [] if failure else functions:
            child.begin(name)
            yield check_function(program, name)
        # Marking asks that next. Asking it here spares most students a second process.
        if is_marking and not (failure or program.notes or child.has_written_files()):
            yield first_crash(program) == ""

    return attempt_with(ChildProcess("check", path, None, assignment, top), talk)


def fingerprint_of(program: RemoteProgram) -> str:
    tree, marks = program.tree, program.assignment.marks
    written = [name for name in marks if name in program.written]
    if written and len(written) < len(marks):  # a misnamed function is their work too
        written += [node.name for node in tree.body if isinstance(node, ast.FunctionDef)]
    return solution_fingerprint(tree, written, program.assignment)


def skip_statement(report: Report, attempt: Attempt, skipped: list[int]) -> None:
    """Leave out the statement at which loading has stopped. After MAX_SKIPPED, the file fails."""
    assert attempt.stopped
    source = line_of(str(report.file), attempt.line).strip()[:200]
    skipped.append(attempt.line if source else 0)
    if not source or len(skipped) > MAX_SKIPPED or attempt.stopped.hint == "nonsense":
        report.load_failure = Failure(attempt.stopped.hint, line=skipped[-1], source=source)


def record(report: Report, name: str, result: FunctionResult) -> None:
    report.statuses[name] = result.status
    report.lost[name], report.passed_cases[name] = result.lost, result.passed_cases
    if result.missing:
        report.reasons[name] = result.missing
    if result.failure:
        report.failures[name] = result.failure
    if result.printed:
        report.printed[name] = result.printed


def start_up_error(path: Path, top: Path | None = None) -> Job[str]:
    """Return where and why a whole program crashes as it starts, or "" if it does not."""

    def talk(child: ChildProcess) -> Iterator[str]:
        yield first_crash(in_child(child, path, DEFAULT)) or ""

    with suppress(OSError, Problem):
        read_source(path)
        attempt = yield from attempt_with(ChildProcess("check", path, top=top), talk)
        return "".join(attempt.result)
    return ""


def first_crash(program: RemoteProgram) -> str | None:
    """Return a program's crash as it starts, or "" if it has none. None if that is not known."""
    with suppress(Stopped, StudentError):
        return program.read.text(program.request(str, "try_starting"), 300)
    return None


def check_file(path: Path, assignment: Assignment = DEFAULT) -> Report:
    return finish(check_file_job(path, assignment))
