"""Run a student's code for a question, in the child process, and watch its lines run.

It runs as plain Python would run it: only with the student's own functions. The child is told a
position, and never which question it is for, or the seed.
"""

from __future__ import annotations

import os
import random
import sys
import traceback
from collections import Counter
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from random import Random
from types import FrameType
from typing import Any, Container

from common.source import FILES
from course.assignment.cases import Case, build, call_values
from course.assignment.functions import ASKED_FOR, FUNCTIONS
from course.assignment.own_functions import MAX_RESULT, result_text
from course.assignment.settings import Assignment, default_assignment
from course.checker.call_limits import MAX_ITERATIONS, StopCall
from course.checker.case_runner import CaseRunner
from course.checker.channel import Channel
from course.checker.child_kinds import Order
from course.checker.conditions import check_conditions
from course.checker.load_solution import LoadedSolution
from course.checker.plain_data import board_data, game_data
from course.hand_in.code_facts import Function
from course.hints.failure import StudentError
from course.questions.own_code import OwnCode, namespaces_of, statements_of
from course.questions.question import DEALERS, Call, Line, Question
from engine.game import Game, quick_copy
from engine.tracing.trace import Recording, record

MAX_RUN_ITERATIONS = 30_000  # far fewer than in a check, since many mistakes make a loop endless
MAX_STEPS = 5000


def main(order: Order, parent: Channel) -> None:
    with check_conditions():
        assignment = default_assignment(os.environ["TETRIS_HOME"])
        QuestionRunner(Path(order.file), assignment, parent.send).serve(parent)


class QuestionRunner(CaseRunner):
    """A student's program, with two more requests."""

    @cached_property
    def code(self) -> OwnCode:
        return OwnCode(list(namespaces_of(self.solution)), self.assignment)

    def edit(self, edits: list[Any]) -> bool:
        """Replace some lines until the file is loaded again. Return whether they compile."""
        self.edited = ExitStack()
        with suppress(SyntaxError):
            self.edited.enter_context(self.code.edited(self.solution, [Line(*e) for e in edits]))
            return True
        return False

    def run(self, call: list[Any], edits: list[Any], trusted: list[str] | None, chance: int) -> Any:
        """Make some calls. Return what they leave, or else "stopped" or "failed".

        The lines are traced unless `trusted` is None.
        """
        solution, position = self.solution, Call(call[0], Case(*call[1]), call[2])
        trace, tracer = Tracer(self.code, trusted or (), self.assignment), sys.gettrace()
        game = game_for(solution, position, chance)

        def attempt() -> Any:
            solution.limits.iterations = MAX_ITERATIONS - MAX_RUN_ITERATIONS
            try:
                with self.code.edited(solution, [Line(*each) for each in edits]):
                    if trusted is not None:
                        sys.setprofile(trace.on_c_call)
                        sys.settrace(trace.on_call)
                    try:
                        returned = make_calls(solution, position, game)
                    finally:
                        sys.settrace(tracer)
                        sys.setprofile(None)
                has_value = position.is_new and returned is not None
                return {
                    "game": game_data(game, self.rules),
                    "picture": board_data(returned, self.rules, ""),
                    "returned": result_text(returned)[:MAX_RESULT] if has_value else "",
                    **trace.data(),
                }
            except BaseException as error:
                return "stopped" if isinstance(error, (StopCall, MemoryError)) else "failed"

        return solution.limits.call(attempt)


def game_for(solution: LoadedSolution, position: Call, chance: int = 0) -> Game:
    """Build a position's game, with any fields that the student's InitGame adds to it."""
    game = build(position.case, solution.assignment.rules)
    game.lines = 0
    game.next_block.y += chance % 2  # a question does not say where it is, so no answer may use it
    for numbers in (random, game.random):
        numbers.seed(chance)
    try:
        theirs = solution.limits.call(vars(solution.module)["InitGame"], chance)
    except (KeyError, StudentError):
        theirs = None
    solution.adapt_game(game, theirs)
    return game


def make_calls(solution: LoadedSolution, position: Call, game: Game) -> Any:
    """Make a position's calls, and return the last one's result."""
    if position.is_new:
        return solution.written[position.function](*call_values(position.case, game))
    first = 1 if FUNCTIONS[position.function].returns == "game" else game
    return [solution.written[position.function](first, *each) for each in position.calls][-1]


class Tracer:
    """What one run has done. sys.settrace and sys.setprofile call the on_ methods."""

    def __init__(self, code: OwnCode, trusted: Container[str], assignment: Assignment) -> None:
        self.code, self.trusted, self.checked = code, trusted, {*FUNCTIONS, *assignment.own}
        self.functions: list[tuple[str, int]] = []  # where those that ran begin, outermost first
        self.behind_trusted: list[tuple[str, int]] = []  # those that a trusted function has called
        self.checked_names: list[str] = []  # the checked functions that ran
        self.counts: Counter[tuple[str, int]] = Counter()
        self.values: dict[tuple[str, int], dict[str, str]] = {}  # after each line's last run
        self.running: dict[FrameType, tuple[int, int]] = {}  # each frame's line, and its count
        self.steps = 0
        self.is_uncertain = False  # it used chance, or a trusted function in an unspecified way

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        if code.co_name in self.checked and code.co_name not in self.checked_names:
            self.checked_names.append(code.co_name)
        if code.co_name in self.trusted and code.co_argcount == 2:
            known = FUNCTIONS[code.co_name].random_arguments
            value = frame.f_locals.get(code.co_varnames[1])
            is_known = type(value) in (int, str) and value in known
            self.is_uncertain |= bool(known) and not is_known
        if not (function := self.code.homes.get((code.co_filename, code.co_firstlineno))):
            return None
        is_trusted = any(name in self.trusted for name in running_names(frame))
        seen = self.behind_trusted if is_trusted else self.functions
        if (function.file, function.node.lineno) not in seen:
            seen.append((function.file, function.node.lineno))
        return None if is_trusted or code.co_name.startswith("<") else self.on_line

    def on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        self.steps += 1
        if self.steps > MAX_STEPS:
            raise StopCall("too_slow", 0)
        file, (line, count) = frame.f_code.co_filename, self.running.get(frame, (0, 0))
        if event == "line" and line == frame.f_lineno:
            return self.on_line  # a comprehension goes round within one line
        if line and count == self.counts[file, line] and event != "exception":
            self.values[file, line] = values_in(frame, self.code.homes[file, line], line)
        self.running[frame] = (frame.f_lineno, 0)
        if event == "line":
            self.counts[file, frame.f_lineno] += 1
            self.running[frame] = (frame.f_lineno, self.counts[file, frame.f_lineno])
            self.values.pop((file, frame.f_lineno), None)
        return self.on_line

    def on_c_call(self, frame: FrameType, event: str, function: Any) -> None:
        """Notice a random number that is not for a new block. A check's clock draws one too."""
        if event == "c_call" and isinstance(getattr(function, "__self__", None), Random):
            self.is_uncertain |= not DEALERS & set(running_names(frame))

    def data(self) -> dict[str, Any]:
        """Return it all as plain data."""
        return {
            "functions": self.functions,
            "behind_trusted": self.behind_trusted,
            "checked_names": self.checked_names,
            "counts": [[*place, count] for place, count in self.counts.items()],
            "values": [[*at, *each] for at, found in self.values.items() for each in found.items()],
            "is_uncertain": self.is_uncertain,
        }


def running_names(frame: FrameType) -> list[str]:
    return [each.f_code.co_name for each, _ in traceback.walk_stack(frame)]


def values_in(frame: FrameType, function: Function, line: int) -> dict[str, str]:
    """Return the variables on a line that hold a number or a few, and the places of its blocks."""
    values, statement = {}, statements_of(function).get(line)
    for expression in statement.expressions if statement else []:
        name, *attributes = expression.split(".")
        with suppress(KeyError, TypeError):
            value = frame.f_locals[name]
            for attribute in attributes:
                value = vars(value)[attribute]  # a property would run the student's code
            is_few = type(value) in (list, tuple) and 0 < len(value) <= 4
            if all(type(n) is int and abs(n) < 10_000 for n in (value if is_few else [value])):
                values[expression] = repr(value)
    return values


# Record a question's run for the step view. This never runs in the Lab's own process.


def record_run(solution: LoadedSolution, question: Question) -> tuple[Recording, Game, int]:
    """Return the recording, the game before it, and the step at the question's line."""
    code = OwnCode(list(namespaces_of(solution)), solution.assignment)
    game = game_for(solution, question.position)
    before, file = quick_copy(game), code.path_of(question.line)
    elsewhere = [each.node.name for each in code.homes.values() if each.file != solution.file]
    elsewhere += solution.assignment.own
    with code.edited(solution, question.edits):
        recording = record(
            lambda: solution.limits.call(make_calls, solution, question.position, game),
            [game],
            asked_for=[*ASKED_FOR, *elsewhere],  # or helpers in other files would be passed over
        )
    for edit in question.edits:
        FILES[file][edit.number - 1] = edit.code
    places = [(step.file, step.line) for step in recording.steps]
    wanted = (file, question.line.number)
    passes = [index for index, place in enumerate(places) if place == wanted] or [0]
    return recording, before, passes[-1 if question.form == "last_value" else 0]
