"""Everything that one game remembers."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from engine.blocks import SHAPES, BlockType, Grid, Shapes
from engine.board import copy_block, copy_grid, drop_distance, empty_grid
from engine.rules import CLASSIC, Rules


def no_block() -> BlockType:
    """A block without cells, to stand in until the first ones are dealt."""
    return BlockType(empty_grid(4, 4), x=-3, y=3)


@dataclass
class Game:
    """The board, the blocks and the score. Game() is an empty board with no block dealt yet."""

    board: Grid = field(default_factory=lambda: empty_grid(CLASSIC.height, CLASSIC.width))
    now_block: BlockType = field(default_factory=no_block)
    next_block: BlockType = field(default_factory=no_block)
    score: int = 0
    lines: int = 0  # rows removed so far
    is_over: bool = False
    random: Random = field(default_factory=Random, compare=False, repr=False)
    queue: list[str] = field(default_factory=list)  # letters to deal before chance takes over
    rules: Rules = CLASSIC
    start_level: int = 1

    @property
    def level(self) -> int:
        return max(self.start_level, self.rules.level(self.score))

    def shapes(self) -> Shapes:
        """What does each letter's block look like?"""
        return self.rules.shapes or SHAPES

    # The window asks the questions below. Other rule sets answer them differently.

    def wait_ms(self) -> float:
        """How long until the next BlockDown?"""
        return self.rules.speed(self.level)

    def wait_number(self) -> int:
        """How often has that wait been started again? Under the classic rules, never."""
        return 0

    def has_lock_delay(self) -> bool:
        """Does a block that has landed wait for a moment? If not, the Down key can fix it."""
        return False

    def rows_above(self) -> Grid:
        """The rows of fixed cells that lie above the board."""
        return []

    def previews(self) -> list[Grid]:
        """The blocks that the player is shown in advance."""
        return [self.next_block.block]

    def room_below(self) -> int:
        """How many rows can the falling block fall?"""
        return drop_distance(self.board, self.now_block)

    def held_block(self) -> tuple[Grid, bool]:
        """The block on hold, if there is one, and whether it may be swapped now."""
        return [], False

    def incoming_rows(self) -> int:
        """How many rows from an opponent are waiting to rise?"""
        return 0

    def special_clears(self) -> list[tuple[str, int]]:
        """What the latest landing achieved that is worth announcing: names, with the combo."""
        return []


AnyGame = TypeVar("AnyGame", bound=Game)


def quick_copy(game: AnyGame) -> AnyGame:
    """Return a quick copy to look at later. It shares game.random, so do not play it."""
    game_copy = copy(game)
    game_copy.board = copy_grid(game.board)
    game_copy.now_block = copy_block(game.now_block)
    game_copy.next_block = copy_block(game.next_block)
    game_copy.queue = list(game.queue)
    return game_copy


def copy_game(game: AnyGame) -> AnyGame:
    """Return a copy that can be played on, and that deals the same blocks."""
    game_copy = quick_copy(game)
    game_copy.random = copy(game.random)
    return game_copy
