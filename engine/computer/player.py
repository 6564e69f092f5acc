"""The computer player: it chooses a place for each block, and presses keys as a person would."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

from engine.blocks import BlockType, Grid, cells
from engine.board import copy_block, copy_grid
from engine.computer.choice import Choice, ranked, shape_of
from engine.game import Game


class Strength(NamedTuple):
    """How quickly and how carefully the computer plays."""

    key_ms: int  # the time between two keys
    drop_ms: int  # the pause before it drops the block
    mistake_rate: float = 0  # how often it takes any of its ten best choices instead of the best


STRENGTHS = {
    "easy": Strength(key_ms=500, drop_ms=3000, mistake_rate=0.5),
    "medium": Strength(key_ms=280, drop_ms=1100, mistake_rate=0.08),
    "hard": Strength(key_ms=110, drop_ms=250),
}


def leftmost_column(block: BlockType) -> int:
    return min(y for x, y in cells(block))


class ComputerPlayer:
    """The computer at one game: its strength, and where it wants the falling block to go."""

    def __init__(self, strength: Strength, seed: int | None = None) -> None:
        self.strength = strength
        self.rng = Random(seed)
        self.target: Choice | None = None
        self.planned_for: Grid = []  # the board that the target was chosen on
        self.last_block: BlockType | None = None  # the block as it was before the latest key

    def plan(self, game: Game) -> None:
        """Choose a target, unless the one that it has is for this very board."""
        if game.board == self.planned_for:
            return
        self.planned_for, self.last_block = copy_grid(game.board), None
        choices = ranked(game.board, game.now_block.block)[:10]
        if choices and self.rng.random() < self.strength.mistake_rate:
            self.rng.shuffle(choices)
        self.target = choices[0] if choices else None

    def wanted_key(self, game: Game) -> str:
        """Turn, then move, then drop. If the latest key was refused, drop where it is."""
        self.plan(game)
        now, last = game.now_block, self.last_block
        if self.target is None or (last and (last.block, last.y) == (now.block, now.y)):
            return " "
        if shape_of(now.block) != shape_of(self.target.block.block):
            return "w"
        left, goal = leftmost_column(now), leftmost_column(self.target.block)
        if left == goal:
            return " "
        return "a" if left > goal else "d"

    def pause_ms(self, game: Game) -> float:
        """How long to wait before the next key. It hurries when the block falls fast."""
        if self.wanted_key(game) == " ":
            return self.strength.drop_ms
        return min(self.strength.key_ms, max(1, game.rules.speed(game.level) / 2))

    def next_key(self, game: Game) -> str:
        """Return the key to press now.

        >>> from engine import GetPlayerInput, InitGame
        >>> game = InitGame(board=["#######..#", "#######..#"], blocks="O")
        >>> computer = ComputerPlayer(STRENGTHS["hard"])
        >>> while game.lines == 0:
        ...     key = computer.next_key(game)
        ...     print(repr(key))
        ...     GetPlayerInput(game, key)
        'd'
        'd'
        'd'
        ' '
        """
        key = self.wanted_key(game)
        self.last_block = copy_block(game.now_block)
        if key == " ":
            self.planned_for = []
        return key
