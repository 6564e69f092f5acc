"""Define the computer player that a student starts from. starter.py copies it."""

from __future__ import annotations

from engine import Game
from engine.computer.drops import Drop, all_drops


def rate(drop: Drop) -> float:
    return -drop.height


def ChooseKeys(game: Game) -> str:
    best_keys = ""
    best_rating = float("-inf")
    for drop in all_drops(game.board, game.now_block):
        rating = rate(drop)
        if rating > best_rating:
            best_keys = drop.keys
            best_rating = rating
    return best_keys
