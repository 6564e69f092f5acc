"""Show the form's page on which a teacher writes functions of their own, and sees their cases."""

from __future__ import annotations

import ast
import secrets
import textwrap
from functools import partial
from pathlib import Path
from typing import Callable

from common import texts
from common.source import lines_of
from common.texts import text
from course.assignment.cases import NUMBERS, build, call_text
from course.assignment.own_functions import OwnCase, defined_names
from course.assignment.settings import Assignment
from course.assignment.starter import comment, name_of, plain_source
from course.support.editor import Editor
from course.support.source_files import read_source
from course.support.web_pages import board, page, table, tag
from engine.blocks import Cell, cells
from engine.rules import Rules
from gui.widgets.box import REST, Box
from gui.widgets.buttons import Command
from gui.widgets.file_dialog import PROGRAMS, choose_file
from gui.window import Screen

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
    if not source.strip():  # the number makes the hidden cases differ from another teacher's
        source = "\n".join([*comment(text("own.top")), f"# {secrets.token_hex(8)}", ""])
    for line in ("import engine", "CASES = {}"):
        source += "" if line.rstrip("}") in source else f"\n{line}"
    code = "\n".join(lines_of(READY_FILE))
    node = next(node for node in ast.parse(code).body if name_of(node) == name)
    first, *body = plain_source(code, node)
    task = text(f"own.task.{name}")
    docstring = textwrap.indent(f'"""{task}"""', "    ")
    parts = [source.rstrip("\n"), "\n".join([first, docstring, *body]), READY[name]]
    return "\n\n\n".join(filter(None, parts)) + "\n"


class OwnPage:
    """The text of the teacher's file, and what its buttons do."""

    def __init__(self, form: Screen, on_change: Callable[[], None]) -> None:
        self.form, self.on_change = form, on_change
        self.editor = Editor(form.canvas, self.on_edit, {})
        self.editor.text.configure(wrap="char")  # a task is often one long line
        form.canvas.lasting_widgets.append(self.editor)
        self.file_name = self.saved_source = ""

    def fill_in(self, file_name: str, source: str) -> None:
        self.file_name, self.saved_source = file_name, source
        self.editor.set_content(source, can_undo=False)

    def source(self) -> str:
        content = self.editor.content().strip("\n")
        return content + "\n" if content.strip() else ""

    def add(self, name: str, language: str) -> None:
        with texts.speaking(language):
            self.editor.set_content(with_ready(self.source(), name), can_undo=True)
        self.on_change()
        self.editor.go_to(self.editor.def_lines(name)[-1])
        self.editor.text.focus_set()

    def on_edit(self) -> None:
        self.editor.mark_error(0)
        self.on_change()

    def show_error(self, line: int) -> None:
        """Mark a line of the source, which lacks the editor's first blank lines."""
        line += len(self.editor.content()) - len(self.editor.content().lstrip("\n"))
        self.editor.go_to(line)
        self.editor.mark_error(line)

    def open_file(self) -> None:
        """Add the text of a Python file."""
        if name := choose_file(self.form.window.root, "own.open", PROGRAMS):
            source = read_source(Path(name)).strip("\n") + "\n"
            if self.source():
                self.editor.text.insert("end", "\n\n" + source)
                self.editor.text.see("end")
            else:
                self.fill_in(Path(name).name, source)
            self.on_change()
        self.form.window.enter_top()

    def draw(self, box: Box, language: str) -> None:
        canvas = self.form.canvas
        ready, editor, note = box.rows([36, REST, 40], gap=8)
        commands = [Command(f"own.add.{name}", partial(self.add, name, language)) for name in READY]
        self.form.buttons.add_row(ready, commands)
        self.editor.restyle(15)
        canvas.put_widget(self.editor, editor)
        canvas.write(note, text("own.about"), 15, canvas.theme.faint, wrap=True)


def cases_page(assignment: Assignment) -> str:
    """Return a page for the teacher alone, with every case of their functions and its result."""
    parts = [tag("h1", text("own.cases")), tag("p", text("own.private"), style="hint")]
    for name, task in assignment.own_tasks.items():
        function = assignment.own[name]
        parts += [tag("h2", assignment.signature(name)), tag("p", task, style="typed")]
        for kind, cases in [("practice", function.practice), ("hidden", function.hidden)]:
            rows = [case_row(name, each, assignment.rules) for each in cases]
            parts.append(tag("h3", text(f"own.{kind}", count=len(cases))))
            parts.append(table(text("own.columns").split("|"), rows))
    return page(text("own.cases"), *parts)


def case_row(name: str, own: OwnCase, rules: Rules) -> list[object]:
    game, after = build(own.case, rules), own.after
    before = (list(map("".join, game.board)), cells(game.now_block))
    states = [] if own.case.name == "values" else [before]
    if after.get("board") or after.get("cells"):
        falling = after.get("cells") or (before[1] if "cells" in after else [])
        states.append((after.get("board") or before[0], [(x, y) for x, y in falling]))
    letters = [letters_of(*state) for state in states]
    top = min([rules.height - 1, *(x for each in letters for x, _ in each)])
    rows = range(max(top, -4), rules.height)
    pictures = [*(board("", each, rows, rules.width) for each in letters), "", ""][:2]
    numbers = [
        after[part] if part == "result" else f"{part}: {getattr(game, part)} → {after[part]}"
        for part in NUMBERS[2:]
        if after.get(part) is not None
    ]
    return [call_text(name, own.case), text(f"group.{own.group}"), *pictures, ", ".join(numbers)]


def letters_of(rows: list[str], falling: list[Cell]) -> dict[Cell, str]:
    """Return the letter that colours each cell: grey for the pile, and blue for the block."""
    fixed = [(x, y) for x, row in enumerate(rows) for y in range(len(row)) if row[y] not in " ."]
    return {**dict.fromkeys(fixed, "#"), **dict.fromkeys(falling, "I")}
