"""Write the starter file for a computer player, and recognise a player's file."""

from __future__ import annotations

import re

from common.texts import text
from course.assignment.functions import PLAYER_FUNCTION
from course.assignment.starter import GIVEN, LINE, comment, given_lines, tidy_blank_lines

GIVEN_TO_PLAYER = {
    "engine/blocks.py": ["EMPTY", "BlockType", "cells"],
    "engine/board.py": [name for name in GIVEN["engine/board.py"] or [] if name != "copy_block"],
    "engine/computer/drops.py": None,
}


def player_starter() -> str:
    """Return the text of a computer player's starter file."""
    lines = [
        *comment(text("player.top")),
        *given_lines("course/assignment/templates/first_player.py", None),
    ]
    lines += ["", "", LINE, *comment(text("player.given")), LINE, ""]
    lines.append("from dataclasses import dataclass")
    for file, names in GIVEN_TO_PLAYER.items():
        lines += ["", *given_lines(file, names)]
    return tidy_blank_lines("\n".join(lines))


def is_player(source: str) -> bool:
    """Return whether this file is a computer player, and not the seven functions."""
    return bool(
        re.search(rf"(?m)^def (?:{PLAYER_FUNCTION}|all_drops)\b|import .*\ball_drops\b", source)
    )
