"""The rules of the game: no window, no clock, no disk. Start reading at classic.py.

    classic.py                               the assignment: seven functions
    blocks.py  board.py  game.py  rules.py   their data and helpers

The rest can wait: modern.py and its helpers are a second rule set, position.py reads typed
boards, and each folder says what it is for.
"""

from engine.blocks import BlockType
from engine.classic import (
    BlockDown,
    BlockMove,
    BlockRotate,
    GenerateBlock,
    GetPlayerInput,
    InitGame,
    Update,
)
from engine.game import Game

__all__ = [
    "BlockDown",
    "BlockMove",
    "BlockRotate",
    "BlockType",
    "Game",
    "GenerateBlock",
    "GetPlayerInput",
    "InitGame",
    "Update",
]
