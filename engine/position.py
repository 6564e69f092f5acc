"""Read a starting position as people type it: rows of a board, and letters of blocks."""

from __future__ import annotations

import re
import unicodedata
from typing import Iterable, Iterator

from engine.blocks import EMPTY, SHAPES, Grid
from engine.board import empty_grid
from engine.problem import Problem
from engine.rules import Rules

MARKS = {".": EMPTY, "。": EMPTY, "□": EMPTY, "#": "#", "■": "#"}
MARKS.update({"_": EMPTY, "X": "#", "0": EMPTY, "1": "#"})
WALLS = "|@│"
BORDER = r"[@+|]-+[@+|]|@{3,}"  # the line above or below a board
LIST_START = r"(?:[\w.]+\s*=\s*)?[\[(]"
QUOTED = r"""'[^']*'|"[^"]*\""""
LIST_PART = rf"{QUOTED}|#.*|\w+|\S"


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


# Finding the cells in a board that was pasted from a page, a console or a Python program.


def plain(typed: str) -> str:
    """Return the text in ordinary capitals, without invisible characters.

    >>> plain("ｔ ＃．")
    'T #.'
    """
    capitals = unicodedata.normalize("NFKC", typed).upper()
    return "".join(char for char in capitals if unicodedata.category(char) != "Cf")


def find_rows(lines: Iterable[str], width: int) -> Iterator[tuple[int, str]]:
    """Yield the number of each row's line, and its marks: one for each cell.

    >>> list(find_rows(["@---@", "@# #@", "@---@"], width=3))
    [(2, '#.#')]
    >>> list(find_rows(["board = [[0, 1],", "         [1, 0]]"], width=2))
    [(1, '01'), (2, '10')]
    """
    numbered = [(number, plain(line).strip()) for number, line in enumerate(lines, start=1)]
    numbered = [(number, line) for number, line in numbered if line]
    if numbered and re.match(LIST_START, numbered[0][1]):
        yield from rows_of_list(numbered)
        return
    has_rows = has_ended = False
    for number, line in numbered:
        if re.fullmatch(BORDER, line):
            has_ended = has_rows
        elif has_ended:
            raise Problem("second_board", line=number)
        else:
            has_rows = True
            yield number, between_walls(line, width, number)


def between_walls(line: str, width: int, number: int) -> str:
    """Only between two walls can a space be a cell. Anywhere else it is ignored."""
    if line[0] in WALLS or line[-1] in WALLS:
        if len(line) < 2 or line[0] != line[-1]:
            raise Problem("one_wall", line=number)
        line = line[1:-1]
        has_only_spaces_for_empty = not set(line) & set("._0。□")
        if len(line) == width or has_only_spaces_for_empty:
            return line.replace(" ", ".")
    return "".join(line.split())


def rows_of_list(numbered: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Read a list of rows, each a list of numbers or characters, or a string."""
    row, depth = "", 0
    for number, line in numbered:
        for part in re.findall(LIST_PART, re.sub(r"^[\w.]+\s*=", "", line)):
            depth += (part in "[(") - (part in "])")
            is_quoted = len(part) > 1 and part[0] in "'\""
            if is_quoted and len(part) > 3:
                yield number, part[1:-1].replace(" ", ".")
            elif is_quoted:
                row += part[1:-1].strip() or "."
            elif part in "])" and row:
                yield number, row
                row = ""
            elif part in ("0", "1"):
                row += part
            elif part not in "[](),;" and not part.startswith("#"):
                raise Problem("bad_list_item", line=number, found=repr(part[:20]))
    if row or depth:
        raise Problem("open_list", line=numbered[-1][0])
