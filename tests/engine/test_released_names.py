"""The engine's names that the docs, the guide, the examples and the starters show."""

import importlib

import pytest

from engine.matches.modes import SEVEN

RELEASED = {
    "engine": [*SEVEN, "Game", "BlockType"],
    "engine.classic": [*SEVEN, "Game", "BlockType", "example", "show", "remove_full_rows"],
    "engine.modern": SEVEN,
    "engine.blocks": ["EMPTY", "SHAPES", "BlockType", "cells", "letter_of", "shape_grid"],
    "engine.board": ["copy_grid", "drop_distance", "empty_grid", "is_blocked", "put_block"],
    "engine.rules": ["Rules"],
    "engine.matches.duel": ["exchange_classic", "rise", "striped_row", "winner"],
    "engine.computer.choice": ["ranked"],
    "engine.computer.drops": ["all_drops"],
}


@pytest.mark.parametrize("module", RELEASED)
def test_every_name_is_there(module):
    assert set(RELEASED[module]) - set(dir(importlib.import_module(module))) == set()
