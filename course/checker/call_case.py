"""Call one of a student's functions on a case, and compare its result with ours."""

from __future__ import annotations

from time import process_time
from typing import Any, Callable

from course.assignment.cases import Case, arguments, build
from course.assignment.functions import FUNCTIONS, signature
from course.assignment.game_state import State, differences, pattern, state_of
from course.assignment.reference import REFERENCE
from course.hints.choose_for_wrong_arguments import block_facts
from course.hints.error_location import kind_of
from course.hints.failure import Failure, StudentError
from course.running.load_solution import LoadedSolution, rule_set
from engine.game import Game
from engine.tracing.type_checks import is_block, is_board, is_game

MAX_FUNCTION_CPU_SECONDS = 5  # for all the cases of one attempt


class CaseCaller:
    """A student's function, the other functions that it may call, and a record of its calls."""

    def __init__(
        self,
        solution: LoadedSolution,
        function: str,
        others: dict[str, Any],
        after_call: Callable[[], str],
    ) -> None:
        self.solution, self.function, self.after_call = solution, function, after_call
        self.theirs = {**others, function: solution.written[function]}
        self.rule_set, self.rules = rule_set(solution, self.theirs), solution.assignment.rules
        self.case = Case("start", "steps")
        self.latest_game: Any = None
        self.falling: Any = None  # the block that was falling before the latest call
        self.compared: Failure | None = None  # the latest case's results, whether right or not
        self.calls, self.start_time = 0, process_time()
        self.printed = self.first_printed = ""  # by the latest call, and by the first that printed

    def game(self, case: Case) -> Game:
        """Build a case's game, with any fields that the student's InitGame adds to it."""
        self.case, game = case, build(case, self.rules)
        theirs = None
        if "InitGame" in self.theirs:
            theirs = self.solution.limits.call(self.rule_set.InitGame, 1)
            self.after_call()
        self.solution.adapt_game(game, theirs)
        self.latest_game = game
        return game

    def call(self, *values: Any) -> Any:
        """Call the student's function within the limits, and keep what it prints."""
        self.calls += 1
        if self.calls % 10 == 0 and process_time() - self.start_time > MAX_FUNCTION_CPU_SECONDS:
            raise StudentError("too_slow")
        try:
            return self.solution.limits.call(getattr(self.rule_set, self.function), *values)
        except StudentError as error:
            has_ended = not self.case.is_over and getattr(values[0], "is_over", False) is True
            if error.hint != "exit" or not has_ended:  # a program may exit once its game is over
                raise
            return None
        finally:
            self.printed = self.after_call()
            self.first_printed = self.first_printed or self.printed

    def require(self, is_right: object, hint: str, expected: State | None = None,
                actual: State | None = None, **facts: object) -> None:  # fmt: skip
        """Raise a Failure with this hint unless `is_right` is true."""
        if not is_right:
            raise Failure(hint, self.case, expected or {}, actual or {}, facts=facts)

    def passes(self, case: Case) -> bool:
        """Return whether another case passes, as evidence for a hint. Leaves `self` unchanged."""
        before = dict(vars(self))
        try:
            is_picture = FUNCTIONS[self.function].returns == "picture"
            expected, actual = (picture_states if is_picture else game_states)(self, case)
            return not differences(expected, actual)
        except (Failure, StudentError):
            return False
        finally:
            vars(self).update(before)


def shares_rows(*grids: list[Any]) -> bool:
    """Return whether the same list object is used for more than one row of these grids."""
    rows = [id(row) for grid in grids for row in grid]
    return len(set(rows)) < len(rows)


def require_game(caller: CaseCaller, game: Any) -> None:
    """Raise a Failure unless a game's board and both of its blocks are valid."""
    require_board(caller, getattr(game, "board", None), "game.board")
    for name in ("now_block", "next_block"):
        require_block(caller, getattr(game, name, None))


def require_board(caller: CaseCaller, grid: Any, code: str) -> None:
    """Raise a Failure if a board has the wrong type, size or cells."""
    if is_board(grid, caller.rules):
        return
    caller.require(isinstance(grid, list), "not_a_grid", code=code, value_kind=kind_of(grid))
    if all(isinstance(row, list) for row in grid):
        widths = " / ".join(map(str, sorted({len(row) for row in grid})))
        is_right = (len(grid), widths) == (caller.rules.height, str(caller.rules.width))
        caller.require(is_right, "board_size", code=code, rows=len(grid), columns=widths or 0)
    caller.require(False, "board_shape")


def require_block(caller: CaseCaller, block: Any) -> None:
    """Raise a Failure unless this is a valid block."""
    if not is_block(block):
        caller.require(kind_of(block) == "block", "not_a_block", value_kind=kind_of(block))
        caller.require(False, "bad_block", **block_facts(block))


def game_states(caller: CaseCaller, case: Case) -> tuple[State, State]:
    """Run a case with our function and with the student's. Return both states, ours first."""
    game, ours = caller.game(case), build(case, caller.rules)
    caller.falling, waiting = game.now_block, ours.next_block
    REFERENCE[caller.function](ours, *arguments(case))
    caller.call(game, *arguments(case))
    expected = state_of(ours)
    if ours.is_over and not case.is_over:  # the blocks no longer matter
        expected = {part: expected[part] for part in ("board", "score", "lines", "is_over")}
        game.now_block, game.next_block = ours.now_block, ours.next_block
    elif ours.next_block is not waiting:
        del expected["next_block"]  # it is random
    require_game(caller, game)
    return expected, state_of(game)


def picture_states(caller: CaseCaller, case: Case) -> tuple[State, State]:
    """Run a case with our Update and with the student's. Return both pictures, ours first."""
    game = caller.game(case)
    before, expected = state_of(game), {"board": pattern(REFERENCE[caller.function](game))}
    picture = caller.call(game)
    caller.require(picture is not None, "return_picture")
    require_board(caller, picture, signature(caller.function))
    caller.require(not shares_rows(picture), "shared_rows")
    require_board(caller, getattr(game, "board", None), "game.board")
    caller.require(not shares_rows(picture, game.board), "picture_copy")
    caller.require(is_game(game, caller.rules) and state_of(game) == before, "changes_game")
    return expected, {"board": pattern(picture)}
