"""Check one function by its behaviour, first with our other functions, then with the student's."""

from __future__ import annotations

import ast
from dataclasses import replace
from typing import Callable, NamedTuple

from course.assignment.functions import MOVE_FUNCTIONS, Function
from course.checker.case_runner import USUAL
from course.checker.checks import CaseCaller, checks_for
from course.checker.mark import groups_lost, share_earned
from course.checker.plain_data import error_data
from course.checker.remote_program import RemoteProgram
from course.hints.choose_from_source import silent_mistakes, unwritten_helper
from course.hints.failure import Failure, StudentError, failure_of

FATAL_HINTS = ("too_slow", "memory")
OUTSIDE_HINTS = ("right_edge", "right_wall", "floor_edge", "floor", "draw_cells_only")


class FunctionResult(NamedTuple):
    """The result of checking one function."""

    lost: dict[str, Failure]  # the first failure of each group that has one, the earliest first
    printed: str = ""  # in the first case that failed, or else in the first that printed
    calls: int = 0  # before the first failure
    partners: str = "ours"  # whose other functions it was checked with
    passed_cases: dict[str, Failure] = {}  # one of each group, for the student's report
    missing: Failure | None = None  # why it is not the student's work. Then nothing else counts.

    @property
    def failure(self) -> Failure | None:
        return next(iter(self.lost.values()), None)

    @property
    def status(self) -> str:
        return "missing" if self.missing else "fail" if self.lost else "pass"


def all_lost(function: Function, failure: Failure) -> FunctionResult:
    return FunctionResult(dict.fromkeys(function.groups, failure))


def check_function(program: RemoteProgram, function: str) -> FunctionResult:
    """Check a function. A mistake in a rule that the teacher has changed costs points only once.

    So while such a rule is wrong or missing, a function that calls it may pass with our usual one.
    """
    result, assignment = best_attempt(program, function), program.assignment
    if result.failure and function in assignment.own:
        changed = [name for name in MOVE_FUNCTIONS if name in assignment.own and name != function]
        if any(best_attempt(program, name).status != "pass" for name in changed):
            record, usual = assignment.record(function), best_attempt(program, function, USUAL)
            return max(result, usual, key=lambda each: share_earned(record, list(each.lost)))
    return result


def best_attempt(program: RemoteProgram, function: str, prefix: str = "") -> FunctionResult:
    """Check a function together with ours, so that the student's other mistakes do not fail it.

    A correct function may depend on theirs instead, such as on what their BlockDown returns. So one
    that fails is checked again with their own functions, and the better attempt counts.
    """
    if function not in program.written:
        return FunctionResult({}, missing=program.reasons[function])
    record = program.assignment.record(function)
    if function in program.reasons:
        return all_lost(record, program.reasons[function])
    attempts = ["ours", "theirs"]
    if function == "GetPlayerInput":
        attempts.append("their returns")
    results = []
    try:
        for partners in [prefix + each for each in attempts]:
            result = run_checks(CaseCaller(program, function, partners))
            results.append(result._replace(partners=partners))
            if not result.failure or result.failure.hint in FATAL_HINTS:
                break
        line = program.request(int, "line_that_calls_ours")
    except StudentError as error:  # such as too little memory between two calls
        return all_lost(record, failure_of(error, program.file))
    if line:
        reason = StudentError("calls_ours", line, facts={"name": function})
        return FunctionResult({}, missing=program.failure(error_data(reason)))
    return max(results, key=lambda each: (share_earned(record, list(each.lost)), each.calls))


def run_checks(caller: CaseCaller) -> FunctionResult:
    """Run all checks. Failing the first, or running out of time or memory, loses every group."""
    result = FunctionResult({})
    passed: dict[str, list[Failure]] = {}
    stuck: set[str] = set()
    for number, (group, check) in enumerate(checks_for(caller)):
        is_already_lost = group in result.lost and group not in ("lands", "clears", "ends")
        is_already_lost |= group in stuck  # more endless loops would only use up the time
        failure = None if is_already_lost else run_check(caller, check)
        if not failure and group not in result.lost and caller.compared and not caller.is_hidden:
            passed.setdefault(group, []).append(caller.compared)
        if failure:
            failure.rules = caller.rules
            if failure.hint == "endless":
                stuck.add(group)
            if caller.is_hidden:  # a student reads this failure, so it says nothing of the case
                hint = failure.hint if failure.hint in FATAL_HINTS else "hidden_case"
                failure = Failure(hint, rules=caller.rules, hidden=failure.to_data())
                caller.printed = ""
            if not result.lost:
                result = FunctionResult({}, caller.printed, caller.calls)
            is_fatal = number == 0 or failure.hint in FATAL_HINTS
            for name in caller.record.groups if is_fatal else groups_lost(group, failure):
                result.lost.setdefault(name, failure)
            if is_fatal:
                break
    result = result if result.lost else FunctionResult({}, caller.first_printed)
    # A group's first case is often one in which nothing happens, so the second shows more.
    return result._replace(passed_cases={name: each[:2][-1] for name, each in passed.items()})


def find_wrong_helper(caller: CaseCaller) -> StudentError | None:
    """Return an error if the case passes with our version of a helper that the student wrote."""
    program = caller.program
    lines = {n.name: n.lineno for n in program.tree.body if isinstance(n, ast.FunctionDef)}
    for name in program.assignment.withhold if caller.record.cases else ():
        if name in lines and caller.passes(caller.case, our_helper=name):
            return StudentError("wrong_helper", lines[name], facts={"name": name})
    return None


def silent_mistake(caller: CaseCaller) -> StudentError | None:
    """Return the first slip on a line that runs in the call that fails. That takes a second run."""
    if mistakes := silent_mistakes(caller.program.tree, caller.function):
        shape = {"lines": [int], "fields": [str]}
        ran = caller.program.request(shape, "trace", caller.latest_request)
        for each in mistakes:
            is_real = each.hint != "new_name" or each.facts["name"] in ran["fields"]
            if is_real and each.line in ran["lines"]:
                return each
    return None


def run_check(caller: CaseCaller, check: Callable[[], object]) -> Failure | None:
    """Run one check. If it fails, return the failure with the most precise hint that fits."""
    program, function = caller.program, caller.function
    withheld = program.assignment.withhold
    try:
        check()
    except Failure as failure:
        cause = (
            unwritten_helper(program.tree, function, withheld)
            or silent_mistake(caller)
            or find_wrong_helper(caller)
        )
        if cause:
            found = failure_of(cause, program.file, failure.case)
            found.expected, found.actual = failure.expected, failure.actual
            return found
        return replace(failure)  # a copy, without the traceback and all that it holds on to
    except StudentError as error:
        if helper := unwritten_helper(program.tree, function, withheld):
            return failure_of(helper, program.file, caller.case)
        silent = silent_mistake(caller)
        is_about_a_function = error.hint == "index_function" or "function" in error.facts.values()
        is_the_cause = silent and silent.hint == "not_called" and is_about_a_function
        found = failure_of(silent if silent and is_the_cause else error, program.file, caller.case)
        if caller.case.is_over:
            found.case_hint = "was_over"
        elif error.hint.startswith("index_") and caller.case.hint in OUTSIDE_HINTS:
            found.case_hint = caller.case.hint
        return found
    return None
