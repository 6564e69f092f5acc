"""Write the starter of a computer player."""

from __future__ import annotations

import re

from common.texts import text
from course.assignment.functions import PLAYER_FUNCTION
from course.assignment.starter import GIVEN, LINE, comment, given_lines, tidy

PLAYERS_GIVEN = {
    "engine/blocks.py": ["EMPTY", "BlockType", "cells"],
    "engine/board.py": [name for name in GIVEN["engine/board.py"] or [] if name != "copy_block"],
    "engine/computer/drops.py": None,
}


def player_starter() -> str:
    lines = [
        *comment(text("player.top")),
        *given_lines("course/assignment/templates/first_player.py", None),
    ]
    lines += ["", "", LINE, *comment(text("player.given")), LINE, ""]
    lines.append("from dataclasses import dataclass")
    for file, names in PLAYERS_GIVEN.items():
        lines += ["", *given_lines(file, names)]
    return tidy("\n".join(lines))


def is_player(source: str) -> bool:
    """Is this file a computer player, and not the seven functions?"""
    return bool(
        re.search(rf"(?m)^def (?:{PLAYER_FUNCTION}|all_drops)\b|import .*\ball_drops\b", source)
    )
