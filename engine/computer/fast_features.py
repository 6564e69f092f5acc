"""The board features of features.py again, computed on bits for speed.

A board is one big integer with a bit for each cell.
Then one operation works on all cells at once:

    a & b     the cells in both          a | b    the cells in either
    a & ~b    the cells in a but not b   a ^ b    the cells where they differ
    a << 1    a, one column over         a << row, a >> row    a, one row up or down

The floor row is in the lowest bits. After each row comes one spare bit, which is the wall.
A test checks that both files give the same numbers.
"""

from __future__ import annotations

from typing import Callable

from engine.blocks import EMPTY, Grid


def count_ones(bits: int) -> int:
    return bin(bits).count("1")


count: Callable[[int], int] = getattr(int, "bit_count", count_ones)  # Python 3.10 has it built in


class Layout:
    """Which bits are which, for one size of board."""

    def __init__(self, height: int, width: int) -> None:
        self.height, self.width = height, width
        self.row = width + 1  # bits in a row, with its wall
        self.first_column = sum(1 << (level * self.row) for level in range(height))
        self.walls = self.first_column << width
        self.cells = self.walls - self.first_column
        self.floor = (1 << width) - 1


def as_bits(grid: Grid, row: int) -> int:
    """Return a grid as an integer with `row` bits a row.

    >>> bin(as_bits([["#", " "], ["#", "#"]], row=3))
    '0b1011'
    """
    marks = "".join("".join(line).ljust(row)[::-1] for line in grid)
    return int("".join(["0" if mark == EMPTY else "1" for mark in marks]), 2)


def all_below(bits: int, row: int) -> int:
    """Return the cells that have one of the given cells somewhere above them."""
    below = bits >> row
    while below | (below >> row) != below:
        below |= below >> row
        below |= below >> (2 * row)  # longer strides only make it quicker
        below |= below >> (4 * row)
    return below


def row_transitions(filled: int, layout: Layout) -> int:
    """Changes between filled and empty along every row. The walls are filled."""
    walled = filled | layout.walls
    neighbours = (walled << 1) | 1
    return count((walled ^ neighbours) & (layout.cells | layout.walls))


def column_transitions(filled: int, layout: Layout) -> int:
    """The same up every column. The floor is filled and the sky is empty."""
    return count(filled ^ ((filled << layout.row) | layout.floor))


def wells(filled: int, layout: Layout) -> int:
    """1 + 2 + ... + d for each well: d empty cells, from one with both sides filled downwards."""
    empty = layout.cells & ~filled
    walled = filled | layout.walls
    layer = empty & ((walled << 1) | 1) & (walled >> 1)
    inside = 0
    while layer:  # let every well run down until it meets a filled cell
        inside |= layer
        layer = (layer >> layout.row) & empty & ~inside
    total = 0
    while inside:  # count all its cells, then all but the top one, and so on
        total += count(inside)
        inside &= inside >> layout.row
    return total


def hole_depth(filled: int, holes: int, layout: Layout) -> int:
    """Filled cells with an empty cell somewhere below."""
    over_holes = 0
    while holes:  # climb from every hole through the filled cells on top of it
        holes = (holes << layout.row) & filled
        over_holes |= holes
    return count(over_holes)


def rows_with_holes(holes: int, layout: Layout) -> int:
    """Adding a row of ones to a row with any bit in it carries into that row's wall."""
    return count((holes + layout.cells) & layout.walls)


def diversity(solid: int, layout: Layout) -> int:
    """How many of -2, -1, 0, 1, 2 occur as the step from a column's height to the next."""
    row = layout.row
    tops = ((solid << row) | layout.floor) & ~solid  # the first free cell of each column
    beside = tops << 1
    return (
        bool(tops & beside)
        + bool(tops & (beside << row))
        + bool(tops & (beside >> row))
        + bool(tops & (beside << 2 * row))
        + bool(tops & (beside >> 2 * row))
    )


def board_features(filled: int, layout: Layout) -> tuple[int, ...]:
    """Return the seven features of a board, in the order of fast_choice.FEATURES."""
    solid = filled | all_below(filled, layout.row)
    holes = solid & ~filled
    return (
        row_transitions(filled, layout),
        column_transitions(filled, layout),
        count(holes),
        wells(filled, layout),
        hole_depth(filled, holes, layout),
        rows_with_holes(holes, layout),
        diversity(solid, layout),
    )
