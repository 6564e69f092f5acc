"""Run the student's code in a position, as plain Python would: only with their own functions."""

from __future__ import annotations

import random
import sys
from typing import Any, Callable, NamedTuple, Sequence

from course.assignment.cases import build
from course.assignment.functions import FUNCTIONS
from course.hints.failure import StudentError
from course.questions.own_code import OwnCode
from course.questions.positions import board_before, board_of, can_be_drawn, filled_cells
from course.questions.question import Board, Line, Position
from course.questions.traces import DEALERS, Trace
from course.running.call_limits import MAX_ITERATIONS, StopCall
from course.running.load_solution import LoadedSolution
from engine.game import Game
from engine.rules import Rules
from engine.tracing.type_checks import is_block, is_board

MAX_RUN_ITERATIONS = 30_000  # far fewer than in a check, since many mistakes make a loop endless
REPEATS = 40  # with other random numbers and other next blocks, before an answer is trusted


class Run(NamedTuple):
    """A position's calls have returned."""

    position: Position
    edits: Sequence[Line]
    trace: Trace  # empty unless the run was traced
    board: Board | None  # None: it cannot be drawn in a few rows, or the game is over
    place: tuple[int, ...]  # of the falling block


def game_for(solution: LoadedSolution, position: Position, chance: int = 0) -> Game:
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


def make_calls(solution: LoadedSolution, position: Position, game: Game) -> Any:
    """Make a position's calls, and return the last one's result."""
    first = 1 if FUNCTIONS[position.function].returns == "game" else game
    return [solution.written[position.function](first, *each) for each in position.calls][-1]


def result_of(position: Position, game: Any, returned: Any, rules: Rules) -> Board | None:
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
        position: Position,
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
