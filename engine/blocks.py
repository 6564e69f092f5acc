"""The blocks: their shapes, and where their cells are.

Try: draw an eighth shape below, under a new capital letter, and add that letter to `letters` in
rules.py. A picture must be square.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Dict, List, Tuple

Grid = List[List[str]]  # grid[x][y] is the character in row x, column y
Cell = Tuple[int, int]  # (x, y): the row, then the column
Shapes = Dict[str, List[str]]  # for each letter, a square picture in # and .
EMPTY = " "

SHAPES = {
    "I": ["....",
          "....",
          "####",
          "...."],

    "J": ["....",
          "#...",
          "###.",
          "...."],

    "L": ["....",
          "..#.",
          "###.",
          "...."],

    "O": ["....",
          ".##.",
          ".##.",
          "...."],

    "S": ["....",
          ".##.",
          "##..",
          "...."],

    "T": ["....",
          "###.",
          ".#..",
          "...."],

    "Z": ["....",
          "##..",
          ".##.",
          "...."],
}  # fmt: skip


@dataclass
class BlockType:
    """A block's own square grid, and where its top left corner is on the board."""

    block: Grid
    x: int  # the row: it grows downwards
    y: int  # the column: it grows to the right


def shape_grid(letter: str, shapes: Shapes = SHAPES) -> Grid:
    """Return a new grid of a shape, filled with its letter.

    >>> shape_grid("T")[1]
    ['T', 'T', 'T', ' ']
    """
    grid = []
    for row in shapes[letter]:
        grid.append([letter if mark == "#" else EMPTY for mark in row])
    return grid


def cells(block: BlockType) -> list[Cell]:
    """Return the places on the board that a block covers, from the top row down.

    >>> cells(BlockType(shape_grid("T"), x=5, y=2))
    [(6, 2), (6, 3), (6, 4), (7, 3)]
    """
    covered = []
    for x, row in enumerate(block.block, block.x):
        for y, char in enumerate(row, block.y):
            if char != EMPTY:
                covered.append((x, y))
    return covered


def letter_of(block: BlockType) -> str:
    """Return the character that a block is filled with.

    >>> letter_of(BlockType(shape_grid("T"), x=5, y=2))
    'T'
    """
    return "".join("".join(row) for row in block.block).strip()[:1]
