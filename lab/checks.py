"""What each of the seven functions must do. A check raises a Failure at the first thing wrong."""

from __future__ import annotations

from collections import Counter
from typing import Any, Callable

from engine.blocks import SHAPES, BlockType, letter_of, shape_grid
from engine.game import Game
from engine.rules import CLASSIC
from engine.tracing.type_checks import is_block, is_game
from lab.cases import LETTERS, Case, build, cases_for
from lab.explain.places import kind_of
from lab.explain.results import Outcome, likely_mistake, picture_mistake
from lab.failure import Failure, block_state, differences, pattern, state_of
from lab.trial import Trial, picture_states, require_block, require_board, shares_rows, states

DRAWS = 2100  # 300 of each block, give or take 16; the limits below are over six times that
MIN_COUNT, MAX_COUNT = 200, 400
LETTER_OF_SHAPE = {tuple(pattern(shape_grid(letter))): letter for letter in LETTERS}


def check_mover(trial: Trial) -> None:
    """BlockMove, BlockRotate, BlockDown and GetPlayerInput must leave the state that ours do."""
    new_previews = []
    for case in cases_for(trial.function):
        expected, actual = states(trial, case)
        game, has_dealt = trial.latest_game, "x" in expected and "next_block" not in expected
        if differences(expected, actual):
            before, falling = state_of(build(case)), trial.falling
            was_changed = is_block(falling) and differences(block_state(falling), before)
            outcome = Outcome(case, before, expected, actual, trial.passes)
            hint = likely_mistake(trial.function, outcome, bool(was_changed))
            trial.require(False, hint, expected, actual, key=f'"{case.argument}"')
        trial.require(not shares_rows(game.board), "shared_rows")
        trial.require(not shares_rows(game.now_block.block), "shared_rows")
        if has_dealt:
            trial.require(not shares_rows(game.now_block.block, game.next_block.block), "new_next")
            check_new_block(trial, game.next_block)
            new_previews.append(actual["next_block"] != pattern(shape_grid(case.next_letter)))
            trial.require(len(new_previews) < 15 or any(new_previews), "new_next")


def check_new_block(trial: Trial, block: Any) -> str:
    """Return the letter of a block that is just as one should be when it is dealt."""
    require_block(trial, block)
    actual, mark = block_state(block), letter_of(block)
    letter = LETTER_OF_SHAPE.get(tuple(actual["block"]), "")
    trial.require(mark != ".", "dot_is_filled")
    if not letter or (block.x, block.y) != (-3, 3):
        meant = letter or (mark if mark in SHAPES else "T")
        expected = block_state(BlockType(shape_grid(meant), -3, 3))
        hint = "start_position" if letter else "start_shape"
        more = "start_in_c" if block.x == -4 else ""
        raise Failure(hint, trial.case, expected, actual, case_hint=more)
    if mark != letter and mark in SHAPES:
        facts = {"shape": letter, "letter": mark}
        more = "letters_in_c" if {letter, mark} == {"J", "L"} else ""
        raise Failure("wrong_letter", trial.case, facts=facts, case_hint=more)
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
    if not MIN_COUNT <= min(counts.values()) <= max(counts.values()) <= MAX_COUNT:
        raise Failure("unfair", trial.case, message=tally)
    repeats = sum(first == second for first, second in zip(letters, letters[1:]))
    trial.require(MIN_COUNT <= repeats <= MAX_COUNT, "not_independent")


def check_init(trial: Trial) -> None:
    games = [trial.call(seed) for seed in range(40)]
    expected = {"board": pattern(Game().board), "score": 0, "lines": 0, "is_over": False}
    firsts, seconds = [], []
    for game in games:
        trial.require(kind_of(game) == "game" and hasattr(game, "random"), "return_game")
        trial.latest_game = game
        require_board(trial, game.board, "game.board")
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
        expected, actual = picture_states(trial, case)
        if actual != expected:
            outcome = Outcome(case, state_of(build(case)), expected, actual, trial.passes)
            trial.require(False, picture_mistake(outcome), expected, actual)


CHECKS: dict[str, Callable[[Trial], None]] = {
    "InitGame": check_init,
    "GenerateBlock": check_generate,
    "Update": check_update,
}
