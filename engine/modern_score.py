"""What a lock is worth under the modern rules: in points, and in rows for an opponent."""

from __future__ import annotations

from typing import NamedTuple

from engine.blocks import BlockType, Grid, letter_of
from engine.board import is_free

PLAIN, MINI_SPIN, SPIN = "plain", "mini_spin", "spin"

POINTS = {  # for 0, 1, 2, ... rows
    PLAIN: (0, 100, 300, 500, 800),
    MINI_SPIN: (100, 200, 400),
    SPIN: (400, 800, 1200, 1600),
}
EMPTY_BOARD_POINTS = (0, 800, 1200, 1800, 2000)
EMPTY_BOARD_BACK_TO_BACK = 3200
ATTACKS = (0, 0, 1, 2, 4)

# The corners of the T's 3x3 grid, clockwise. In state s it points between corners s and s + 1.
CORNERS = [(0, 0), (0, 2), (2, 2), (2, 0)]


class Clear(NamedTuple):
    """What one lock achieved."""

    rows: int = 0
    kind: str = PLAIN
    back_to_back: bool = False
    combo: int = 0  # 1 for the first clear of a run
    empty_board: bool = False


def spin_kind(grid: Grid, block: BlockType, state: int, kick: int | None) -> str:
    """Is this block, about to be fixed in the grid, a T-spin?"""
    if letter_of(block) != "T" or kick is None:
        return PLAIN
    filled = [not is_free(grid, block.x + i, block.y + j) for i, j in CORNERS]
    if sum(filled) < 3:
        return PLAIN
    points_at_filled = filled[state] and filled[(state + 1) % 4]
    return SPIN if points_at_filled or kick == 4 else MINI_SPIN


def for_rows(table: tuple[int, ...], rows: int) -> int:
    """Look up a number of rows. Larger blocks can remove more rows than the table lists."""
    return table[min(rows, len(table) - 1)]


def is_difficult(rows: int, kind: str) -> bool:
    return rows >= 4 or (rows > 0 and kind != PLAIN)


def points(clear: Clear, level: int) -> int:
    """Return the score for a lock.

    >>> points(Clear(rows=2, kind=SPIN, back_to_back=True, combo=2), level=3)
    5550
    """
    total = for_rows(POINTS[clear.kind], clear.rows)
    if clear.back_to_back:
        total += total // 2
    if clear.combo > 1:
        total += 50 * (clear.combo - 1)
    if clear.empty_board and clear.back_to_back and clear.rows == 4:
        total += EMPTY_BOARD_BACK_TO_BACK
    elif clear.empty_board:
        total += for_rows(EMPTY_BOARD_POINTS, clear.rows)
    return total * level


def attack(clear: Clear) -> int:
    """Return the number of rows that a lock sends in a duel.

    >>> attack(Clear(rows=4)), attack(Clear(rows=2, kind=SPIN, back_to_back=True))
    (4, 5)
    """
    if clear.empty_board:
        return 10
    rows = 2 * clear.rows if clear.kind == SPIN else for_rows(ATTACKS, clear.rows)
    return rows + 1 if clear.back_to_back else rows
