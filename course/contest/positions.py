"""Convert between a game and the position sent to a player, which has no seed or later blocks."""

from __future__ import annotations

from random import Random
from typing import Any, Dict

from engine.blocks import BlockType
from engine.board import copy_grid
from engine.game import Game

Position = Dict[str, Any]


def position_of(game: Game, number: int) -> Position:
    """Return what a player may know of a game. `number` counts the game's blocks, from 1."""
    blocks = [[list(map("".join, b.block)), b.x, b.y] for b in (game.now_block, game.next_block)]
    numbers = {"score": game.score, "lines": game.lines, "number": number}
    return {"board": list(map("".join, game.board)), "blocks": blocks, **numbers}


def game_from(position: Position) -> Game:
    """Build a game from a position. Its random numbers are unrelated to the real game's."""
    now, next_block = (BlockType(copy_grid(rows), x, y) for rows, x, y in position["blocks"])
    board, rng = copy_grid(position["board"]), Random(position["number"])
    return Game(board, now, next_block, position["score"], position["lines"], random=rng)
