"""Judge one function by its behaviour. Each check raises a Failure at the first thing wrong."""

from __future__ import annotations

from collections import Counter
from typing import Any, Callable

from engine.blocks import SHAPES, BlockType, letter_of, shape_grid
from engine.game import Game
from engine.rules import CLASSIC
from engine.tracing.type_checks import is_block, is_board, is_game
from lab.cases import LETTERS, Case, arguments, build, cases_for
from lab.failure import Failure, State, block_state, differences, failure_of, pattern, state_of
from lab.guard import StudentError
from lab.hints import likely_mistake
from lab.student import Student, fresh_classic, only

DRAWS = 2100  # 300 of each block, give or take 16; the limits below are over six times that
FEWEST, MOST = 200, 400
LETTER_OF_SHAPE = {tuple(pattern(shape_grid(letter))): letter for letter in LETTERS}
OURS = vars(fresh_classic())


class Trial:
    """One of the student's functions, with a choice of whose helpers surround it."""

    def __init__(self, student: Student, function: str, with_own_helpers: bool) -> None:
        self.student, self.function = student, function
        self.names = list(student.written) if with_own_helpers else [function]
        self.rules = only(student, self.names)
        self.case = Case("start", "steps")

    def game(self, case: Case) -> Game:
        """Build a case's game, with any fields that their own InitGame adds to it."""
        self.case, game = case, build(case)
        if "InitGame" in self.names:
            theirs = self.student.guard.call(self.rules.InitGame, 1)
            vars(game).update({**getattr(theirs, "__dict__", {}), **vars(game)})
        return game

    def call(self, *values: Any) -> Any:
        return self.student.guard.call(getattr(self.rules, self.function), *values)

    def require(self, is_right: object, hint: str, expected: State | None = None,
                actual: State | None = None) -> None:  # fmt: skip
        if not is_right:
            raise Failure(hint, self.case, expected or {}, actual or {})


def judge(student: Student, function: str) -> Failure | None:
    """Try it among our functions, so that it is not blamed for the student's other mistakes.

    A right function may lean on theirs instead, say on what their BlockDown returns. So one that
    fails gets a second try among their own.
    """
    failure = first_failure(Trial(student, function, with_own_helpers=False))
    deserves_more = failure and failure.hint not in ("too_slow", "memory")
    if deserves_more and not first_failure(Trial(student, function, with_own_helpers=True)):
        return None
    return failure


def first_failure(trial: Trial) -> Failure | None:
    try:
        CHECKS.get(trial.function, check_mover)(trial)
    except Failure as failure:
        return failure
    except StudentError as error:
        return failure_of(error, trial.student.guard.file, trial.case)
    return None


def shares_rows(*grids: list[Any]) -> bool:
    rows = [id(row) for grid in grids for row in grid]
    return len(set(rows)) < len(rows)


def check_mover(trial: Trial) -> None:
    """BlockMove, BlockRotate, BlockDown and GetPlayerInput must leave the state that ours do."""
    new_previews = []
    for case in cases_for(trial.function):
        game, ours = trial.game(case), build(case)
        before, falling, waiting = state_of(game), game.now_block, ours.next_block
        OURS[trial.function](ours, *arguments(case))
        trial.call(game, *arguments(case))
        trial.require(is_board(game.board, CLASSIC), "board_shape")
        expected = state_of(ours)
        if ours.is_over and not case.is_over:  # the blocks no longer matter
            expected = {part: expected[part] for part in ("board", "score", "lines", "is_over")}
            game.now_block, game.next_block = ours.now_block, ours.next_block
        trial.require(is_game(game, CLASSIC), "block_shape")
        actual, has_dealt = state_of(game), ours.next_block is not waiting
        if has_dealt:
            del expected["next_block"]  # it is left to chance
        if differences(expected, actual):
            was_changed = is_block(falling) and differences(block_state(falling), before)
            hint = likely_mistake(trial.function, case, before, expected, actual, bool(was_changed))
            raise Failure(hint, case, expected, actual)
        trial.require(not shares_rows(game.board), "shared_rows")
        trial.require(not shares_rows(game.now_block.block), "shared_rows")
        if has_dealt:
            trial.require(not shares_rows(game.now_block.block, game.next_block.block), "new_next")
            check_new_block(trial, game.next_block)
            new_previews.append(actual["next_block"] != before["next_block"])
            trial.require(len(new_previews) < 15 or any(new_previews), "new_next")


def check_new_block(trial: Trial, block: Any) -> str:
    """Return the letter of a block that is just as one should be when it is dealt."""
    trial.require(is_block(block), "block_shape")
    actual, mark = block_state(block), letter_of(block)
    letter = LETTER_OF_SHAPE.get(tuple(actual["block"]), "")
    trial.require(mark != ".", "dot_is_filled")
    if not letter or (block.x, block.y) != (-3, 3):
        meant = letter or (mark if mark in SHAPES else "T")
        expected = block_state(BlockType(shape_grid(meant), -3, 3))
        raise Failure("start_position" if letter else "start_shape", trial.case, expected, actual)
    trial.require(mark == letter or mark not in SHAPES, "wrong_letter")
    trial.require(not shares_rows(block.block), "shared_rows")
    return letter


def check_generate(trial: Trial) -> None:
    game = trial.game(Case("draws", "steps"))
    before, blocks, letters = state_of(game), [], []
    for _ in range(DRAWS):
        blocks.append(trial.call(game))
        trial.require(blocks[-1] is not None, "return_block")
        letters.append(check_new_block(trial, blocks[-1]))
    trial.require(is_game(game, CLASSIC) and state_of(game) == before, "return_block")
    trial.require(not shares_rows(*(block.block for block in blocks)), "own_grid")
    counts = Counter(letters)
    tally = "  ".join(f"{letter}: {counts[letter]}" for letter in LETTERS)
    if len(counts) < len(LETTERS):
        raise Failure("never_appears", trial.case, message=tally)
    if not FEWEST <= min(counts.values()) <= max(counts.values()) <= MOST:
        raise Failure("unfair", trial.case, message=tally)
    repeats = sum(first == second for first, second in zip(letters, letters[1:]))
    trial.require(FEWEST <= repeats <= MOST, "not_independent")


def check_init(trial: Trial) -> None:
    games = [trial.call(seed) for seed in range(40)]
    expected = {"board": pattern(Game().board), "score": 0, "lines": 0, "is_over": False}
    firsts, seconds = [], []
    for game in games:
        trial.require(hasattr(game, "board") and hasattr(game, "random"), "return_game")
        trial.require(is_board(game.board, CLASSIC), "board_shape")
        trial.require(not shares_rows(game.board), "shared_rows")
        is_dealt = (
            is_game(game, CLASSIC) and letter_of(game.now_block) and letter_of(game.next_block)
        )
        trial.require(is_dealt, "two_blocks")
        actual = {part: state_of(game)[part] for part in expected}
        hint = "dot_is_filled" if game.board[0][0] == "." else "fresh_game"
        trial.require(actual == expected, hint, expected, actual)
        trial.require(not shares_rows(game.now_block.block, game.next_block.block), "two_blocks")
        firsts.append(check_new_block(trial, game.now_block))
        seconds.append(check_new_block(trial, game.next_block))
    trial.require(not shares_rows(*(game.board for game in games)), "shared_game")
    trial.require(firsts != seconds, "two_blocks")
    trial.require(len(set(firsts)) > 1, "same_start")


def check_update(trial: Trial) -> None:
    for case in cases_for("Update"):
        game = trial.game(case)
        before, expected = state_of(game), {"board": pattern(OURS["Update"](game))}
        picture = trial.call(game)
        trial.require(picture is not None, "return_picture")
        trial.require(is_board(picture, CLASSIC), "board_shape")
        is_untouched = is_game(game, CLASSIC) and state_of(game) == before
        trial.require(not shares_rows(picture), "shared_rows")
        trial.require(is_untouched and not shares_rows(picture, game.board), "picture_copy")
        actual = {"board": pattern(picture)}
        trial.require(actual == expected, case.hint, expected, actual)


CHECKS: dict[str, Callable[[Trial], None]] = {
    "InitGame": check_init,
    "GenerateBlock": check_generate,
    "Update": check_update,
}
