"""Write the starter: a whole program, with its comments in the chosen language."""

from __future__ import annotations

import ast
import re
import unicodedata
from pathlib import Path
from typing import Iterator

from common.line_breaks import pieces
from common.source import lines_of
from common.texts import has, load, text
from engine.matches.modes import SEVEN
from lab.source_files import write_new

WIDTH = 64  # so that a comment can be read in the Lab's editor without scrolling
LINE = "# " + "=" * (WIDTH - 2)
IMPORTS = ["import tkinter as tk", "from dataclasses import dataclass", "from random import Random"]
GIVEN = {  # file -> the names to copy from it; None: all
    "engine/blocks.py": ["EMPTY", "SHAPES", "BlockType", "shape_grid", "cells"],
    "engine/board.py": [
        "empty_grid", "copy_grid", "copy_block", "is_free", "is_blocked", "drop_distance"
    ],
    "lab/starter/game.py": None,
    "lab/starter/window.py": None,
}  # fmt: skip
PARAMETERS = {"InitGame": "seed=None", "BlockMove": "game, dy", "GetPlayerInput": "game, key"}


def def_line(name: str) -> str:
    return f"def {name}({PARAMETERS.get(name, 'game')}):"


def write_starter(path: Path) -> None:
    write_new(path, starter_text())


def starter_text() -> str:
    lines = comment(text("starter.top"))
    for name in SEVEN:
        lines += ["", "", *function_to_write(name)]
    lines += ["", "", LINE, *comment(text("starter.given")), LINE, "", *IMPORTS]
    for file, names in GIVEN.items():
        lines += ["", *given_lines(file, names)]
    without_gaps = re.sub(r"(?m)^(class .*\n)\n", r"\1", "\n".join(lines))
    return re.sub("\n{4,}", "\n\n\n", without_gaps) + "\n"


def function_to_write(name: str) -> list[str]:
    lines = [def_line(name), *comment(text(f"does.{name}"), "    ")]
    lines += comment(text(f"starter.{name}"), "    ")
    prefix = f"step.{name}."
    for step in load("en"):
        if step.startswith(prefix) and "-" not in step:
            number = step[len(prefix) :]
            words = f"{number}{'' if '.' in number else '.'} {text(step)}"
            if has(f"starter.{name}.{number}"):
                words += "\n" + text(f"starter.{name}.{number}")
            lines += ["", *comment(words, "    ")]
    return [*lines, "", f"    pass  # {text('starter.pass')}"]


def comment(words: str, indent: str = "") -> list[str]:
    """Return some text as comment lines. A line that is too long goes on at its own depth."""
    lines = []
    for paragraph in words.split("\n"):
        start = f"{indent}# " + paragraph[: len(paragraph) - len(paragraph.lstrip())]
        lines.append(start)
        for piece in pieces(paragraph.lstrip()):
            if lines[-1] != start and columns(lines[-1] + piece.rstrip()) > WIDTH:
                lines.append(start)
            lines[-1] += piece
    return [line.rstrip() for line in lines]


def columns(words: str) -> int:
    """Return how wide some text is in a console, where a Chinese character takes two places."""
    return len(words) + sum(unicodedata.east_asian_width(char) in "WF" for char in words)


def given_lines(file: str, names: list[str] | None) -> Iterator[str]:
    """Yield some definitions of a source file, each under a comment from the language file."""
    source = "\n".join(lines_of(file))
    for node in ast.parse(source).body:
        name = name_of(node)
        if name and (names is None or name in names):
            yield from [""] if isinstance(node, ast.Assign) else ["", ""]
            if name.endswith("_WORDS"):
                yield f'{name} = "{text(f"given.{name}")}"'
            else:
                yield from comment(text(f"given.{name}"))
                yield from plain_source(source, node)


def name_of(node: ast.stmt) -> str:
    if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
        return node.targets[0].id
    return "main_guard" if isinstance(node, ast.If) else getattr(node, "name", "")


def plain_source(source: str, node: ast.stmt) -> list[str]:
    """Return a definition's lines without type annotations, docstrings and English comments."""
    first = min([each.lineno for each in getattr(node, "decorator_list", [])] + [node.lineno])
    lines = dict(enumerate(source.split("\n")[first - 1 : node.end_lineno], start=first))
    for each in ast.walk(node):
        if isinstance(each, (ast.FunctionDef, ast.ClassDef)) and ast.get_docstring(each):
            for number in range(each.body[0].lineno, (each.body[0].end_lineno or 0) + 1):
                del lines[number]
        if isinstance(each, ast.FunctionDef):
            lines[each.lineno] = re.sub(r": [^,=)]+| -> [^:]+", "", lines[each.lineno])
            lines[each.lineno] = lines[each.lineno].replace("= ", "=")
    return [re.sub(r"  # .*", "", line).replace(": Grid", ": list") for line in lines.values()]
