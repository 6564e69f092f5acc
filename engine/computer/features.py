"""What the computer player measures when it imagines a drop, and how much each number counts.

To add a feature, write a function like the ones below and put its name into WEIGHTS.
Try: set the weight of "rows_with_holes" to 0 and watch  python tetris.py demo
"""

from __future__ import annotations

from typing import NamedTuple

from engine.blocks import EMPTY, Cell, Grid
from engine.problem import Problem

# The weights known as DT-10, found by Scherrer and colleagues. The weight of holes is positive
# as published: "rows_with_holes" and "column_transitions" already punish them.
WEIGHTS = {
    "landing_height": -2.18,
    "eroded_cells": 2.42,
    "row_transitions": -2.17,
    "column_transitions": -3.31,
    "holes": 0.95,
    "wells": -2.22,
    "hole_depth": -0.81,
    "rows_with_holes": -9.65,
    "diversity": 1.27,
}


class Drop(NamedTuple):
    """What would happen if the block were dropped in one place."""

    cells: list[Cell]  # where the block lands
    full_rows: list[int]  # the rows that it fills
    board: Grid  # the board after those rows are removed


def measure(name: str, drop: Drop) -> float:
    """Call the function in this file that has this name."""
    function = globals().get(name)
    is_feature = callable(function) and function not in (columns, height, changes, find_holes)
    value = function(drop) if function and is_feature else None
    if not isinstance(value, (int, float)):
        raise Problem("no_such_feature", feature=name)
    return value


def landing_height(drop: Drop) -> float:
    """How high the middle of the block comes to rest."""
    rows = [x for x, y in drop.cells]
    return len(drop.board) - 1 - (min(rows) + max(rows)) / 2


def eroded_cells(drop: Drop) -> float:
    """The number of rows removed, times the number of this block's cells in those rows."""
    own_cells = [(x, y) for x, y in drop.cells if x in drop.full_rows]
    return len(drop.full_rows) * len(own_cells)


def row_transitions(drop: Drop) -> float:
    """Changes between filled and empty along every row. The walls count as filled."""
    return sum(changes(["#"] + row + ["#"]) for row in drop.board)


def column_transitions(drop: Drop) -> float:
    """The same down every column. The sky is empty and the floor is filled."""
    return sum(changes([EMPTY] + column + ["#"]) for column in columns(drop.board))


def holes(drop: Drop) -> float:
    """Empty cells with a filled cell somewhere above them."""
    return len(find_holes(drop.board))


def wells(drop: Drop) -> float:
    """1 + 2 + ... + d for each well of depth d. A well begins between two filled cells."""
    total = 0
    rows = [["#"] + row + ["#"] for row in drop.board]
    for y in range(1, len(rows[0]) - 1):
        depth = 0
        for row in rows:
            if row[y] != EMPTY:
                depth = 0
            elif depth > 0 or (row[y - 1] != EMPTY and row[y + 1] != EMPTY):
                depth += 1
                total += depth
    return total


def hole_depth(drop: Drop) -> float:
    """Filled cells with an empty cell somewhere below them."""
    total = 0
    for column in columns(drop.board):
        for x, char in enumerate(column):
            if char != EMPTY and EMPTY in column[x:]:
                total += 1
    return total


def rows_with_holes(drop: Drop) -> float:
    """Rows that have at least one hole."""
    return len({x for x, y in find_holes(drop.board)})


def diversity(drop: Drop) -> float:
    """How many of -2, -1, 0, 1 and 2 occur as the step from one column's height to the next."""
    heights = [height(column) for column in columns(drop.board)]
    steps = {right - left for left, right in zip(heights, heights[1:])}
    return len(steps & {-2, -1, 0, 1, 2})


# Helpers of the features.


def columns(board: Grid) -> Grid:
    """Return the board's columns, each from the top down."""
    return [list(column) for column in zip(*board)]


def height(column: list[str]) -> int:
    """Return how far a column's highest filled cell is above the floor.

    >>> height([" ", "#", " "])
    2
    """
    return len("".join(column).lstrip(EMPTY))


def changes(line: list[str]) -> int:
    """Count the places where a filled and an empty cell are neighbours.

    >>> changes(["#", " ", " ", "T", "J"])
    2
    """
    total = 0
    for first, second in zip(line, line[1:]):
        if (first == EMPTY) != (second == EMPTY):
            total += 1
    return total


def find_holes(board: Grid) -> list[Cell]:
    found = []
    for y, column in enumerate(columns(board)):
        for x in range(len(column) - height(column), len(column)):
            if column[x] == EMPTY:
                found.append((x, y))
    return found
