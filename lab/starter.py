"""Write the file that a student starts from, in the chosen language."""

from __future__ import annotations

import os
from pathlib import Path

from common.files import file_errors
from common.texts import load, text
from engine.matches.modes import SEVEN
from engine.problem import Problem

IMPORTS = """\
from random import Random

from engine import BlockType, Game
from engine.blocks import cells, shape_grid
from engine.board import copy_grid, drop_distance, empty_grid, is_blocked"""
PARAMETERS = {"InitGame": "seed=None", "BlockMove": "game, dy", "GetPlayerInput": "game, key"}


def comment(words: str, indent: str = "") -> list[str]:
    return [f"{indent}# {line}".rstrip() for line in words.split("\n")]


def function_lines(name: str) -> list[str]:
    lines = [f"def {name}({PARAMETERS.get(name, 'game')}):", f'    """{text(f"does.{name}")}"""']
    lines += comment(text(f"starter.{name}"), "    ")
    prefix = f"step.{name}."
    for key in load("en"):
        if key.startswith(prefix) and "-" not in key:
            number = key[len(prefix) :]
            lines += [""] + comment(f"{number}{'' if '.' in number else '.'} {text(key)}", "    ")
    return [*lines, "", f"    pass  # {text('starter.pass')}"]


def starter_text() -> str:
    lines = [*comment(text("starter.top")), "", *IMPORTS.split("\n")]
    for name in SEVEN:
        lines += ["", "", *function_lines(name)]
    return "\n".join(lines) + "\n"


def write_starter(path: Path) -> None:
    """Old Notepad needs the byte-order mark and CRLF. Mode "x" never overwrites."""
    with file_errors(path):
        try:
            with open(os.path.realpath(path), "x", encoding="utf-8-sig", newline="\r\n") as file:
                file.write(starter_text())
        except FileExistsError:
            raise Problem("file_exists") from None
