"""Write the starter files for the game and for a player, with comments in the chosen language."""

from __future__ import annotations

import ast
import re
from typing import Iterator

from common.line_breaks import console_width, wrap_text
from common.source import lines_of
from common.texts import has, load, text
from course.assignment.functions import FUNCTIONS, HELPERS, PLAYER_FUNCTION, signature
from course.assignment.settings import DEFAULT, Assignment, assignment_text, numbers

WIDTH = 64  # so that a comment can be read in the Lab's editor without scrolling
LINE = "# " + "=" * (WIDTH - 2)
IMPORTS = ["import tkinter as tk", "from dataclasses import dataclass", "from random import Random"]
GIVEN = {  # file -> the names to copy from it; None: all
    "engine/blocks.py": ["EMPTY", "SHAPES", "BlockType", "shape_grid", "cells"],
    "engine/board.py": [
        "empty_grid", "copy_grid", "copy_block", "is_free", "is_blocked", "drop_distance"
    ],
    "course/assignment/templates/game.py": None,
    "course/assignment/templates/window.py": None,
}  # fmt: skip
GIVEN_TO_PLAYER = {
    "engine/blocks.py": ["EMPTY", "BlockType", "cells"],
    "engine/board.py": [name for name in GIVEN["engine/board.py"] or [] if name != "copy_block"],
    "engine/computer/drops.py": None,
}
GIVEN_NAMES = {name for names in GIVEN.values() for name in names or []}
GIVEN_NAMES |= {"Drop", "turned_block", "try_drop", "all_drops"}  # in a computer player's starter
MODEL = "course/assignment/templates/model_answers.py"


def starter_text(assignment: Assignment = DEFAULT) -> str:
    lines = comment(header_text(assignment))
    for name in assignment.withhold:
        lines += ["", "", assignment.def_line(name), *comment(text(f"given.{name}"), "    ")]
        lines += ["", placeholder(assignment.hints)]
    for name in assignment.marks:
        lines += ["", "", *function_to_write(name, assignment)]
    lines += ["", "", LINE, *comment(text("starter.given")), LINE, ""]
    lines += comment(text("starter.carried"))
    carried = assignment._replace(decimals=DEFAULT.decimals, bands=())  # any release reads that
    lines += [f"# {line}".rstrip() for line in assignment_text(carried).splitlines()]
    lines += ["", *IMPORTS]
    return tidy_blank_lines("\n".join(lines) + given_part(assignment))


def tidy_blank_lines(source: str) -> str:
    """Remove extra blank lines, and end the text with a newline."""
    without_gaps = re.sub(r"(?m)^(class .*\n)\n", r"\1", source)
    return re.sub("\n{4,}", "\n\n\n", without_gaps) + "\n"


def header_text(assignment: Assignment) -> str:
    """Return the text of the comment at the top of the starter."""
    title = ["", text("starter.title", title=assignment.title)] if assignment.title else []
    helpers = [
        f"  {signature(name):29}{text(f'starter.helper.{name}')}"
        for name in HELPERS
        if name not in assignment.withhold
    ]
    parts = [text("starter.top"), *title, "", text("starter.data", **numbers(assignment.rules))]
    parts += ["", text("starter.helpers"), *helpers] if helpers else []
    return "\n".join(parts)


def given_part(assignment: Assignment) -> str:
    """Return the code that students do not have to write: helpers, Game and the window."""
    functions = [name for name in FUNCTIONS if name not in assignment.marks]
    functions += ["remove_full_rows"] if "BlockDown" in functions else []
    *data, window = GIVEN.items()
    lines = [""]
    for file, names in [*data, (MODEL, functions), window]:
        wanted = names and [name for name in names if name not in assignment.withhold]
        lines += ["", *given_lines(file, wanted)]
    return with_numbers("\n".join(lines), assignment)


def with_numbers(source: str, assignment: Assignment) -> str:
    """Replace the names from templates/numbers.py with an assignment's values."""
    values = {
        "HEIGHT": assignment.height,
        "WIDTH": assignment.width,
        "LETTERS": f'"{assignment.blocks}"',
        "START_Y": numbers(assignment.rules)["start_y"],
        "ROW_POINTS": assignment.row_points,
        "CLEAR_POINTS": assignment.clear_points,
        "CELL_PIXELS": min(28, 600 // (assignment.height + 1)),
    }
    for name, value in values.items():
        source = re.sub(rf"\b{name}\b", str(value), source)
    return source.replace("+ -", "- ").replace("count + 0", "count")


def function_to_write(name: str, assignment: Assignment) -> list[str]:
    """Return the lines of a function's stub. A teacher's own function has only its task."""
    lines = [assignment.def_line(name), *comment(assignment.purpose(name), "    ")]
    if name in assignment.own_tasks:
        return [*lines, "", placeholder("none")]
    lines += comment(requirements(name, assignment), "    ")
    for number, step in steps_of(name, assignment.hints).items():
        words = f"{number}{'' if '.' in number else '.'} {step}"
        if assignment.hints == "all" and has(f"starter.{name}.{number}"):
            words += "\n" + text(f"starter.{name}.{number}", **numbers(assignment.rules))
        lines += ["", *comment(words, "    ")]
    return [*lines, "", placeholder(assignment.hints)]


def requirements(name: str, assignment: Assignment) -> str:
    """Return what a student must know about a function. With fewer hints, it may be reworded."""
    plain = f"starter.plain.{name}"
    key = plain if assignment.hints != "all" and has(plain) else f"starter.{name}"
    return text(key, **numbers(assignment.rules))


def steps_of(name: str, hints: str) -> dict[str, str]:
    """Return a function's steps by their numbers. With fewer hints, they may be reworded."""
    steps = {}
    for key in load("en"):
        number = key.partition(f"step.{name}.")[2]
        if number and "-" not in number and hints != "none":
            plain = f"starter.plain.{name}.{number}"
            steps[number] = text(plain if hints != "all" and has(plain) else key)
    return steps


def placeholder(hints: str) -> str:
    return f"    pass  # {text('starter.plain.pass' if hints == 'none' else 'starter.pass')}"


def comment(words: str, indent: str = "") -> list[str]:
    """Return text as comment lines. A long line is wrapped, and keeps its indentation."""
    lines = []
    for paragraph in words.split("\n"):
        start = f"{indent}# " + paragraph[: len(paragraph) - len(paragraph.lstrip())]
        room = WIDTH - console_width(start)
        lines += [start + line for line in wrap_text(paragraph.lstrip(), room, console_width)]
    return [line.rstrip() for line in lines]


def given_lines(
    file: str, names: list[str] | None, has_step_numbers: bool = False
) -> Iterator[str]:
    """Yield the lines of some definitions in a file, each below its translated comment."""
    comments = r"  # (?![\d.]+$).*" if has_step_numbers else "  # .*"
    source = "\n".join(re.sub(comments, "", line) for line in lines_of(file))
    for node in ast.parse(source).body:
        name = name_of(node)
        if name and (names is None or name in names):
            yield from [""] if isinstance(node, ast.Assign) else ["", ""]
            if name.endswith("_WORDS"):
                yield f'{name} = "{text(f"given.{name}")}"'
            elif name == "main_guard":  # no comment: it would stay when the guide replaces this
                yield from plain_source(source, node)
            else:
                yield from comment(text(f"does.{name}" if name in FUNCTIONS else f"given.{name}"))
                yield from plain_source(source, node)


def name_of(node: ast.stmt) -> str:
    """Return the name that a statement defines, "main_guard" for an `if`, or else ""."""
    if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
        return node.targets[0].id
    return "main_guard" if isinstance(node, ast.If) else getattr(node, "name", "")


def plain_source(source: str, node: ast.stmt) -> list[str]:
    """Return a definition's lines without type annotations and docstrings."""
    first = min([each.lineno for each in getattr(node, "decorator_list", [])] + [node.lineno])
    lines = dict(enumerate(source.split("\n")[first - 1 : node.end_lineno], start=first))
    for each in ast.walk(node):
        if isinstance(each, (ast.FunctionDef, ast.ClassDef)) and ast.get_docstring(each):
            for number in range(each.body[0].lineno, (each.body[0].end_lineno or 0) + 1):
                del lines[number]
        if isinstance(each, ast.FunctionDef):
            lines[each.lineno] = re.sub(r": [^,=)]+| -> [^:]+", "", lines[each.lineno])
            lines[each.lineno] = lines[each.lineno].replace("= ", "=")
    return [line.replace(": Grid", ": list") for line in lines.values()]


# Write the starter file for a computer player, and recognise a player's file.


def player_starter() -> str:
    """Return the text of a computer player's starter file."""
    lines = comment(text("player.top"))
    lines += given_lines("course/assignment/templates/first_player.py", None)
    lines += ["", "", LINE, *comment(text("player.given")), LINE, ""]
    lines.append("from dataclasses import dataclass")
    for file, names in GIVEN_TO_PLAYER.items():
        lines += ["", *given_lines(file, names)]
    return tidy_blank_lines("\n".join(lines))


def is_player(source: str) -> bool:
    """Return whether this file is a computer player, and not the seven functions."""
    signs = rf"(?m)^def (?:{PLAYER_FUNCTION}|all_drops)\b|import .*\ball_drops\b"
    return bool(re.search(signs, source))
