"""Load our reference solution, and adapt the named cases to an assignment's board and blocks."""

from __future__ import annotations

import importlib.util
from itertools import product
from types import ModuleType
from typing import Iterator, Sequence

from course.assignment.cases import Case, arguments, build
from course.assignment.functions import FUNCTIONS, HELPERS
from course.assignment.settings import Assignment
from course.assignment.starter import MODEL, given_lines
from engine import blocks, board, classic
from engine.blocks import BlockType, cells
from engine.board import as_text, is_blocked
from engine.rules import CLASSIC, Rules

SHIFTS = (0, -1, 1, -2, 2)


def fresh_classic() -> ModuleType:
    """Return a copy of classic.py whose functions can be replaced without changing the real one.

    A checked function that classic.py does not have is taken from the model answers.
    """
    assert classic.__spec__ and classic.__spec__.loader
    module = importlib.util.module_from_spec(classic.__spec__)
    classic.__spec__.loader.exec_module(module)
    if missing := [name for name in FUNCTIONS if name not in vars(module)]:
        helpers = {**vars(blocks), **vars(board)}
        vars(module).update({name: helpers[name] for name in HELPERS})
        exec("\n".join(given_lines(MODEL, missing)), vars(module))
        if unanswered := [name for name in missing if name not in vars(module)]:
            raise LookupError(f"{MODEL} has no answer for {', '.join(unanswered)}")
    return module


REFERENCE = vars(fresh_classic())  # our functions, in a copy that no student's code can reach


# Adapt the named cases to an assignment's board size and blocks.


def cases_to_step(function: str, assignment: Assignment) -> list[Case]:
    """Return the cases that a student may choose from."""
    if function in assignment.own:
        return list(assignment.record(function).cases)
    return list(named_cases(function, assignment.rules))


def named_cases(function: str, rules: Rules) -> Iterator[Case]:
    """Yield a function's cases in order. Skip any that is impossible with these blocks."""
    for case in FUNCTIONS[function].cases:
        case = resized(case, rules)
        if case.next_letter not in rules.letters:
            case = case._replace(next_letter=rules.letters[-1])
        if case.letter in rules.letters:
            yield case
        elif other := with_another_block(function, case, rules):
            yield other


def resized(case: Case, rules: Rules) -> Case:
    """Add or remove rows and columns away from the block, the walls, the top and the floor."""
    taller, wider = rules.height - CLASSIC.height, rules.width - CLASSIC.width
    on_the_left = 0 if case.y < 3 else wider // 2 if case.y < 6 else wider
    board = [
        "".join(stretch(row[:5], on_the_left) + stretch(row[:4:-1], wider - on_the_left)[::-1])
        for row in case.board
    ]
    if len(board) > 10:
        board = stretch(board, taller)
    return case._replace(x=case.x + taller * (case.x > 10), y=case.y + on_the_left, board=board)


def stretch(items: Sequence[str], more: int) -> list[str]:
    """Add `more` copies of the second item. If `more` is negative, remove items there.

    >>> stretch("abcd", 2), stretch("abcd", -2)
    (['a', 'b', 'b', 'b', 'c', 'd'], ['a', 'd'])
    """
    return [items[0], *[items[1]] * more, *items[1 + max(0, -more) :]]


def with_another_block(function: str, case: Case, rules: Rules) -> Case | None:
    """Return a similar case with the same result, using one of the assignment's blocks."""
    wanted, full_rows = case_summary(function, case, rules), rows_filled(case, rules)
    for down, across, turns, letter in product(SHIFTS, SHIFTS, range(4), rules.letters):
        other = case._replace(letter=letter, turns=turns, x=case.x + down, y=case.y + across)
        if full_rows:
            game = build(other, rules)
            covered = cells(game.now_block)
            for x in full_rows:
                game.board[x] = ["." if (x, y) in covered else "#" for y in range(rules.width)]
            other = other._replace(board=as_text(game.board))
        is_alike = case_summary(function, other, rules) == wanted
        if is_alike and rows_filled(other, rules) == full_rows:
            return other
    return None


def rows_filled(case: Case, rules: Rules) -> list[int]:
    """Return the rows that the falling block would complete."""
    game = build(case, rules)
    covered = cells(game.now_block)
    return [
        x
        for x in sorted({x for x, y in covered if 0 <= x < rules.height})
        if all(char != " " or (x, y) in covered for y, char in enumerate(game.board[x]))
    ]


def case_summary(function: str, case: Case, rules: Rules) -> object:
    """Summarise a case's result, to compare it across blocks. Return None if it is impossible."""
    game = build(case, rules)
    before, waiting = game.now_block, game.next_block
    if is_blocked(game.board, before) or any(" " not in row for row in game.board):
        return None
    REFERENCE[function](game, *arguments(case))
    has_landed = game.next_block is not waiting or game.is_over
    after = [] if has_landed else edges_touched(game.now_block, case, rules)
    is_same = has_landed or game.now_block is before
    return edges_touched(before, case, rules), is_same, after, game.lines, game.is_over


def edges_touched(block: BlockType, case: Case, rules: Rules) -> list[bool]:
    """Return which edges of the board a block touches, of those that the case tests."""
    rows, columns = {x for x, y in cells(block)}, {y for x, y in cells(block)}
    found = [min(rows) < 0, max(rows) < 0, min(rows) == 0 and case.name != "top_row"]
    if case.name in ("near_wall", "at_wall", "corner", "above_at_wall"):
        found += [0 in columns, rules.width - 1 in columns]
    return found + [rules.height - 1 in rows and "floor" in case.name]
