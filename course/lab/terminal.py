"""Turn what a console program prints into lines of coloured text, as a terminal would."""

from __future__ import annotations

import re
from itertools import groupby
from typing import List, Tuple

MAX_ROWS, MAX_COLUMNS = 300, 400
PIECE = re.compile(r"\x1b\[([\d;?]*)([A-Za-z])|\x1b\][^\a]*\a|\x1b\[?[\d;?]*|([\s\S])")
Style = Tuple[int, int]  # the colours of the text and of its background, from 0 to 7; -1 is none
Line = List[Tuple[str, Style]]
PLAIN = (-1, -1)


class Terminal:
    """A grid of characters with a cursor."""

    def __init__(self) -> None:
        self.rows: list[Line] = [[]]
        self.row = self.column = 0
        self.style: Style = PLAIN

    def put(self, character: str) -> None:
        if character == "\n":
            self.move_to(self.row + 1, 0)
        elif character in "\r\b":
            self.move_to(self.row, self.column - 1 if character == "\b" else 0)
        elif character == "\t" or character >= " ":
            cells = self.rows[self.row]
            cells += [(" ", PLAIN)] * (self.column - len(cells))
            cells[self.column : self.column + 1] = [(character, self.style)]
            self.column += 1

    def move_to(self, row: int, column: int) -> None:
        self.row, self.column = max(0, row), max(0, min(column, MAX_COLUMNS))
        self.rows += [[] for _ in range(self.row + 1 - len(self.rows))]

    def obey(self, letter: str, numbers: list[int]) -> None:
        """Carry out an escape code: colours, clearing, or a move of the cursor."""
        first, second = (min(MAX_ROWS, each or 1) for each in [*numbers, 0][:2])
        moves = {"A": (-first, 0), "B": (first, 0), "C": (0, first), "D": (0, -first)}
        if letter == "m":
            self.set_colours(numbers)
        elif letter in moves:
            self.move_to(self.row + moves[letter][0], self.column + moves[letter][1])
        elif letter in "Hf":
            self.move_to(first - 1, second - 1)
        elif letter == "J" and numbers[0]:
            self.rows, self.row, self.column = [[]], 0, 0
        elif letter in "JK":
            del self.rows[self.row][0 if numbers[0] else self.column :]
            del self.rows[self.row + 1 if letter == "J" else len(self.rows) :]

    def set_colours(self, numbers: list[int]) -> None:
        for number in numbers if not {38, 48} & set(numbers) else []:  # not the 256 colours
            kind, colour = divmod(number, 10)
            colour = colour if colour < 8 else -1
            text, back = self.style
            self.style = {
                3: (colour, back),
                9: (colour, back),
                4: (text, colour),
                10: (text, colour),
            }.get(kind, self.style)
            self.style = self.style if number else PLAIN


def screen_of(output: str) -> list[Line]:
    """Return the last lines that a terminal would show, each as pieces of text in one style.

    >>> screen_of("10%\\r99\\x1b[31m!\\x1b[0m\\n")
    [[('99', (-1, -1)), ('!', (1, -1))], []]
    """
    terminal = Terminal()
    for found in PIECE.finditer(output[max(0, output.rfind("\x1b[2J")) :]):
        if found[3]:
            terminal.put(found[3])
        elif found[2]:
            numbers = [int(each[:4] or 0) for each in found[1].replace("?", "").split(";")]
            terminal.obey(found[2], numbers)
    return [
        [
            ("".join(cell[0] for cell in cells), style)
            for style, cells in groupby(row, lambda cell: cell[1])
        ]
        for row in terminal.rows[-MAX_ROWS:]
    ]
