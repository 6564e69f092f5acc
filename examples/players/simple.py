"""A player that keeps the board low, flat and without holes. It takes each row as it comes.

Watch it:  python tetris.py demo --player examples/players/simple.py
"""

from __future__ import annotations

from engine import Game
from engine.computer.drops import Drop, all_drops


def rate(drop: Drop) -> float:
    """A hole is an empty cell with a filled one somewhere above it."""
    columns = ["".join(column).lstrip() for column in zip(*drop.board)]  # each from its top down
    holes = "".join(columns).count(" ")
    bumpiness = 0
    for y in range(len(columns) - 1):
        bumpiness += abs(len(columns[y]) - len(columns[y + 1]))
    return -drop.height - 6 * holes - bumpiness


def ChooseKeys(game: Game) -> str:
    drops = all_drops(game.board, game.now_block)
    return max(drops, key=rate).keys if drops else ""
