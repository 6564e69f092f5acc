"""Judge one function by its behaviour: among which other functions, and with which verdict."""

from __future__ import annotations

import inspect
from typing import Any, Callable, NamedTuple

from engine import blocks, board
from engine.game import Game, copy_game
from lab.cases import NAMED
from lab.checks import checks_for
from lab.explain.silent import silent_mistake, unwritten_helper
from lab.failure import Failure, failure_of
from lab.groups import GROUPS, groups_lost, share_earned
from lab.guard import StudentError
from lab.starter.writer import def_line
from lab.student import Student
from lab.trial import OURS, Trial

MOVERS = ("BlockMove", "BlockRotate", "BlockDown")
FATAL_HINTS = ("too_slow", "memory")
OUTSIDE_HINTS = ("right_edge", "right_wall", "floor_edge", "floor", "draw_cells_only")


class Verdict(NamedTuple):
    """How a function did."""

    lost: dict[str, Failure]  # the first failure of each group that has one, the earliest first
    printed: str = ""  # in the first case that failed, or else in the first that printed
    calls: int = 0  # before the first failure

    @property
    def failure(self) -> Failure | None:
        return next(iter(self.lost.values()), None)


def judge(student: Student, function: str, after_call: Callable[[], str] = str) -> Verdict:
    """Try a function among ours, so that it is not blamed for the student's other mistakes.

    A right function may lean on theirs instead, say on what their BlockDown returns. So one that
    fails is tried again among their own, and the better try counts.
    """
    if error := wrong_def_line(student, function):
        return Verdict(dict.fromkeys(GROUPS[function], failure_of(error, student.guard.file)))
    tries: list[dict[str, Any]] = [{}, student.written]
    if function == "GetPlayerInput":
        tries.append({n: with_our_effect(n, f) for n, f in student.written.items() if n in MOVERS})
    verdicts = []
    for others in tries:
        verdicts.append(verdict := run_checks(Trial(student, function, others, after_call)))
        if not verdict.failure or verdict.failure.hint in FATAL_HINTS:
            break
    return max(verdicts, key=lambda each: (share_earned(function, list(each.lost)), each.calls))


def run_checks(trial: Trial) -> Verdict:
    """A function that fails its plainest check, or uses up its time or memory, earns nothing."""
    verdict = Verdict({})
    for number, (group, check) in enumerate(checks_for(trial)):
        is_settled = group in verdict.lost and group not in ("lands", "clears", "ends")
        failure = None if is_settled else failure_in(trial, check)
        if failure:
            failure.rules = trial.rules
            if not verdict.lost:
                verdict = Verdict({}, trial.printed, trial.calls)
            is_fatal = number == 0 or failure.hint in FATAL_HINTS
            for name in GROUPS[trial.function] if is_fatal else groups_lost(group, failure):
                verdict.lost.setdefault(name, failure)
            if is_fatal:
                break
    return verdict if verdict.lost else Verdict({}, trial.first_printed)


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


def helper_to_blame(trial: Trial) -> StudentError | None:
    """Does the case pass with our version of a helper that the student had to write?"""
    names = vars(trial.student.module)
    for name in trial.student.assignment.withhold if trial.function in NAMED else ():
        if inspect.isfunction(theirs := names.get(name)):
            names[name] = inspect.unwrap({**vars(blocks), **vars(board)}[name])
            try:
                if trial.passes(trial.case):
                    line = theirs.__code__.co_firstlineno
                    return StudentError("wrong_helper", line, facts={"name": name})
            finally:
                names[name] = theirs
    return None


def failure_in(trial: Trial, check: Callable[[], object]) -> Failure | None:
    file = trial.student.guard.file
    try:
        check()
    except Failure as failure:
        silent = silent_mistake(trial.student, trial.function, trial.latest_game)
        if silent := silent or helper_to_blame(trial):
            found = failure_of(silent, file, failure.case)
            found.expected, found.actual = failure.expected, failure.actual
            return found
        return failure
    except StudentError as error:
        if helper := unwritten_helper(trial.student, trial.function):
            return failure_of(helper, file, trial.case)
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
