"""Offer ready functions to a teacher, and write the page that shows their functions' cases."""

from __future__ import annotations

import ast
import textwrap
from operator import attrgetter

from common.source import lines_of
from common.texts import text
from course.assignment.cases import NUMBERS, build, call_text
from course.assignment.own_functions import OwnCase, defined_names
from course.assignment.settings import Assignment
from course.assignment.starter import comment, name_of, plain_source
from course.support.web_pages import Html, board, page, table, tag
from engine.blocks import Cell, cells
from engine.rules import Rules

READY_FILE = "course/assignment/templates/ready_functions.py"
READY = {  # each with its line of CASES
    "CountHoles": "",
    "ColumnHeight": 'CASES["ColumnHeight"] = [(0,), (2,), (5,)]',
    "BlockRotate": "",
    "BlockDown": "",
    "MyFunction": "",
}


def with_ready(source: str, name: str) -> str:
    """Return a teacher's file with a ready function at its end, unless it has that already."""
    if name in defined_names(source):
        return source
    if not source.strip():
        source = "\n".join([*comment(text("own.top")), ""])
    for line in ("import engine", "CASES = {}"):
        source += "" if line.rstrip("}") in source else f"\n{line}"
    code = "\n".join(lines_of(READY_FILE))
    node = next(node for node in ast.parse(code).body if name_of(node) == name)
    first, *body = plain_source(code, node)
    task = text(f"own.task.{name}")
    docstring = textwrap.indent(f'"""{task}"""', "    ")
    parts = [source.rstrip("\n"), "\n".join([first, docstring, *body]), READY[name]]
    return "\n\n\n".join(filter(None, parts)) + "\n"


def cases_page(assignment: Assignment) -> str:
    """Return a page for the teacher alone, with every case of their functions and its result."""
    parts = [tag("h1", text("own.cases")), tag("p", text("own.private"), style="hint")]
    for name, task in assignment.own_tasks.items():
        function = assignment.own[name]
        parts += [tag("h2", assignment.signature(name)), tag("p", task, style="typed")]
        for kind, cases in [("practice", function.practice), ("hidden", function.hidden)]:
            parts.append(tag("h3", text(f"own.{kind}", count=len(cases))))
            parts.append(cases_table(name, cases, assignment.rules))
    return page(text("own.cases"), *parts)


def cases_table(name: str, cases: list[OwnCase], rules: Rules) -> Html:
    """Return a table of cases, without the columns that are empty."""
    lines = [text("own.columns").split("|"), *[case_row(name, each, rules) for each in cases]]
    heading, *rows = zip(*[column for column in zip(*lines) if any(column[1:])])
    return tag("div", table(heading, rows), style="cases")


def case_row(name: str, own: OwnCase, rules: Rules) -> list[object]:
    game, after = build(own.case, rules), own.after
    before = (list(map("".join, game.board)), cells(game.now_block))
    letters = [] if own.case.name == "values" else [letters_of(*before)]
    if after.get("board") or after.get("cells"):
        falling = after.get("cells") or (before[1] if "cells" in after else [])
        letters.append(letters_of(after.get("board") or before[0], [(x, y) for x, y in falling]))
    top = min([rules.height - 1, *(x for each in letters for x, _ in each)])
    rows = range(max(top, -4), rules.height)
    pictures = [*(board("", each, rows, rules.width) for each in letters), "", ""][:2]
    numbers = [
        after[part] if part == "result" else f"{part}: {attrgetter(part)(game)} → {after[part]}"
        for part in NUMBERS[2:]
        if after.get(part) is not None
    ]
    group, result = text(f"group.{own.group}"), numbers + after.get("marks", [])[:8]
    return [call_text(name, own.case), group, *pictures, ", ".join(result)]


def letters_of(rows: list[str], falling: list[Cell]) -> dict[Cell, str]:
    """Return the letter that colours each cell: grey for the pile, and blue for the block."""
    fixed = [(x, y) for x, row in enumerate(rows) for y in range(len(row)) if row[y] not in " ."]
    return {**dict.fromkeys(fixed, "#"), **dict.fromkeys(falling, "I")}
