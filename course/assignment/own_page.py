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
from course.support.source_files import read_source
from course.support.web_pages import Html, board, page, table, tag
from course.support.widgets import TextField
from engine.blocks import cells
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
        self.editor = TextField(form.canvas, is_for_code=True)
        self.editor.bind("<KeyRelease>", lambda event: on_change())
        self.editor.bind("<Button-1>", lambda event: self.mark_line(None))
        self.file_name = self.saved_source = ""

    def fill_in(self, file_name: str, source: str) -> None:
        self.file_name, self.saved_source = file_name, source
        self.editor.set_content(source)

    def source(self) -> str:
        content = self.editor.content().strip("\n")
        return content + "\n" if content.strip() else ""

    def add(self, name: str, language: str) -> None:
        with texts.speaking(language):
            self.editor.replace("1.0", "end", with_ready(self.source(), name))
        self.on_change()
        self.editor.see("end")
        self.editor.see(self.editor.search(f"def {name}(", "1.0") or "end")

    def mark_line(self, line: object) -> None:
        """Show the line of an error, or with None take the mark away."""
        self.editor.tag_remove("error", "1.0", "end")
        if isinstance(line, int) and line > 0:
            line += len(self.editor.content()) - len(self.editor.content().lstrip("\n"))
            self.editor.tag_configure("error", background=self.form.canvas.theme.error_line)
            self.editor.tag_add("error", f"{line}.0", f"{line + 1}.0")
            self.editor.see(f"{line}.0")

    def open_file(self) -> None:
        """Add the text of a Python file."""
        if name := choose_file(self.form.window.root, "own.open", PROGRAMS):
            source = read_source(Path(name)).strip("\n") + "\n"
            if self.source():
                self.editor.insert("end", "\n\n" + source)
                self.editor.see("end")
            else:
                self.fill_in(Path(name).name, source)
            self.on_change()
        self.form.window.enter_top()

    def draw(self, box: Box, language: str) -> None:
        canvas = self.form.canvas
        ready, editor, note = box.rows([36, REST, 40], gap=8)
        commands = [Command(f"own.add.{name}", partial(self.add, name, language)) for name in READY]
        self.form.buttons.add_row(ready, commands)
        self.editor.restyle(editor, 15)
        self.editor.configure(font=canvas.font(15, mono=True))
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
    falling = [] if own.case.name == "board" else cells(game.now_block)

    def picture(rows: list[str], block: list[tuple[int, int]]) -> Html:
        letters = {
            (x, y): "#" for x, row in enumerate(rows) for y in range(len(row)) if row[y] not in " ."
        }
        letters.update({(cell[0], cell[1]): "I" for cell in block})
        top = min([rules.height - 1, *(x for x, _ in letters)])
        return board("", letters, range(max(top, -4), rules.height), rules.width)

    start = list(map("".join, game.board))
    pictures: list[object] = ["" if own.case.name == "values" else picture(start, falling), ""]
    if after.get("board") or after.get("cells"):
        moved = after.get("cells") or (falling if "cells" in after else [])
        pictures[1] = picture(after.get("board") or start, moved)
    numbers = [
        after[part] if part == "result" else f"{part}: {getattr(game, part)} → {after[part]}"
        for part in NUMBERS[2:]
        if after.get(part) is not None
    ]
    return [call_text(name, own.case), text(f"group.{own.group}"), *pictures, ", ".join(numbers)]
