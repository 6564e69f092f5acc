"""Find out what a call did by comparing the game before and after it.

No rule set reports anything, so a student's functions get the same flashes and sounds as ours.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from engine.blocks import EMPTY, BlockType
from engine.board import copy_grid, put_block
from engine.game import Game


@dataclass
class Events:
    """What one input did to a game. All false or empty means that the move was refused."""

    moved: bool = False
    turned: bool = False
    locked: bool = False
    cleared: tuple[int, ...] = ()  # the rows that went, numbered as they were before
    levelled: bool = False
    ended: bool = False
    risen: int = 0  # rows that an opponent pushed in; the duel fills this in
    sent: int = 0  # rows for the opponent; the duel fills this in too
    before: Game | None = field(default=None, compare=False, repr=False)  # as the game was


def find_events(before: Game, after: Game) -> Events:
    """Compare a game with an earlier copy of it.

    >>> from engine.classic import GetPlayerInput, example
    >>> from engine.game import quick_copy
    >>> game = example("T", board=["##.###"])
    >>> before = quick_copy(game)
    >>> GetPlayerInput(game, " ")
    >>> find_events(before, game).cleared
    (3,)
    """
    old, new = before.now_block, after.now_block
    ended = after.is_over and not before.is_over
    cleared = after.lines != before.lines
    locked = cleared or (after.board != before.board and free_cells(after) < free_cells(before))
    return Events(
        moved=not locked and (old.x, old.y) != (new.x, new.y),
        turned=not locked and old.block != new.block,
        locked=locked,
        cleared=rows_filled_by_drop(before) if cleared else (),
        levelled=after.level > before.level,
        ended=ended,
        before=before,
    )


def free_cells(game: Game) -> int:
    return sum(row.count(EMPTY) for row in game.board)


def ghost_of(game: Game) -> BlockType:
    """Return the falling block at the place where a drop would put it."""
    now = game.now_block
    return BlockType(now.block, now.x + game.room_below(), now.y)


def is_near_top(game: Game) -> bool:
    """Does the pile reach into the top quarter of the board?"""
    return any(row.count(EMPTY) < len(row) for row in game.board[: len(game.board) // 4])


def rows_filled_by_drop(game: Game) -> tuple[int, ...]:
    grid = copy_grid(game.board)
    put_block(grid, ghost_of(game))
    return tuple(x for x, row in enumerate(grid) if EMPTY not in row)
