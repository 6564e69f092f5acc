"""choice.py again, about thirty times as fast, for the nine published features.

The strength benchmark plays a million blocks with it. The game itself uses choice.py.
"""

from __future__ import annotations

from functools import lru_cache
from operator import mul
from typing import NamedTuple

from engine.blocks import EMPTY, Cell, Grid
from engine.computer.choice import shape_of
from engine.computer.fast_features import Layout, as_bits, board_features, count
from engine.computer.features import WEIGHTS
from engine.srs import BACK, turned_grid

FEATURES = [
    "landing_height", "eroded_cells", "row_transitions", "column_transitions", "holes", "wells",
    "hole_depth", "rows_with_holes", "diversity",
]  # fmt: skip


class Placement(NamedTuple):
    """One place where the block could land, with its features and their weighted sum."""

    value: float
    shape: tuple[Cell, ...]
    x: int  # the row and the column where the shape's top left corner comes to rest
    y: int
    features: tuple[float, ...]  # in the order of FEATURES
    rows: int  # how many rows it removes
    after: int  # the board afterwards, as bits

    def cells(self) -> list[Cell]:
        return [(self.x + i, self.y + j) for i, j in self.shape]


class Turn(NamedTuple):
    """One way up of a block, measured for dropping."""

    shape: tuple[Cell, ...]
    bits: int
    height: int
    gaps: list[int]  # for each of its columns: the empty cells under it


layout_of = lru_cache(maxsize=None)(Layout)


@lru_cache(maxsize=None)
def turns_of(shape: tuple[Cell, ...], row: int) -> list[Turn]:
    """Return the different ways up of a shape: one for O, two for I, four for T."""
    size = range(1 + max(max(cell) for cell in shape))
    grid = [["#" if (i, j) in shape else EMPTY for j in size] for i in size]
    turns: list[Turn] = []
    while not turns or shape_of(grid) != shape:
        cells = shape_of(grid)
        bottom, right = max(i for i, j in cells), max(j for i, j in cells)
        bits = sum(1 << ((bottom - i) * row + j) for i, j in cells)
        gaps = [min(bottom - i for i, j in cells if j == y) for y in range(right + 1)]
        turns.append(Turn(cells, bits, bottom + 1, gaps))
        grid = turned_grid(grid, BACK)
    return turns


def remove_rows(filled: int, block: int, layout: Layout) -> tuple[int, int, int]:
    """Return the board without its full rows, their number, and the block's cells in them."""
    full = (filled + layout.first_column) & layout.walls  # a full row carries into its wall
    rows = own_cells = 0
    while full:
        end = full.bit_length()  # the highest full row lies in the bits from start to end
        start = end - layout.row
        own_cells += count((block >> start) & layout.floor)
        filled = (filled >> end << start) | (filled % (1 << start))
        full %= 1 << start
        rows += 1
    return filled, rows, own_cells


def placements(filled: int, shape: tuple[Cell, ...], layout: Layout) -> list[Placement]:
    """Return every straight drop that stays inside the board, with its value."""
    columns = [(filled >> y) & layout.first_column for y in range(layout.width)]
    heights = [(column.bit_length() + layout.width) // layout.row for column in columns]
    weights = [WEIGHTS.get(name, 0) for name in FEATURES]
    found = []
    for turn in turns_of(shape, layout.row):
        for y in range(layout.width - len(turn.gaps) + 1):
            level = max([height - gap for height, gap in zip(heights[y:], turn.gaps)])
            if level + turn.height > layout.height:
                continue
            block = turn.bits << (level * layout.row + y)
            after, rows, own_cells = remove_rows(filled | block, block, layout)
            landing_height = level + (turn.height - 1) / 2
            features = (landing_height, rows * own_cells) + board_features(after, layout)
            value = sum(map(mul, weights, features))
            x = layout.height - level - turn.height
            found.append(Placement(value, turn.shape, x, y, features, rows, after))
    return found


def ranked(board: Grid, block: Grid) -> list[Placement]:
    """Return the placements of a block on a char grid, best first.

    >>> from engine import InitGame
    >>> game = InitGame(board=["####..####", "####..####"], blocks="O")
    >>> ranked(game.board, game.now_block.block)[0].cells()
    [(18, 4), (18, 5), (19, 4), (19, 5)]
    """
    layout = layout_of(len(board), len(board[0]))
    found = placements(as_bits(board, layout.row), shape_of(block), layout)
    return sorted(found, key=lambda placement: -placement.value)
