"""What each of the seven functions must do, as a series of checks. The plainest comes first.

A check belongs to one of the groups in groups.py, and raises a Failure if something is wrong.
"""

from __future__ import annotations

from collections import Counter
from functools import partial
from itertools import chain
from typing import Any, Callable, Iterator, Tuple

from engine.blocks import SHAPES, BlockType, letter_of, shape_grid
from engine.board import empty_grid
from engine.tracing.type_checks import is_block, is_game
from lab.assignment import start_block
from lab.cases import Case, build, random_cases
from lab.explain.places import kind_of
from lab.explain.results import Outcome, likely_mistake, picture_mistake
from lab.failure import Failure, block_state, differences, numbers_of, pattern, state_of
from lab.fitting import named_cases
from lab.groups import group_of
from lab.trial import Trial, picture_states, require_block, require_board, shares_rows, states

Checks = Iterator[Tuple[str, Callable[[], object]]]  # each with the name of its group
DRAWS = 1750
DEVIATIONS = 6.25  # by which a count may miss its average: fair draws do once in a billion times
LETTER_OF_SHAPE = {tuple(pattern(shape_grid(letter))): letter for letter in SHAPES}


def checks_for(trial: Trial) -> Checks:
    if trial.function == "GenerateBlock":
        return generate_checks(trial)
    return init_checks(trial) if trial.function == "InitGame" else case_checks(trial)


def case_checks(trial: Trial) -> Checks:
    function, rules = trial.function, trial.rules
    check = check_picture if function == "Update" else partial(check_move, new_previews=[])
    for case in chain(named_cases(function, rules), random_cases(function, rules)):
        yield group_of(function, case), partial(check, trial, case)


def check_picture(trial: Trial, case: Case) -> None:
    expected, actual = picture_states(trial, case)
    if actual != expected:
        outcome = Outcome(case, state_of(build(case, trial.rules)), expected, actual, trial.passes)
        trial.require(False, picture_mistake(outcome), expected, actual)


def check_move(trial: Trial, case: Case, new_previews: list[bool]) -> None:
    """BlockMove, BlockRotate, BlockDown and GetPlayerInput must leave the state that ours do."""
    expected, actual = states(trial, case)
    game, has_dealt = trial.latest_game, "x" in expected and "next_block" not in expected
    if differences(expected, actual):
        before, falling = state_of(build(case, trial.rules)), trial.falling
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
        chance = len(trial.rules.letters) ** -len(new_previews)  # that none is new
        trial.require(any(new_previews) or chance > 1e-12, "new_next")


# New blocks.


def shape_letter(block: BlockType) -> str:
    return LETTER_OF_SHAPE.get(tuple(pattern(block.block)), "")


def check_new_block(trial: Trial, block: Any) -> None:
    require_block(trial, block)
    check_shape(trial, block)
    check_start(trial, block)
    trial.require(not shares_rows(block.block), "shared_rows")


def check_shape(trial: Trial, block: BlockType) -> None:
    letter, mark = shape_letter(block), letter_of(block)
    trial.require(mark != ".", "dot_is_filled")
    if not letter:
        meant = start_block(mark if mark in SHAPES else trial.rules.letters[0], trial.rules)
        more = "start_in_c" if block.x == -4 else ""
        expected, actual = block_state(meant), block_state(block)
        raise Failure("start_shape", trial.case, expected, actual, case_hint=more)
    if mark != letter and mark in SHAPES:
        facts = {"shape": letter, "letter": mark}
        more = "letters_in_c" if {letter, mark} == {"J", "L"} else ""
        raise Failure("wrong_letter", trial.case, facts=facts, case_hint=more)
    trial.require(letter in trial.rules.letters, "not_dealt", letter=letter)


def check_start(trial: Trial, block: BlockType) -> None:
    meant = start_block(shape_letter(block) or trial.rules.letters[0], trial.rules)
    if (block.x, block.y) != (meant.x, meant.y):
        more = "start_in_c" if block.x == -4 else ""
        expected, actual = block_state(meant), block_state(block)
        raise Failure("start_position", trial.case, expected, actual, case_hint=more)


def generate_checks(trial: Trial) -> Checks:
    case, blocks = Case("draws", "steps"), []
    kinds: dict[str, BlockType] = {}  # one of each kind of block that was drawn
    names: list[str] = []  # each block's kind

    def draw() -> None:
        game = trial.game(case)
        for _ in range(DRAWS):
            blocks.append(block := trial.call(game))
            trial.require(block is not None, "return_block")
            names.append(repr([getattr(block, part, None) for part in ("block", "x", "y")]))
            if names[-1] not in kinds:
                require_block(trial, block)
                kinds[names[-1]] = BlockType([list(row) for row in block.block], block.x, block.y)

    def check_own() -> None:
        game, before = trial.latest_game, state_of(build(case, trial.rules))
        trial.require(is_game(game, trial.rules) and state_of(game) == before, "return_block")
        trial.require(not shares_rows(blocks[0].block), "shared_rows")
        trial.require(not shares_rows(*(block.block for block in blocks)), "own_grid")

    yield "shapes", draw
    yield from (("shapes", partial(check_shape, trial, block)) for block in kinds.values())
    yield from (("start", partial(check_start, trial, block)) for block in kinds.values())
    yield "own", check_own
    letters = {name: shape_letter(block) or letter_of(block) for name, block in kinds.items()}
    yield "fair", partial(check_fair, trial, [letters[name] for name in names])


def check_fair(trial: Trial, drawn: list[str]) -> None:
    letters, counts = trial.rules.letters, Counter(drawn)
    average = DRAWS / len(letters)
    leeway = 1 + DEVIATIONS * (average * (1 - 1 / len(letters))) ** 0.5
    tally = "  ".join(f"{letter}: {counts[letter]}" for letter in letters)
    if not all(counts[letter] for letter in letters):
        raise Failure("never_appears", trial.case, message=tally)
    if any(abs(counts[letter] - average) > leeway for letter in letters):
        raise Failure("unfair", trial.case, message=tally)
    repeats = sum(first == second for first, second in zip(drawn, drawn[1:]))
    trial.require(abs(repeats - average) <= leeway, "not_independent")


# New games.


def init_checks(trial: Trial) -> Checks:
    games: list[Any] = []

    def make() -> None:
        games.extend(trial.call(seed) for seed in range(40))
        for game in games:
            trial.require(kind_of(game) == "game" and hasattr(game, "random"), "return_game")
            trial.latest_game = game
            require_board(trial, game.board, "game.board")

    yield "fresh", make
    yield "separate", lambda: trial.require(not shares_rows(games[0].board), "shared_rows")
    yield from (("two_blocks", partial(check_dealt, trial, game)) for game in games)
    yield from (("fresh", partial(check_fresh, trial, game)) for game in games)
    boards = [game.board for game in games]
    yield "separate", lambda: trial.require(not shares_rows(*boards), "shared_game")
    if len(trial.rules.letters) > 1 and all(is_game(game, trial.rules) for game in games):
        firsts = [shape_letter(game.now_block) for game in games]
        seconds = [shape_letter(game.next_block) for game in games]
        yield "two_blocks", lambda: trial.require(firsts != seconds, "two_blocks")
        yield "separate", lambda: trial.require(len(set(firsts)) > 1, "same_start")


def check_dealt(trial: Trial, game: Any) -> None:
    is_dealt = is_game(game, trial.rules) and letter_of(game.now_block)
    trial.require(is_dealt and letter_of(game.next_block), "two_blocks")
    trial.require(not shares_rows(game.now_block.block, game.next_block.block), "two_blocks")
    check_new_block(trial, game.now_block)
    check_new_block(trial, game.next_block)


def check_fresh(trial: Trial, game: Any) -> None:
    board = pattern(empty_grid(trial.rules.height, trial.rules.width))
    expected = {"board": board, "score": 0, "lines": 0, "is_over": False}
    actual = {"board": pattern(game.board), **numbers_of(game)}
    hint = "dot_is_filled" if game.board[0][0] == "." else "fresh_game"
    trial.require(actual == expected, hint, expected, actual)
