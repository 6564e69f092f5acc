"""Call one of a student's functions on a case, and compare its result with ours."""

from __future__ import annotations

from collections import Counter
from functools import partial
from itertools import chain
from time import process_time
from typing import Any, Callable, Iterator, Tuple

from course.assignment.cases import (
    Case,
    State,
    arguments,
    block_state,
    build,
    differences,
    numbers_of,
    pattern,
    random_cases,
    start_block,
    state_of,
)
from course.assignment.functions import FUNCTIONS, signature
from course.assignment.reference import REFERENCE, named_cases
from course.checker.load_solution import LoadedSolution, rule_set
from course.checker.mark import group_of
from course.hints.choose_for_type_errors import block_facts
from course.hints.choose_for_wrong_results import Outcome, likely_mistake, picture_mistake
from course.hints.failure import Failure, StudentError, kind_of
from engine.blocks import SHAPES, BlockType, letter_of, shape_grid
from engine.board import empty_grid
from engine.game import Game
from engine.tracing.type_checks import is_block, is_board, is_game

MAX_FUNCTION_CPU_SECONDS = 5  # for all the cases of one attempt

Checks = Iterator[Tuple[str, Callable[[], object]]]  # each with the name of its group
DRAWS = 1750
DEVIATIONS = 6.25  # standard deviations allowed: a fair count exceeds it once in a billion times
LETTER_OF_SHAPE = {tuple(pattern(shape_grid(letter))): letter for letter in SHAPES}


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


# Define the checks for each of the seven functions. The easiest check comes first.
#
# A check belongs to one of the groups in assignment/functions.py, and raises a Failure if something
# is wrong.


def checks_for(caller: CaseCaller) -> Checks:
    """Return a function's checks. What the function returns decides how it is checked."""
    returns = FUNCTIONS[caller.function].returns
    if returns == "block":
        return generate_checks(caller)
    if returns == "game":
        return init_checks(caller)
    check = {"picture": check_picture, "": partial(check_move, new_previews=[])}[returns]
    return case_checks(caller, check)


def case_checks(caller: CaseCaller, check: Any) -> Checks:
    """Yield a check for each named case, and then for each random case."""
    function, rules = caller.function, caller.rules
    at_random = random_cases(function, FUNCTIONS[function].random_arguments, rules)
    for case in chain(named_cases(function, rules), at_random):
        yield group_of(function, case), partial(check, caller, case)


def check_picture(caller: CaseCaller, case: Case) -> None:
    """Check that the student's Update returns the same picture as ours."""
    expected, actual = picture_states(caller, case)
    caller.compared = Failure("", case, expected, actual, rules=caller.rules)
    if actual != expected:
        outcome = Outcome(
            case, state_of(build(case, caller.rules)), expected, actual, caller.passes
        )
        caller.require(False, picture_mistake(outcome), expected, actual)


def check_move(caller: CaseCaller, case: Case, new_previews: list[bool]) -> None:
    """Check that BlockMove, BlockRotate, BlockDown or GetPlayerInput leaves our state."""
    expected, actual = game_states(caller, case)
    caller.compared = Failure("", case, expected, actual, rules=caller.rules)
    game, has_dealt = caller.latest_game, "x" in expected and "next_block" not in expected
    if differences(expected, actual):
        before, falling = state_of(build(case, caller.rules)), caller.falling
        was_changed = is_block(falling) and differences(block_state(falling), before)
        outcome = Outcome(case, before, expected, actual, caller.passes)
        hint = likely_mistake(caller.function, outcome, bool(was_changed))
        caller.require(False, hint, expected, actual, key=f'"{case.argument}"')
    caller.require(not shares_rows(game.board), "shared_rows")
    caller.require(not shares_rows(game.now_block.block), "shared_rows")
    if has_dealt:
        caller.require(not shares_rows(game.now_block.block, game.next_block.block), "new_next")
        check_new_block(caller, game.next_block)
        new_previews.append(actual["next_block"] != pattern(shape_grid(case.next_letter)))
        chance = len(caller.rules.letters) ** -len(new_previews)  # that all repeat by luck
        caller.require(any(new_previews) or chance > 1e-12, "new_next")


# New blocks.


def shape_letter(block: BlockType) -> str:
    """Return the letter of the starting shape that a block has, or "" if it has none."""
    return LETTER_OF_SHAPE.get(tuple(pattern(block.block)), "")


def check_new_block(caller: CaseCaller, block: Any) -> None:
    require_block(caller, block)
    check_shape(caller, block)
    check_start(caller, block)
    caller.require(not shares_rows(block.block), "shared_rows")


def check_shape(caller: CaseCaller, block: BlockType) -> None:
    letter, mark = shape_letter(block), letter_of(block)
    caller.require(mark != ".", "dot_is_filled")
    if not letter:
        meant = start_block(mark if mark in SHAPES else caller.rules.letters[0], caller.rules)
        more = "start_too_high" if block.x == -4 else ""
        expected, actual = block_state(meant), block_state(block)
        raise Failure("start_shape", caller.case, expected, actual, case_hint=more)
    if mark != letter and mark in SHAPES:
        facts = {"shape": letter, "letter": mark}
        more = "letters_swapped" if {letter, mark} == {"J", "L"} else ""
        raise Failure("wrong_letter", caller.case, facts=facts, case_hint=more)
    caller.require(letter in caller.rules.letters, "not_dealt", letter=letter)


def check_start(caller: CaseCaller, block: BlockType) -> None:
    """Check that a new block is at the starting position."""
    meant = start_block(shape_letter(block) or caller.rules.letters[0], caller.rules)
    if (block.x, block.y) != (meant.x, meant.y):
        more = "start_too_high" if block.x == -4 else ""
        expected, actual = block_state(meant), block_state(block)
        raise Failure("start_position", caller.case, expected, actual, case_hint=more)


def generate_checks(caller: CaseCaller) -> Checks:
    """Yield the checks for GenerateBlock."""
    case, blocks = Case("draws", "steps"), []
    kinds: dict[str, BlockType] = {}  # one of each kind of block that was drawn
    names: list[str] = []  # each block's kind

    def draw() -> None:
        game = caller.game(case)
        for _ in range(DRAWS):
            blocks.append(block := caller.call(game))
            caller.require(block is not None, "return_block")
            names.append(repr([getattr(block, part, None) for part in ("block", "x", "y")]))
            if names[-1] not in kinds:
                require_block(caller, block)
                kinds[names[-1]] = BlockType([list(row) for row in block.block], block.x, block.y)

    def check_no_sharing() -> None:
        game, before = caller.latest_game, state_of(build(case, caller.rules))
        caller.require(is_game(game, caller.rules) and state_of(game) == before, "return_block")
        caller.require(not shares_rows(blocks[0].block), "shared_rows")
        caller.require(not shares_rows(*(block.block for block in blocks)), "own_grid")

    yield "shapes", draw
    yield from (("shapes", partial(check_shape, caller, block)) for block in kinds.values())
    yield from (("start", partial(check_start, caller, block)) for block in kinds.values())
    yield "own", check_no_sharing
    letters = {name: shape_letter(block) or letter_of(block) for name, block in kinds.items()}
    yield "fair", partial(check_fair, caller, [letters[name] for name in names])


def check_fair(caller: CaseCaller, drawn: list[str]) -> None:
    """Check that every letter is equally likely, and independent of the one before."""
    letters, counts = caller.rules.letters, Counter(drawn)
    average = DRAWS / len(letters)
    tolerance = 1 + DEVIATIONS * (average * (1 - 1 / len(letters))) ** 0.5
    tally = "  ".join(f"{letter}: {counts[letter]}" for letter in letters)
    if not all(counts[letter] for letter in letters):
        raise Failure("never_appears", caller.case, message=tally)
    if any(abs(counts[letter] - average) > tolerance for letter in letters):
        raise Failure("unfair", caller.case, message=tally)
    repeats = sum(first == second for first, second in zip(drawn, drawn[1:]))
    caller.require(abs(repeats - average) <= tolerance, "not_independent")


# New games.


def init_checks(caller: CaseCaller) -> Checks:
    """Yield the checks for InitGame."""
    games: list[Any] = []

    def make() -> None:
        games.extend(caller.call(seed) for seed in range(40))
        for game in games:
            caller.require(kind_of(game) == "game" and hasattr(game, "random"), "return_game")
            caller.latest_game = game
            require_board(caller, getattr(game, "board", None), "game.board")

    yield "fresh", make
    yield "separate", lambda: caller.require(not shares_rows(games[0].board), "shared_rows")
    yield from (("two_blocks", partial(check_first_blocks, caller, game)) for game in games)
    yield from (("fresh", partial(check_fresh, caller, game)) for game in games)
    boards = [game.board for game in games]
    yield "separate", lambda: caller.require(not shares_rows(*boards), "shared_game")
    if len(caller.rules.letters) > 1 and all(is_game(game, caller.rules) for game in games):
        firsts = [shape_letter(game.now_block) for game in games]
        seconds = [shape_letter(game.next_block) for game in games]
        yield "two_blocks", lambda: caller.require(firsts != seconds, "two_blocks")
        yield "separate", lambda: caller.require(len(set(firsts)) > 1, "same_start")


def check_first_blocks(caller: CaseCaller, game: Any) -> None:
    """Check that a new game has a valid falling block and a separate, valid next block."""
    is_dealt = is_game(game, caller.rules) and letter_of(game.now_block)
    caller.require(is_dealt and letter_of(game.next_block), "two_blocks")
    caller.require(not shares_rows(game.now_block.block, game.next_block.block), "two_blocks")
    check_new_block(caller, game.now_block)
    check_new_block(caller, game.next_block)


def check_fresh(caller: CaseCaller, game: Any) -> None:
    """Check that a new game has an empty board, no score and no lines, and is not over."""
    board = pattern(empty_grid(caller.rules.height, caller.rules.width))
    expected = {"board": board, "score": 0, "lines": 0, "is_over": False}
    actual = {"board": pattern(game.board), **numbers_of(game)}
    hint = "dot_is_filled" if game.board[0][0] == "." else "fresh_game"
    caller.require(actual == expected, hint, expected, actual)
