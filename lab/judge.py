"""Judge one function by its behaviour. Each check raises a Failure at the first thing wrong."""

from __future__ import annotations

import inspect
from collections import Counter
from time import process_time
from typing import Any, Callable

from engine.blocks import SHAPES, BlockType, letter_of, shape_grid
from engine.game import Game, copy_game
from engine.rules import CLASSIC
from engine.tracing.type_checks import is_block, is_board, is_game
from lab.cases import LETTERS, Case, arguments, build, cases_for
from lab.explain.calls import block_facts
from lab.explain.places import kind_of
from lab.explain.results import Outcome, likely_mistake, picture_mistake
from lab.explain.silent import silent_mistake
from lab.failure import Failure, State, block_state, differences, failure_of, pattern, state_of
from lab.guard import StudentError
from lab.starter.writer import def_line
from lab.student import Student, fresh_classic, rule_set

DRAWS = 2100  # 300 of each block, give or take 16; the limits below are over six times that
MIN_COUNT, MAX_COUNT = 200, 400
MAX_CPU_SECONDS = 5  # for all the cases of one try
LETTER_OF_SHAPE = {tuple(pattern(shape_grid(letter))): letter for letter in LETTERS}
OURS = vars(fresh_classic())
MOVERS = ("BlockMove", "BlockRotate", "BlockDown")
OUTSIDE_HINTS = ("right_edge", "right_wall", "floor_edge", "floor", "draw_cells_only")


class Trial:
    """One of the student's functions among some others, and how far it has come."""

    def __init__(
        self, student: Student, function: str, others: dict[str, Any], after_call: Callable[[], str]
    ) -> None:
        self.student, self.function, self.after_call = student, function, after_call
        self.theirs = {**others, function: student.written[function]}
        self.rules = rule_set(student, self.theirs)
        self.case = Case("start", "steps")
        self.latest_game: Any = None
        self.falling: Any = None  # the block that was falling before the latest call
        self.calls, self.began = 0, process_time()
        self.printed = self.first_printed = ""  # by the latest call, and by the first that printed

    def game(self, case: Case) -> Game:
        """Build a case's game, with any fields that their own InitGame adds to it."""
        self.case, game = case, build(case)
        if "InitGame" in self.theirs:
            theirs = self.student.guard.call(self.rules.InitGame, 1)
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
            return self.student.guard.call(getattr(self.rules, self.function), *values)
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


def judge(
    student: Student, function: str, after_call: Callable[[], str] = str
) -> tuple[Failure | None, str]:
    """Return what is wrong with a function, and what it printed: in that case, or in the first.

    It is tried among our functions, so that it is not blamed for the student's other mistakes.
    A right function may lean on theirs instead, say on what their BlockDown returns. So one that
    fails is tried again among their own, and the try that came furthest counts.
    """
    if error := wrong_def_line(student, function):
        return failure_of(error, student.guard.file), ""
    tries: list[dict[str, Any]] = [{}, student.written]
    if function == "GetPlayerInput":
        tries.append({n: with_our_effect(n, f) for n, f in student.written.items() if n in MOVERS})
    failures: list[tuple[int, Failure, str]] = []
    for others in tries:
        trial = Trial(student, function, others, after_call)
        failure = first_failure(trial)
        if not failure:
            return None, trial.first_printed
        failures.append((trial.calls, failure, trial.printed))
        if failure.hint in ("too_slow", "memory"):
            break
    return max(failures, key=lambda each: each[0])[1:]


def wrong_def_line(student: Student, name: str) -> StudentError | None:
    function, wanted = student.written[name], def_line(name)
    try:
        inspect.signature(function).bind(*wanted.split(","))
    except TypeError:
        line = getattr(getattr(function, "__code__", None), "co_firstlineno", 0)
        return StudentError("def_line", line, facts={"def_line": wanted})
    except ValueError:  # a built-in function has no signature
        pass
    return None


def with_our_effect(name: str, theirs: Callable[..., Any]) -> Callable[..., Any]:
    """Return a function that does what ours does, and returns what theirs returns."""

    def call(game: Game, *arguments: Any) -> Any:
        result = theirs(copy_game(game), *arguments)
        OURS[name](game, *arguments)
        return result

    return call


def first_failure(trial: Trial) -> Failure | None:
    file = trial.student.guard.file
    try:
        CHECKS.get(trial.function, check_mover)(trial)
    except Failure as failure:
        if silent := silent_mistake(trial.student, trial.function, trial.latest_game):
            found = failure_of(silent, file, failure.case)
            found.expected, found.actual = failure.expected, failure.actual
            return found
        return failure
    except StudentError as error:
        silent = silent_mistake(trial.student, trial.function, trial.latest_game)
        is_about_a_function = error.hint == "index_function" or "function" in error.facts.values()
        is_the_cause = silent and silent.hint == "not_called" and is_about_a_function
        found = failure_of(silent if silent and is_the_cause else error, file, trial.case)
        if trial.case.is_over:
            found.case_hint = "was_over"
        elif error.hint.startswith("index_") and trial.case.hint in OUTSIDE_HINTS:
            found.case_hint = trial.case.hint
        return found
    return None


def shares_rows(*grids: list[Any]) -> bool:
    rows = [id(row) for grid in grids for row in grid]
    return len(set(rows)) < len(rows)


def require_game(trial: Trial, game: Any) -> None:
    require_board(trial, game.board, "game.board")
    for block in (game.now_block, game.next_block):
        require_block(trial, block)


def require_board(trial: Trial, grid: Any, code: str) -> None:
    """Say how a board's shape is wrong: its kind, or its size, or its cells."""
    if is_board(grid, CLASSIC):
        return
    trial.require(isinstance(grid, list), "not_a_grid", code=code, value_kind=kind_of(grid))
    if all(isinstance(row, list) for row in grid):
        widths = " / ".join(map(str, sorted({len(row) for row in grid})))
        is_right = (len(grid), widths) == (CLASSIC.height, str(CLASSIC.width))
        trial.require(is_right, "board_size", code=code, rows=len(grid), columns=widths or 0)
    trial.require(False, "board_shape")


def require_block(trial: Trial, block: Any) -> None:
    if not is_block(block):
        trial.require(kind_of(block) == "block", "not_a_block", value_kind=kind_of(block))
        trial.require(False, "bad_block", **block_facts(block))


def states(trial: Trial, case: Case) -> tuple[State, State]:
    """Return the state that our function leaves, and the one that theirs does."""
    game, ours = trial.game(case), build(case)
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


def picture_states(trial: Trial, case: Case) -> tuple[State, State]:
    """Return our picture and theirs."""
    game = trial.game(case)
    before, expected = state_of(game), {"board": pattern(OURS["Update"](game))}
    picture = trial.call(game)
    trial.require(picture is not None, "return_picture")
    require_board(trial, picture, "Update(game)")
    trial.require(not shares_rows(picture), "shared_rows")
    trial.require(not shares_rows(picture, game.board), "picture_copy")
    trial.require(is_game(game, CLASSIC) and state_of(game) == before, "changes_game")
    return expected, {"board": pattern(picture)}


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
