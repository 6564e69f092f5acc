"""Define the checks for each of the seven functions. They run in the parent process.

A check asks the child to call the student's function, and compares the data that comes back with
our own result. It belongs to one of the groups in assignment/functions.py, and raises a Failure if
something is wrong. The easiest check comes first.
"""

from __future__ import annotations

from ast import literal_eval
from collections import Counter
from contextlib import suppress
from functools import lru_cache, partial
from itertools import chain
from typing import Any, Callable, Iterator, NamedTuple, Tuple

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
from course.assignment.functions import FUNCTIONS
from course.assignment.own_functions import (
    MAX_RESULT,
    OwnCase,
    characters_drawn,
    marks_in,
    next_place,
)
from course.assignment.reference import REFERENCE, named_cases
from course.checker.case_runner import USUAL
from course.checker.channel import require_sense
from course.checker.mark import group_of
from course.checker.plain_data import SeenGame
from course.checker.remote_program import RemoteProgram
from course.hints.choose_for_wrong_results import Outcome, likely_mistake, picture_mistake
from course.hints.failure import Failure, StudentError
from engine.blocks import SHAPES, BlockType, letter_of, shape_grid
from engine.board import empty_grid
from engine.rules import Rules

Checks = Iterator[Tuple[str, Callable[[], object]]]  # each with the name of its group
DRAWS, NEW_GAMES = 1750, 40
DEVIATIONS = 6.25  # standard deviations allowed: a fair count exceeds it once in a billion times
LETTER_OF_SHAPE = {tuple(pattern(shape_grid(letter))): letter for letter in SHAPES}

# The shapes of the child's answers.
CASE_RUN = {"game": object, "falling": object, "picture": object, "result": str}
BLOCKS_DRAWN = {"kinds": list, "order": [int], "ids": [int], "game": object}


class Expected(NamedTuple):
    """A case, and what our function makes of it. The child gets only the case."""

    case: Case
    before: State
    after: State  # without the parts that do not matter


def expected_of(function: str, case: Case, rules: Rules) -> Expected:
    game = build(case, rules)
    before, waiting = state_of(game), game.next_block
    returned = REFERENCE[function](game, *arguments(case))
    after = state_of(game)
    if FUNCTIONS[function].returns == "picture":
        after = {"board": pattern(returned)}
    elif game.is_over and not case.is_over:  # the blocks no longer matter
        after = {part: after[part] for part in ("board", "score", "lines", "is_over")}
    elif game.next_block is not waiting:
        del after["next_block"]  # it is random
    return Expected(case, before, after)


def teachers_expected(own: OwnCase, rules: Rules) -> Expected:
    game = build(own.case, rules)
    before = state_of(game)
    known = {**before, **next_place(game)}
    after = {part: known[part] if value is None else value for part, value in own.after.items()}
    return Expected(own.case, before, after)


@lru_cache(maxsize=None)
def all_expected(function: str, rules: Rules) -> list[Expected]:
    """Return a function's named cases and then its random ones. A whole class shares them."""
    at_random = random_cases(function, FUNCTIONS[function].random_arguments, rules)
    cases = chain(named_cases(function, rules), at_random)
    return [expected_of(function, case, rules) for case in cases]


class CaseCaller:
    """One attempt with a student's function, and a record of its calls."""

    def __init__(self, program: RemoteProgram, function: str, partners: str) -> None:
        """`partners` says whose other functions it calls: see CaseRunner.begin()."""
        self.program, self.function, self.rules = program, function, program.assignment.rules
        self.read, self.record = program.read, program.assignment.record(function)
        self.own = program.assignment.own.get(function)
        if self.own and partners.startswith(USUAL):  # without a task, it is simply our function
            self.own = self.own.with_usual_moves() if self.own.task else None
        self.is_hidden = False  # the latest case
        self.case = Case("start", "steps")
        self.latest_request: tuple[object, ...] = ()
        self.compared: Failure | None = None  # the latest case's results, whether right or not
        self.calls = 0
        self.printed = self.first_printed = ""  # by the latest call, and by the first that printed
        program.ahead.clear()
        program.request(object, "begin", function, partners)

    def request(self, shape: Any, *request: object) -> Any:
        self.calls, self.latest_request = self.calls + 1, request
        try:
            return self.program.request(shape, *request)
        finally:
            self.printed = self.program.printed
            self.first_printed = self.first_printed or self.printed

    def require(self, is_right: object, hint: str, **facts: object) -> None:
        """Raise a Failure with this hint unless `is_right` is true."""
        if not is_right:
            raise Failure(hint, self.case, facts=facts)

    def require_valid(self, *parts: object) -> None:
        """Raise the Failure that has come in place of a board or a block, if there is one."""
        for part in parts:
            if isinstance(part, Failure):
                raise Failure(part.hint, self.case, facts=part.facts)

    def passes(self, case: Case, our_helper: str = "") -> bool:
        """Return whether another case passes, as evidence for a hint. Leaves `self` unchanged."""
        before = dict(vars(self))
        if self.own:
            stored = case._replace(has_letters=True)
            own = next(each for each in self.own.practice + self.own.hidden if each.case == stored)
            expected = teachers_expected(own, self.rules)._replace(case=case)
        else:
            expected = expected_of(self.function, case, self.rules)
        try:
            return not differences(expected.after, run_case(self, expected, our_helper)[0])
        except (Failure, StudentError):
            return False
        finally:
            vars(self).update(before)


def shares_rows(*grids: Any) -> bool:
    """Return whether the same list object is used for more than one row of these grids."""
    rows = [row for grid in grids for row in grid.ids]
    return len(set(rows)) < len(rows)


def run_case(
    caller: CaseCaller, expected: Expected, our_helper: str = ""
) -> tuple[State, SeenGame, Any]:
    """Have a case run. Return the state to compare, the game, and the block that was falling."""
    caller.case = expected.case
    answer = caller.request(CASE_RUN, "run_case", expected.case, our_helper)
    game = caller.read.game(answer["game"])
    if caller.record.returns == "picture":
        picture: Any = caller.read.board(answer["picture"])
        caller.require_valid(picture)
        caller.require(not shares_rows(picture), "shared_rows")
        caller.require_valid(game.board)
        caller.require(not shares_rows(picture, game.board), "picture_copy")
        caller.require(game.is_valid and state_of(game) == expected.before, "changes_game")
        drawn: State = {"board": pattern(picture)}
        if caller.own:  # of the characters, only those that the teacher draws are compared
            teachers = [expected.after, *[each.after for each in caller.own.practice]]
            drawn["marks"] = marks_in(picture, characters_drawn(teachers))
        return drawn, game, None
    if "block" not in expected.after:  # the game should be over, so any blocks will do
        ours = build(expected.case, caller.rules)
        game = game._replace(now_block=ours.now_block, next_block=ours.next_block)
    caller.require_valid(*game)
    state = state_of(game)
    if "next_block.x" in expected.after:
        state.update(next_place(game))
    if "result" in expected.after:
        result = answer["result"]
        is_right = result == expected.after["result"]
        state["result"] = result if is_right else caller.read.text(result, MAX_RESULT + 1)
    return state, game, answer["falling"]


def checks_for(caller: CaseCaller) -> Checks:
    """Return a function's checks. What the function returns decides how it is checked."""
    returns = caller.record.returns
    if returns == "block":
        return generate_checks(caller)
    if returns == "game":
        return init_checks(caller)
    if caller.own:
        own_cases = caller.own.practice + caller.own.hidden
        cases = [teachers_expected(each, caller.rules) for each in own_cases]
        groups = [each.group for each in own_cases]
    else:
        cases = all_expected(caller.function, caller.rules)
        groups = [group_of(caller.function, each.case) for each in cases]
    requests: list[Any] = [("run_case", each.case, "") for each in cases]
    new_previews: list[bool] = []  # for each block that was dealt: whether the next one changed

    def check(number: int) -> None:
        caller.is_hidden = bool(caller.own and number >= len(caller.own.practice))
        caller.program.ask_ahead(requests[number:])
        check_case(caller, cases[number], new_previews)

    return ((group, partial(check, number)) for number, group in enumerate(groups))


def own_hint(caller: CaseCaller, case: Case, expected: State, actual: State) -> str:
    """Return the hint for a wrong result of a teacher's function. Few mistakes fit every task."""
    if actual.get("result") == "None":
        return "own_return"
    if is_reordered(expected.get("result", ""), actual.get("result", "")):
        return "own_order"
    if caller.function in FUNCTIONS:
        usual = expected_of(caller.function, case, caller.rules).after
        if not differences(usual, actual):
            return "own_usual"
    if case.name != "values" and caller.passes(case._replace(has_letters=False)):
        return "letters_are_filled"
    return "own_rule"


def is_reordered(expected: str, actual: str) -> bool:
    """Return whether two results are lists with the same items in another order."""
    with suppress(Exception):  # a result may be any text
        wanted, found = literal_eval(expected), literal_eval(actual)
        if isinstance(wanted, list) and isinstance(found, list):
            return wanted != found and sorted(wanted) == sorted(found)
    return False


def check_case(caller: CaseCaller, wanted: Expected, new_previews: list[bool]) -> None:
    """Check that a call returns the expected picture, or else leaves the expected state."""
    (case, before, expected), (actual, game, falling) = wanted, run_case(caller, wanted)
    caller.compared = Failure("", case, expected, actual, rules=caller.rules)
    if differences(expected, actual):
        if caller.own:
            raise Failure(own_hint(caller, case, expected, actual), case, expected, actual)
        outcome = Outcome(case, before, expected, actual, caller.passes)
        if caller.record.returns == "picture":
            raise Failure(picture_mistake(outcome), case, expected, actual)
        block = caller.read.block(falling)
        was_changed = isinstance(block, BlockType) and differences(block_state(block), before)
        hint = likely_mistake(caller.function, outcome, bool(was_changed))
        raise Failure(hint, case, expected, actual, facts={"key": f'"{case.argument}"'})
    caller.require(not shares_rows(game.board), "shared_rows")
    if "block" in expected:
        caller.require(not shares_rows(game.now_block.block), "shared_rows")
    if "block" in expected and "next_block" not in expected:  # a block has been dealt
        caller.require(not shares_rows(game.now_block.block, game.next_block.block), "new_next")
        if caller.function not in caller.program.assignment.own_tasks:  # it may start elsewhere
            check_new_block(caller, game.next_block)
        new_previews.append(actual["next_block"] != pattern(shape_grid(case.next_letter)))
        chance = len(caller.rules.letters) ** -len(new_previews)  # that all repeat by luck
        caller.require(any(new_previews) or chance > 1e-12, "new_next")


# New blocks.


def shape_letter(block: BlockType) -> str:
    """Return the letter of the starting shape that a block has, or "" if it has none."""
    return LETTER_OF_SHAPE.get(tuple(pattern(block.block)), "")


def check_new_block(caller: CaseCaller, block: BlockType) -> None:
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
    caller.case, answer = Case("draws", "steps"), {}
    kinds: list[Any] = []  # one of each kind of block that was drawn

    def draw() -> None:
        answer.update(caller.request(BLOCKS_DRAWN, "draw_blocks", caller.case, DRAWS))
        kinds.extend(map(caller.read.block, answer["kinds"]))
        caller.require_valid(*kinds)
        order = answer["order"]
        require_sense(len(order) == DRAWS and set(order) == set(range(len(kinds))))
        require_sense(len(answer["ids"]) == sum(len(kinds[number].block) for number in order))

    def check_no_sharing() -> None:
        game, before = caller.read.game(answer["game"]), state_of(build(caller.case, caller.rules))
        caller.require(game.is_valid and state_of(game) == before, "return_block")
        caller.require(not shares_rows(kinds[0].block), "shared_rows")
        caller.require(len(set(answer["ids"])) == len(answer["ids"]), "own_grid")

    yield "shapes", draw
    yield from (("shapes", partial(check_shape, caller, block)) for block in kinds)
    yield from (("start", partial(check_start, caller, block)) for block in kinds)
    yield "own", check_no_sharing
    letters = [shape_letter(block) or letter_of(block) for block in kinds]
    yield "fair", partial(check_fair, caller, [letters[number] for number in answer["order"]])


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
    games: list[SeenGame] = []

    def make() -> None:
        for data in caller.request((object,) * NEW_GAMES, "make_games", NEW_GAMES):
            caller.require(data is not None, "return_game")
            games.append(caller.read.game(data))
            caller.require_valid(games[-1].board)

    yield "fresh", make
    yield "separate", lambda: caller.require(not shares_rows(games[0].board), "shared_rows")
    yield from (("two_blocks", partial(check_first_blocks, caller, game)) for game in games)
    yield from (("fresh", partial(check_fresh, caller, game)) for game in games)
    boards = [game.board for game in games]
    yield "separate", lambda: caller.require(not shares_rows(*boards), "shared_game")
    if len(caller.rules.letters) > 1 and all(game.is_valid for game in games):
        firsts = [shape_letter(game.now_block) for game in games]
        seconds = [shape_letter(game.next_block) for game in games]
        yield "two_blocks", lambda: caller.require(firsts != seconds, "two_blocks")
        yield "separate", lambda: caller.require(len(set(firsts)) > 1, "same_start")


def check_first_blocks(caller: CaseCaller, game: SeenGame) -> None:
    """Check that a new game has a valid falling block and a separate, valid next block."""
    is_dealt = game.is_valid and letter_of(game.now_block)
    caller.require(is_dealt and letter_of(game.next_block), "two_blocks")
    caller.require(not shares_rows(game.now_block.block, game.next_block.block), "two_blocks")
    check_new_block(caller, game.now_block)
    check_new_block(caller, game.next_block)


def check_fresh(caller: CaseCaller, game: SeenGame) -> None:
    """Check that a new game has an empty board, no score and no lines, and is not over."""
    board = pattern(empty_grid(caller.rules.height, caller.rules.width))
    expected = {"board": board, "score": 0, "lines": 0, "is_over": False}
    actual = {"board": pattern(game.board), **numbers_of(game)}
    hint = "dot_is_filled" if game.board[0][0] == "." else "fresh_game"
    if actual != expected:
        raise Failure(hint, caller.case, expected, actual)
