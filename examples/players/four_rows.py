"""A player that saves up for four rows: they score 10, and four single rows score only 4.

It fills nine columns, keeps the last one free for an I, and looks at the next block too.
Watch it:  python tetris.py demo --player examples/players/four_rows.py
"""

from __future__ import annotations

from engine import Game
from engine.blocks import Grid
from engine.computer.drops import Drop, all_drops

LOOKED_AT = 4  # of the best drops, how many are tried with the next block
SAFE_HEIGHT = 9


def rate_move(drop: Drop) -> float:
    """Land low, and remove four rows or none."""
    for_rows = [0, -40, -40, -40, 24]
    return for_rows[drop.rows] - 10 * drop.height


def rate_board(board: Grid) -> float:
    columns = ["".join(column).lstrip() for column in zip(*board)]  # each from its top down
    holes, rows_with_holes = 0, set()
    for column in columns:
        for depth in range(len(column)):
            if column[depth] == " ":
                holes += 1
                rows_with_holes.add(len(column) - depth)
    in_the_way = len(columns[-1].replace(" ", ""))

    heights = [len(column) for column in columns[:-1]]
    bumpiness = sum(abs(heights[y] - heights[y + 1]) for y in range(len(heights) - 1))
    danger = max(0, max(heights) - SAFE_HEIGHT) ** 2
    mess = 30 * holes + 55 * len(rows_with_holes) + 22 * pit_depth(heights) + 5 * in_the_way
    return -mess - 2.5 * (bumpiness + danger)


def pit_depth(heights: list[int]) -> int:
    """Few blocks fit a column that is two or more below both its neighbours."""
    walled = [99, *heights, 99]
    depth = 0
    for y in range(1, len(walled) - 1):
        depth += max(0, min(walled[y - 1], walled[y + 1]) - walled[y] - 1)
    return depth


def rate(drop: Drop) -> float:
    return rate_move(drop) + rate_board(drop.board)


def ChooseKeys(game: Game) -> str:
    def rate_with_next(drop: Drop) -> float:
        ratings = [rate(second) for second in all_drops(drop.board, game.next_block)]
        return rate_move(drop) + max(ratings, default=-1_000_000)

    drops = sorted(all_drops(game.board, game.now_block), key=rate, reverse=True)
    return max(drops[:LOOKED_AT], key=rate_with_next).keys if drops else ""
