"""Call one of a student's functions on a case, and see what state it leaves."""

from __future__ import annotations

from time import process_time
from typing import Any, Callable

from engine.game import Game
from engine.tracing.type_checks import is_block, is_board, is_game
from lab.cases import Case, arguments, build
from lab.explain.calls import block_facts
from lab.explain.places import kind_of
from lab.failure import Failure, State, differences, pattern, state_of
from lab.guard import StudentError
from lab.student import Student, fresh_classic, rule_set

MAX_CPU_SECONDS = 5  # for all the cases of one try
OURS = vars(fresh_classic())  # our functions, in a copy that no student's code can reach


class Trial:
    """One of the student's functions among some others, and how far it has come."""

    def __init__(
        self, student: Student, function: str, others: dict[str, Any], after_call: Callable[[], str]
    ) -> None:
        self.student, self.function, self.after_call = student, function, after_call
        self.theirs = {**others, function: student.written[function]}
        self.rule_set, self.rules = rule_set(student, self.theirs), student.assignment.rules
        self.case = Case("start", "steps")
        self.latest_game: Any = None
        self.falling: Any = None  # the block that was falling before the latest call
        self.calls, self.began = 0, process_time()
        self.printed = self.first_printed = ""  # by the latest call, and by the first that printed

    def game(self, case: Case) -> Game:
        """Build a case's game, with any fields that their own InitGame adds to it."""
        self.case, game = case, build(case, self.rules)
        if "InitGame" in self.theirs:
            theirs = self.student.guard.call(self.rule_set.InitGame, 1)
            vars(game).update({**getattr(theirs, "__dict__", {}), **vars(game)})
            self.after_call()
        self.student.adopt(game)
        self.latest_game = game
        return game

    def call(self, *values: Any) -> Any:
        self.calls += 1
        if self.calls % 10 == 0 and process_time() - self.began > MAX_CPU_SECONDS:
            raise StudentError("too_slow")
        try:
            return self.student.guard.call(getattr(self.rule_set, self.function), *values)
        finally:
            self.printed = self.after_call()
            self.first_printed = self.first_printed or self.printed

    def require(self, is_right: object, hint: str, expected: State | None = None,
                actual: State | None = None, **facts: object) -> None:  # fmt: skip
        if not is_right:
            raise Failure(hint, self.case, expected or {}, actual or {}, facts=facts)

    def passes(self, case: Case) -> bool:
        """Try another case, as evidence for a hint, and leave no trace of it."""
        before = dict(vars(self))
        try:
            expected, actual = (picture_states if self.function == "Update" else states)(self, case)
            return not differences(expected, actual)
        except (Failure, StudentError):
            return False
        finally:
            vars(self).update(before)


def shares_rows(*grids: list[Any]) -> bool:
    rows = [id(row) for grid in grids for row in grid]
    return len(set(rows)) < len(rows)


def require_game(trial: Trial, game: Any) -> None:
    require_board(trial, game.board, "game.board")
    for block in (game.now_block, game.next_block):
        require_block(trial, block)


def require_board(trial: Trial, grid: Any, code: str) -> None:
    """Say how a board's shape is wrong: its kind, or its size, or its cells."""
    if is_board(grid, trial.rules):
        return
    trial.require(isinstance(grid, list), "not_a_grid", code=code, value_kind=kind_of(grid))
    if all(isinstance(row, list) for row in grid):
        widths = " / ".join(map(str, sorted({len(row) for row in grid})))
        is_right = (len(grid), widths) == (trial.rules.height, str(trial.rules.width))
        trial.require(is_right, "board_size", code=code, rows=len(grid), columns=widths or 0)
    trial.require(False, "board_shape")


def require_block(trial: Trial, block: Any) -> None:
    if not is_block(block):
        trial.require(kind_of(block) == "block", "not_a_block", value_kind=kind_of(block))
        trial.require(False, "bad_block", **block_facts(block))


def states(trial: Trial, case: Case) -> tuple[State, State]:
    """Return the state that our function leaves, and the one that theirs does."""
    game, ours = trial.game(case), build(case, trial.rules)
    trial.falling, waiting = game.now_block, ours.next_block
    OURS[trial.function](ours, *arguments(case))
    trial.call(game, *arguments(case))
    expected = state_of(ours)
    if ours.is_over and not case.is_over:  # the blocks no longer matter
        expected = {part: expected[part] for part in ("board", "score", "lines", "is_over")}
        game.now_block, game.next_block = ours.now_block, ours.next_block
    elif ours.next_block is not waiting:
        del expected["next_block"]  # it is left to chance
    require_game(trial, game)
    return expected, state_of(game)


def picture_states(trial: Trial, case: Case) -> tuple[State, State]:
    """Return our picture and theirs."""
    game = trial.game(case)
    before, expected = state_of(game), {"board": pattern(OURS["Update"](game))}
    picture = trial.call(game)
    trial.require(picture is not None, "return_picture")
    require_board(trial, picture, "Update(game)")
    trial.require(not shares_rows(picture), "shared_rows")
    trial.require(not shares_rows(picture, game.board), "picture_copy")
    trial.require(is_game(game, trial.rules) and state_of(game) == before, "changes_game")
    return expected, {"board": pattern(picture)}
