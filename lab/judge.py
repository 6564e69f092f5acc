"""Judge one function by its behaviour: among which other functions, and with which verdict."""

from __future__ import annotations

import inspect
from typing import Any, Callable

from engine.game import Game, copy_game
from lab.checks import CHECKS, check_mover
from lab.explain.silent import silent_mistake
from lab.failure import Failure, failure_of
from lab.guard import StudentError
from lab.starter.writer import def_line
from lab.student import Student
from lab.trial import OURS, Trial

MOVERS = ("BlockMove", "BlockRotate", "BlockDown")
OUTSIDE_HINTS = ("right_edge", "right_wall", "floor_edge", "floor", "draw_cells_only")


def judge(
    student: Student, function: str, after_call: Callable[[], str] = str
) -> tuple[Failure | None, str]:
    """Return what is wrong with a function, and what it printed: in that case, or in the first.

    It is tried among our functions, so that it is not blamed for the student's other mistakes.
    A right function may lean on theirs instead, say on what their BlockDown returns. So one that
    fails is tried again among their own, and the try that came furthest counts.
    """
    if error := wrong_def_line(student, function):
        return failure_of(error, student.guard.file), ""
    tries: list[dict[str, Any]] = [{}, student.written]
    if function == "GetPlayerInput":
        tries.append({n: with_our_effect(n, f) for n, f in student.written.items() if n in MOVERS})
    failures: list[tuple[int, Failure, str]] = []
    for others in tries:
        trial = Trial(student, function, others, after_call)
        failure = first_failure(trial)
        if not failure:
            return None, trial.first_printed
        failures.append((trial.calls, failure, trial.printed))
        if failure.hint in ("too_slow", "memory"):
            break
    return max(failures, key=lambda each: each[0])[1:]


def wrong_def_line(student: Student, name: str) -> StudentError | None:
    function, wanted = student.written[name], def_line(name)
    try:
        inspect.signature(function).bind(*wanted.split(","))
    except TypeError:
        line = getattr(getattr(function, "__code__", None), "co_firstlineno", 0)
        return StudentError("def_line", line, facts={"def_line": wanted})
    except ValueError:  # a built-in function has no signature
        pass
    return None


def with_our_effect(name: str, theirs: Callable[..., Any]) -> Callable[..., Any]:
    """Return a function that does what ours does, and returns what theirs returns."""

    def call(game: Game, *arguments: Any) -> Any:
        result = theirs(copy_game(game), *arguments)
        OURS[name](game, *arguments)
        return result

    return call


def first_failure(trial: Trial) -> Failure | None:
    file = trial.student.guard.file
    try:
        CHECKS.get(trial.function, check_mover)(trial)
    except Failure as failure:
        if silent := silent_mistake(trial.student, trial.function, trial.latest_game):
            found = failure_of(silent, file, failure.case)
            found.expected, found.actual = failure.expected, failure.actual
            return found
        return failure
    except StudentError as error:
        silent = silent_mistake(trial.student, trial.function, trial.latest_game)
        is_about_a_function = error.hint == "index_function" or "function" in error.facts.values()
        is_the_cause = silent and silent.hint == "not_called" and is_about_a_function
        found = failure_of(silent if silent and is_the_cause else error, file, trial.case)
        if trial.case.is_over:
            found.case_hint = "was_over"
        elif error.hint.startswith("index_") and trial.case.hint in OUTSIDE_HINTS:
            found.case_hint = trial.case.hint
        return found
    return None
