"""Check one function by its behaviour, first with our other functions, then with the student's."""

from __future__ import annotations

import inspect
import sys
from contextlib import suppress
from types import FrameType
from typing import Any, Callable, NamedTuple

from course.assignment.functions import FUNCTIONS
from course.assignment.reference import REFERENCE
from course.checker.checks import CaseCaller, checks_for
from course.checker.load_solution import LoadedSolution, wrong_def_line
from course.checker.mark import groups_lost, share_earned
from course.hints.choose_from_source import silent_mistakes, unwritten_helper
from course.hints.failure import Failure, StudentError, failure_of
from engine import blocks, board
from engine.game import Game, copy_game

MOVE_FUNCTIONS = ("BlockMove", "BlockRotate", "BlockDown")
FATAL_HINTS = ("too_slow", "memory")
OUTSIDE_HINTS = ("right_edge", "right_wall", "floor_edge", "floor", "draw_cells_only")


class FunctionResult(NamedTuple):
    """The result of checking one function."""

    lost: dict[str, Failure]  # the first failure of each group that has one, the earliest first
    printed: str = ""  # in the first case that failed, or else in the first that printed
    calls: int = 0  # before the first failure
    others: dict[str, Any] = {}  # the student's functions that it was checked with
    passed_cases: dict[str, Failure] = {}  # one of each group, for the student's report

    @property
    def failure(self) -> Failure | None:
        return next(iter(self.lost.values()), None)


def check_function(
    solution: LoadedSolution, function: str, after_call: Callable[[], str] = str
) -> FunctionResult:
    """Check a function together with ours, so that the student's other mistakes do not fail it.

    A correct function may depend on theirs instead, such as on what their BlockDown returns. So one
    that fails is checked again with their own functions, and the better attempt counts.
    """
    if error := wrong_def_line(solution, function):
        return FunctionResult(
            dict.fromkeys(FUNCTIONS[function].groups, failure_of(error, solution.file))
        )
    attempts: list[dict[str, Any]] = [{}, solution.written]
    if function == "GetPlayerInput":
        attempts.append(
            {
                n: reference_with_student_return(n, f)
                for n, f in solution.written.items()
                if n in MOVE_FUNCTIONS
            }
        )
    results = []
    for others in attempts:
        result = run_checks(CaseCaller(solution, function, others, after_call))
        results.append(result._replace(others=others))
        if not result.failure or result.failure.hint in FATAL_HINTS:
            break
    return max(results, key=lambda each: (share_earned(function, list(each.lost)), each.calls))


def run_checks(caller: CaseCaller) -> FunctionResult:
    """Run all checks. Failing the first, or running out of time or memory, loses every group."""
    result = FunctionResult({})
    passed: dict[str, list[Failure]] = {}
    for number, (group, check) in enumerate(checks_for(caller)):
        is_already_lost = group in result.lost and group not in ("lands", "clears", "ends")
        failure = None if is_already_lost else run_check(caller, check)
        if not failure and group not in result.lost and caller.compared:
            passed.setdefault(group, []).append(caller.compared)
        if failure:
            failure.rules = caller.rules
            if not result.lost:
                result = FunctionResult({}, caller.printed, caller.calls)
            is_fatal = number == 0 or failure.hint in FATAL_HINTS
            for name in (
                FUNCTIONS[caller.function].groups if is_fatal else groups_lost(group, failure)
            ):
                result.lost.setdefault(name, failure)
            if is_fatal:
                break
    result = result if result.lost else FunctionResult({}, caller.first_printed)
    # A group's first case is often one in which nothing happens, so the second shows more.
    return result._replace(passed_cases={name: each[:2][-1] for name, each in passed.items()})


def reference_with_student_return(name: str, theirs: Callable[..., Any]) -> Callable[..., Any]:
    """Return a function that does what ours does, and returns what theirs returns."""

    def call(game: Game, *arguments: Any) -> Any:
        result = theirs(copy_game(game), *arguments)
        REFERENCE[name](game, *arguments)
        return result

    return call


def find_wrong_helper(caller: CaseCaller) -> StudentError | None:
    """Return an error if the case passes with our version of a helper that the student wrote."""
    names = vars(caller.solution.module)
    for name in caller.solution.assignment.withhold if FUNCTIONS[caller.function].cases else ():
        if inspect.isfunction(theirs := names.get(name)):
            names[name] = inspect.unwrap({**vars(blocks), **vars(board)}[name])
            try:
                if caller.passes(caller.case):
                    line = theirs.__code__.co_firstlineno
                    return StudentError("wrong_helper", line, facts={"name": name})
            finally:
                names[name] = theirs
    return None


def silent_mistake(caller: CaseCaller, check: Callable[[], object]) -> StudentError | None:
    """Return the first slip on a line that runs in the call that fails. That takes a second run."""
    mistakes = silent_mistakes(caller.solution.tree, caller.function, caller.latest_game)
    if not mistakes:
        return None
    before, tracer = dict(vars(caller)), sys.gettrace()
    lines: dict[int, set[int]] = {}  # of each call

    def note_line(frame: FrameType, event: str, argument: Any) -> Any:
        lines.setdefault(caller.calls, set()).add(frame.f_lineno)
        return note_line

    sys.settrace(lambda frame, *_: note_line if frame.f_code.co_name == caller.function else None)
    try:
        with suppress(Failure, StudentError):
            check()
    finally:
        sys.settrace(tracer)
        vars(caller).update(before)
    if not lines:  # this check looks at the result of an earlier call
        return mistakes[0]
    return next((each for each in mistakes if each.line in lines[max(lines)]), None)


def run_check(caller: CaseCaller, check: Callable[[], object]) -> Failure | None:
    """Run one check. If it fails, return the failure with the most precise hint that fits."""
    solution, function = caller.solution, caller.function
    tree, withheld = solution.tree, solution.assignment.withhold
    try:
        check()
    except Failure as failure:
        cause = (
            unwritten_helper(tree, function, withheld)
            or silent_mistake(caller, check)
            or find_wrong_helper(caller)
        )
        if cause:
            found = failure_of(cause, solution.file, failure.case)
            found.expected, found.actual = failure.expected, failure.actual
            return found
        return failure
    except StudentError as error:
        if helper := unwritten_helper(tree, function, withheld):
            return failure_of(helper, solution.file, caller.case)
        silent = silent_mistake(caller, check)
        is_about_a_function = error.hint == "index_function" or "function" in error.facts.values()
        is_the_cause = silent and silent.hint == "not_called" and is_about_a_function
        found = failure_of(silent if silent and is_the_cause else error, solution.file, caller.case)
        if caller.case.is_over:
            found.case_hint = "was_over"
        elif error.hint.startswith("index_") and caller.case.hint in OUTSIDE_HINTS:
            found.case_hint = caller.case.hint
        return found
    return None
