"""Is a value really a grid, a block or a game? A student's code can leave anything behind."""

from __future__ import annotations

from typing import Any

from engine.rules import Rules


def is_grid(value: Any) -> bool:
    """Is it a list of equally long lists of single characters?

    >>> is_grid([["#", " "]]), is_grid(["# "]), is_grid([[0, 1]]), is_grid([])
    (True, False, False, False)
    """
    if not isinstance(value, list) or not value:
        return False
    for row in value:
        if not isinstance(row, list) or not row or len(row) != len(value[0]):
            return False
        if set(map(type, row)) != {str} or set(map(len, row)) != {1}:
            return False
    return True


def is_board(value: Any, rules: Rules) -> bool:
    return is_grid(value) and (len(value), len(value[0])) == (rules.height, rules.width)


def is_block(value: Any) -> bool:
    place = [getattr(value, "x", None), getattr(value, "y", None)]
    return is_grid(getattr(value, "block", None)) and all(type(n) is int for n in place)


def is_game(value: Any, rules: Rules) -> bool:
    blocks = [getattr(value, "now_block", None), getattr(value, "next_block", None)]
    return is_board(getattr(value, "board", None), rules) and all(map(is_block, blocks))
