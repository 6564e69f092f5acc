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
    if not all(isinstance(row, list) and row and len(row) == len(value[0]) for row in value):
        return False
    try:
        different_cells = set().union(*value)
    except TypeError:  # a cell is a list
        return False
    return all(type(cell) is str and len(cell) == 1 for cell in different_cells)


def is_board(value: Any, rules: Rules) -> bool:
    return is_grid(value) and (len(value), len(value[0])) == (rules.height, rules.width)


def is_block(value: Any) -> bool:
    place = [getattr(value, "x", None), getattr(value, "y", None)]
    return is_grid(getattr(value, "block", None)) and all(type(n) is int for n in place)


def is_game(value: Any, rules: Rules) -> bool:
    blocks = [getattr(value, "now_block", None), getattr(value, "next_block", None)]
    return is_board(getattr(value, "board", None), rules) and all(map(is_block, blocks))


def is_drop(value: Any) -> bool:
    """A computer player's starter has a Drop class of its own, so only the name tells."""
    return type(value).__name__ == "Drop" and is_grid(getattr(value, "board", None))
