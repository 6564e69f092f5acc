"""Every way to drop a block, for a student's own computer player. Its starter has a copy."""

from __future__ import annotations

from dataclasses import dataclass

from engine.blocks import EMPTY, BlockType, Grid, cells
from engine.board import copy_grid, drop_distance, empty_grid, is_blocked


@dataclass
class Drop:
    """One way to drop a block, and what comes of it."""

    keys: str  # to press first, such as "waa"
    block: BlockType  # where it lands
    height: int  # of its highest cell: 1 is the bottom row
    rows: int  # how many it removes
    board: Grid  # once those rows have gone


def turned_block(block: BlockType) -> BlockType:
    grid = [[block.block[j][3 - i] for j in range(4)] for i in range(4)]
    return BlockType(grid, block.x, block.y)


def try_drop(board: Grid, block: BlockType, keys: str) -> Drop | None:
    """Return what comes of dropping a block from where it is, or None if that ends the game."""
    landed = BlockType(block.block, block.x + drop_distance(board, block), block.y)
    covered = cells(landed)
    if covered[0][0] < 0:
        return None
    after = copy_grid(board)
    for x, y in covered:
        after[x][y] = "#"
    kept = [row for row in after if EMPTY in row]
    rows = len(board) - len(kept)
    after = empty_grid(rows, len(board[0])) + kept
    return Drop(keys, landed, len(board) - covered[0][0], rows, after)


def all_drops(board: Grid, block: BlockType) -> list[Drop]:
    """Return a Drop for each place that turning and then moving can reach, from left to right.

    >>> from engine.classic import example
    >>> game = example("O", board=["####.."])
    >>> [(drop.keys, drop.rows) for drop in all_drops(game.board, game.now_block)]
    [('aa', 0), ('a', 0), ('', 0), ('d', 0), ('dd', 1)]
    """
    drops = {}  # by the cells that they fill, so that each is there once
    for turns in range(4):
        if is_blocked(board, block):
            break
        for key, dy, count in [("a", -1, 0), ("d", +1, 1)]:
            moved = BlockType(block.block, block.x, block.y + dy * count)
            while not is_blocked(board, moved):
                drop = try_drop(board, moved, "w" * turns + key * count)
                if drop and tuple(cells(drop.block)) not in drops:
                    drops[tuple(cells(drop.block))] = drop
                moved, count = BlockType(moved.block, moved.x, moved.y + dy), count + 1
        block = turned_block(block)
    return sorted(drops.values(), key=lambda drop: drop.block.y)
