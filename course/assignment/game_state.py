"""Turn a game into the plain data that the checker compares."""

from __future__ import annotations

from typing import Any, Dict

from engine.blocks import EMPTY, Grid, cells

# "board", "block" and "next_block" are rows of # and . (any letter counts as #); the rest are
# numbers. A part that is not there is not compared.
State = Dict[str, Any]
NUMBERS = ("x", "y", "score", "lines", "is_over")


class PatternTable(Dict[int, str]):
    """A table for str.translate: a space becomes ".", and any other character "#"."""

    def __missing__(self, code: int) -> str:
        self[code] = "." if chr(code) == EMPTY else "#"
        return self[code]


PATTERN_TABLE = PatternTable()


def pattern(grid: Grid) -> list[str]:
    """Return a grid as strings, with "#" for a filled cell and "." for an empty one."""
    return ["".join(row).translate(PATTERN_TABLE) for row in grid]


def block_state(block: Any) -> State:
    return {"block": pattern(block.block), "x": block.x, "y": block.y, "cells": cells(block)}


def numbers_of(game: Any) -> State:
    """Return a game's score, lines and is_over. A value that is not a number becomes text."""
    numbers = {name: getattr(game, name, None) for name in ("score", "lines", "is_over")}
    return {name: plain_number(value) for name, value in numbers.items()}


def plain_number(value: object) -> object:
    if isinstance(value, int) and value.bit_length() > 1000:  # Python refuses to print a huge one
        return float("inf")
    return value if isinstance(value, (int, float)) else repr(value)


def state_of(game: Any) -> State:
    blocks = {**block_state(game.now_block), "next_block": pattern(game.next_block.block)}
    return {"board": pattern(game.board), **blocks, **numbers_of(game)}


def differences(expected: State, actual: State) -> set[str]:
    """Return the names of the parts in which two states differ."""
    return {part for part in expected.keys() - {"cells"} if expected[part] != actual.get(part)}
