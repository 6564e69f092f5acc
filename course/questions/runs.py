"""Run the student's code in a position, as plain Python would: only with their own functions."""

from __future__ import annotations

import ast
import random
import sys
import traceback
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from random import Random
from types import FrameType
from typing import Any, Callable, Container, NamedTuple, Sequence

from common.source import FILES, line_of
from course.assignment.cases import build
from course.assignment.functions import ASKED_FOR, FUNCTIONS
from course.checker.call_limits import MAX_ITERATIONS, StopCall
from course.checker.load_solution import LoadedSolution
from course.hand_in.code_facts import Function
from course.hints.failure import StudentError
from course.questions.own_code import OwnCode, line_numbers, stored_names
from course.questions.positions import board_before, board_of, can_be_drawn, filled_cells
from course.questions.question import Board, Call, Line, Question
from engine.game import Game, quick_copy
from engine.rules import Rules
from engine.tracing.trace import Recording, record
from engine.tracing.type_checks import is_block, is_board

MAX_RUN_ITERATIONS = 30_000  # far fewer than in a check, since many mistakes make a loop endless
REPEATS = 40  # with other random numbers and other next blocks, before an answer is trusted

MAX_STEPS = 5000
DEALERS = {name for name, function in FUNCTIONS.items() if function.returns == "block"}
SIMPLE_STATEMENTS = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Delete, ast.Return)


class Run(NamedTuple):
    """A position's calls have returned."""

    position: Call
    edits: Sequence[Line]
    trace: Trace  # empty unless the run was traced
    board: Board | None  # None: it cannot be drawn in a few rows, or the game is over
    place: tuple[int, ...]  # of the falling block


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
    first = 1 if FUNCTIONS[position.function].returns == "game" else game
    return [solution.written[position.function](first, *each) for each in position.calls][-1]


def result_of(position: Call, game: Any, returned: Any, rules: Rules) -> Board | None:
    function, case, board = FUNCTIONS[position.function], position.case, None
    if function.returns == "picture" and is_board(returned, rules):
        board = Board(filled_cells(returned), (), case.score)
    elif not function.returns and is_board(game.board, rules) and is_block(game.now_block):
        is_plain = type(game.score) is int and abs(game.score) < 10**9 and not game.is_over
        is_square = len(game.now_block.block) == len(game.now_block.block[0]) == 4
        board = board_of(game, case) if is_plain and is_square else None
        if board == board_before(case, rules)._replace(falling=()):
            return None  # the block has gone without landing, which a picture cannot explain
    return board if board and can_be_drawn(board, case, rules) else None


class Runner:
    """A loaded program, and the ways to run it."""

    def __init__(
        self,
        load: Callable[[], LoadedSolution],
        passes: Callable[[LoadedSolution, str], bool],
        after_call: Callable[[], object],
    ) -> None:
        self.load, self.passes, self.after_call = load, passes, after_call
        checked = load()
        self.rules, asked = checked.assignment.rules, checked.assignment.marks
        self.written = [name for name in asked if name in checked.written]
        self.passing = [name for name in self.written if passes(checked, name)]
        self.unwritten = set(asked) - set(self.written) - DEALERS
        self.trusted = FUNCTIONS.keys() - set(asked) | set(self.passing) | DEALERS
        self.code = OwnCode(checked)
        self.solution = load()  # the checks have put our functions among the student's
        self.was_stopped = False  # the latest run, since it took too long

    def run(
        self,
        position: Call,
        edits: Sequence[Line] = (),
        is_traced: bool = True,
        chance: int = 0,
    ) -> Run | None:
        """Return a run, or None if it fails, needs an unwritten function or depends on chance."""
        solution, trace = self.solution, Trace(self.code, self.trusted - {position.function})
        game, tracer = game_for(solution, position, chance), sys.gettrace()

        def attempt() -> Run | None:
            solution.limits.iterations = MAX_ITERATIONS - MAX_RUN_ITERATIONS
            try:
                with self.code.edited(solution, edits):
                    sys.setprofile(trace.on_c_call if is_traced else None)
                    sys.settrace(trace.on_call if is_traced else tracer)
                    try:
                        returned = make_calls(solution, position, game)
                    finally:
                        sys.settrace(tracer)
                        sys.setprofile(None)
                board = result_of(position, game, returned, self.rules)
                place = (game.now_block.x, game.now_block.y) if board else ()
                return Run(position, edits, trace, board, place)
            except BaseException as error:
                self.was_stopped = isinstance(error, (StopCall, MemoryError))
                return None

        self.was_stopped = False
        run: Run | None = solution.limits.call(attempt)
        self.after_call()
        is_uncertain = trace.is_uncertain and FUNCTIONS[position.function].cases
        return None if is_uncertain or self.unwritten & set(trace.checked_names) else run

    def confirm(
        self, run: Run, observe: Callable[[Run], object], is_traced: bool = False
    ) -> Run | None:
        """Run again in a program that has just been loaded, and then with other chances.

        Return the first of those runs if `observe` sees the same in all of them.
        """
        self.solution, position, letters = self.load(), run.position, self.rules.letters
        first = self.run(position, run.edits)
        if not first or observe(first) != observe(run):
            return None
        for chance in range(1, REPEATS):
            case = position.case._replace(next_letter=letters[chance % len(letters)])
            again = self.run(position._replace(case=case), run.edits, is_traced, chance)
            if not again or observe(again) != observe(run):
                return None
        return first

    def passes_with(self, function: str, edits: Sequence[Line]) -> bool:
        """Return whether the checker passes a function when some of its lines are replaced."""
        checked = self.load()
        try:
            with self.code.edited(checked, edits):
                return self.passes(checked, function)
        finally:
            self.solution = self.load()


# Watch the student's own lines run: how often each does, and which values it leaves.


class Statement(NamedTuple):
    """A statement that fills one line, so that there is no doubt when it has run."""

    is_test: bool  # of an `if`
    expressions: list[str]  # the function's own variables in it, such as "n" and "moved.y"
    is_in_collection_loop: bool  # a `for` that does not count with range()


class Trace:
    """What one run has done. sys.settrace and sys.setprofile call the on_ methods."""

    def __init__(self, code: OwnCode, trusted: Container[str]) -> None:
        self.code, self.trusted = code, trusted
        self.functions: list[Function] = []  # that ran, the outermost first
        self.behind_trusted: list[Function] = []  # that a trusted function has called
        self.checked_names: list[str] = []  # the checked functions that ran
        self.counts: Counter[tuple[str, int]] = Counter()
        self.values: dict[tuple[str, int], dict[str, str]] = {}  # after each line's last run
        self.running: dict[FrameType, tuple[int, int]] = {}  # each frame's line, and its count
        self.steps = 0
        self.is_uncertain = False  # it used chance, or a trusted function in an unspecified way

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        if code.co_name in FUNCTIONS and code.co_name not in self.checked_names:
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
        if function not in seen:
            seen.append(function)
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

    def open_functions(self) -> list[Function]:
        """Return the functions that ran only where a reader of the listing can follow them."""
        return [each for each in self.functions if each not in self.behind_trusted]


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


@lru_cache(maxsize=None)
def statements_of(function: Function) -> dict[int, Statement]:
    """Return the statements of a function that can be asked about, by their lines."""
    nodes, found = list(ast.walk(function.node)), {}
    loops = [node for node in nodes if isinstance(node, ast.For)]
    loops = [n for n in loops if getattr(getattr(n.iter, "func", 0), "id", "") != "range"]
    variables = stored_names(function.node) - {n.arg for n in nodes if isinstance(n, ast.arg)}
    for node in [each for each in nodes if isinstance(each, (ast.If, *SIMPLE_STATEMENTS))]:
        part = node.test if isinstance(node, ast.If) else node
        begins_line = not line_of(function.file, node.lineno)[: node.col_offset].strip()
        is_plain = not any(isinstance(n, (ast.Yield, ast.YieldFrom)) for n in ast.walk(part))
        if begins_line and is_plain and part.end_lineno == node.lineno:
            has_values = not isinstance(node, (ast.If, ast.Return))
            found[node.lineno] = Statement(
                isinstance(node, ast.If),
                expressions_in(node, variables) if has_values else [],
                any(node.lineno in line_numbers(loop) for loop in loops),
            )
    return found


def expressions_in(statement: ast.AST, variables: set[str]) -> list[str]:
    """Return a statement's variables, each with the x and the y that it has if it is a block."""
    nodes = list(ast.walk(statement))
    inner = [stored_names(node.target) for node in nodes if isinstance(node, ast.comprehension)]
    names = {node.id for node in nodes if isinstance(node, ast.Name)}.difference(*inner)
    return [name + part for name in sorted(names & variables) for part in ("", ".x", ".y")]


# Record a question's run for the step view. This never runs in the Lab's own process.


def record_run(solution: LoadedSolution, question: Question) -> tuple[Recording, Game, int]:
    """Return the recording, the game before it, and the step at the question's line."""
    code, game = OwnCode(solution), game_for(solution, question.position)
    before, file = quick_copy(game), code.path_of(question.line)
    elsewhere = [each.node.name for each in code.homes.values() if each.file != solution.file]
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
