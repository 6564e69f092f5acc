"""The computer player's choice: try every turn in every column, and rate each drop."""

from __future__ import annotations

from typing import NamedTuple

from engine.blocks import EMPTY, BlockType, Cell, Grid, cells
from engine.board import copy_grid, drop_distance, filled_cells, is_blocked, put_block
from engine.classic import remove_full_rows
from engine.computer.features import WEIGHTS, Drop, measure
from engine.srs import BACK, turned_grid


class Choice(NamedTuple):
    """One place where the block could land, and what the computer thinks of it."""

    block: BlockType
    features: dict[str, float]
    value: float  # each feature times its weight, added up

    def cells(self) -> list[Cell]:
        return cells(self.block)


def ranked(board: Grid, grid: Grid) -> list[Choice]:
    """Return every way to drop a block's grid on a board, the best first.

    >>> from engine import InitGame
    >>> game = InitGame(board=["####..####", "####..####"], blocks="O")
    >>> ranked(game.board, game.now_block.block)[0].cells()
    [(18, 4), (18, 5), (19, 4), (19, 5)]
    """
    choices = [rate(board, block) for block in landings(board, grid)]
    return sorted(choices, key=lambda choice: -choice.value)


def landings(board: Grid, grid: Grid) -> list[BlockType]:
    """Return where the block comes to rest, for each turn and column in which it stays inside."""
    found = []
    for turned in different_turns(grid):
        for y in range(-len(grid), len(board[0])):
            block = BlockType(turned, -len(grid), y)
            if not is_blocked(board, block):
                block.x += drop_distance(board, block)
                if min(x for x, y in cells(block)) >= 0:
                    found.append(block)
    return found


def rate(board: Grid, block: BlockType) -> Choice:
    after = copy_grid(board)
    put_block(after, block)
    full_rows = [x for x, row in enumerate(after) if EMPTY not in row]
    remove_full_rows(after)
    drop = Drop(cells(block), full_rows, after)
    features = {name: measure(name, drop) for name in WEIGHTS}
    return Choice(block, features, sum(WEIGHTS[name] * features[name] for name in WEIGHTS))


def different_turns(grid: Grid) -> list[Grid]:
    """Return the different turns of a block: one for O, two for I, four for T."""
    turns: list[Grid] = []
    for _ in range(4):
        if shape_of(grid) not in map(shape_of, turns):
            turns.append(grid)
        grid = turned_grid(grid, BACK)
    return turns


def shape_of(grid: Grid) -> tuple[Cell, ...]:
    """Return a block's cells, moved up and left until they touch row 0 and column 0."""
    places = filled_cells(grid)
    top, left = min(i for i, j in places), min(j for i, j in places)
    return tuple((i - top, j - left) for i, j in places)
