"""Read a starting position as people type it: rows of a board, and letters of blocks."""

from __future__ import annotations

from typing import Iterable

from engine.blocks import EMPTY, SHAPES, Grid
from engine.board import empty_grid
from engine.pasted import find_rows, plain
from engine.problem import Problem
from engine.rules import Rules

MARKS = {".": EMPTY, "。": EMPTY, "□": EMPTY, "#": "#", "■": "#"}
MARKS.update({"_": EMPTY, "X": "#", "0": EMPTY, "1": "#"})


def tidy(typed: str) -> str:
    """Return the text in plain capitals, without spaces and other invisible characters.

    >>> tidy("ｔ ＃．")
    'T#.'
    """
    return "".join(plain(typed).split())


def read_row(marks: str, width: int, line: int, letters: Iterable[str] = SHAPES) -> list[str]:
    for mark in marks:
        if mark not in MARKS and mark not in letters:
            raise Problem("unknown_cell", line=line, found=repr(mark), letters=" ".join(letters))
    if len(marks) != width:
        raise Problem("wrong_width", line=line, found=len(marks), width=width)
    row = [mark if mark in letters else MARKS[mark] for mark in marks]
    if EMPTY not in row:
        raise Problem("full_row", line=line)
    return row


def read_board(lines: Iterable[str], rules: Rules) -> Grid:
    """Return a whole board with the given rows resting on its floor.

    >>> read_board(["t.#"], Rules(height=2, width=3))
    [[' ', ' ', ' '], ['T', ' ', '#']]
    """
    rows = read_rows(lines, rules)
    return empty_grid(rules.height - len(rows), rules.width) + rows


def read_rows(lines: Iterable[str], rules: Rules) -> Grid:
    rows: Grid = []
    seen: set[str] = set()
    for number, marks in find_rows(lines, rules.width):
        rows.append(read_row(marks, rules.width, number, rules.shapes or SHAPES))
        seen.update(marks)
        if "0" in seen and not seen <= {"0", "1"}:  # it may be the letter O
            raise Problem("zero_or_letter", line=number)
        if len(rows) > rules.height:
            raise Problem("too_many_rows", line=number, height=rules.height)
    return rows


def read_letters(typed: str, rules: Rules) -> list[str]:
    """Return the letters of the blocks to deal first.

    >>> read_letters("t i o", Rules())
    ['T', 'I', 'O']
    """
    letters = list(tidy(typed))
    for letter in letters:
        if letter not in rules.letters:
            raise Problem("unknown_block", found=repr(letter), letters=" ".join(rules.letters))
    return letters
