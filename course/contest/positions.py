"""All that a player is told of a game. The seed and the later blocks are not in it."""

from __future__ import annotations

from random import Random
from typing import Any, Dict

from engine.blocks import BlockType
from engine.board import copy_grid
from engine.game import Game

Position = Dict[str, Any]


def position_of(game: Game, number: int) -> Position:
    """`number` counts the blocks of a game, from 1."""
    blocks = [[list(map("".join, b.block)), b.x, b.y] for b in (game.now_block, game.next_block)]
    numbers = {"score": game.score, "lines": game.lines, "number": number}
    return {"board": list(map("".join, game.board)), "blocks": blocks, **numbers}


def game_from(position: Position) -> Game:
    """Return a game with random numbers of its own, which have nothing to do with the real ones."""
    now, waiting = (BlockType(copy_grid(rows), x, y) for rows, x, y in position["blocks"])
    board, chance = copy_grid(position["board"]), Random(position["number"])
    return Game(board, now, waiting, position["score"], position["lines"], random=chance)
