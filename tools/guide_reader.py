"""Follow the guide as a student would, from the starter on. The tests and the pictures use this.

docs/development.md lists the comments by which a page says what its code is for.
"""

from __future__ import annotations

import ast
import re
import sys
import tkinter as tk
from contextlib import contextmanager
from types import ModuleType
from typing import Any, Iterator, NamedTuple
from unittest.mock import patch

from course.assignment.settings import DEFAULT, Assignment
from course.assignment.starter import player_starter, starter_text
from course.guide.markdown import Block
from course.guide.pages import blocks_for, contents, file_of

CLAIMS = ("prints", "begins", "passes", "check", "part", "scores")


class Step(NamedTuple):
    """A claim that a page makes, and the student's file at that point."""

    page: str
    claim: str  # the comment, such as "passes 3"
    text: str  # of the block after it
    source: str
    files: dict[str, str]  # the others beside it, by name


def name_of(node: ast.stmt) -> str:
    return "main guard" if isinstance(node, ast.If) else getattr(node, "name", "")


def put_code(source: str, code: str) -> str:
    """Replace each function that the file has, and add the rest above its last `if`."""
    for new in ast.parse(code).body:
        lines, nodes = source.split("\n"), ast.parse(source).body
        words = code.split("\n")[new.lineno - 1 : new.end_lineno]
        same = [old for old in nodes if name_of(old) and name_of(old) == name_of(new)]
        if same:
            lines[same[0].lineno - 1 : same[0].end_lineno] = words
        else:
            lines[nodes[-1].lineno - 1 : nodes[-1].lineno - 1] = [*words, "", ""]
        source = "\n".join(lines)
    return source


def follow_block(source: str, blocks: list[Block], number: int) -> str:
    """Return the file after doing what a block of code says."""
    block, before = blocks[number], blocks[number - 1]
    comment = before.text if before.kind == "comment" else ""
    if comment.startswith("file "):
        return block.text + "\n" if comment == "file main.py" else source
    if comment == "new":
        old = [blocks[n + 1] for n in range(number) if blocks[n].text == "old"][-1]
        if source.count(old.text) != 1:
            raise ValueError(f"The file does not have this exactly once: {old.text}")
        return source.replace(old.text, block.text)
    is_to_type = block.detail == "python" and not comment.startswith(("from ", "old", "part"))
    return put_code(source, block.text) if is_to_type else source


def follow_guide(assignment: Assignment = DEFAULT) -> Iterator[Step]:
    """Yield every claim of the guide in the chosen language. No exercise is kept in the file."""
    source = starter_text(assignment)
    for page in [entry.page for entry in contents() if entry.title[0].isdigit()]:
        source = player_starter() if page.endswith("ChooseKeys") else source
        blocks, parts, trial = blocks_for(file_of(page), assignment), [], source
        is_exercise, files = False, {}
        for number, block in enumerate(blocks):
            if block.kind == "heading":
                is_exercise = block.text in ("Exercises", "练习")
            if block.kind == "answer":
                trial = source
            trial = follow_block(trial, blocks, number)
            source = source if is_exercise else trial
            if block.kind == "comment" and re.fullmatch(r"file (?!main\.py).*", block.text):
                files[block.text[5:]] = blocks[number + 1].text + "\n"
            elif block.kind == "comment" and block.text == "part":
                parts.append(blocks[number + 1].text)
            elif block.kind == "comment" and block.text.startswith(CLAIMS):
                yield Step(page, block.text, blocks[number + 1].text, trial, dict(files))
        yield from [Step(page, "part", part, source, {}) for part in parts]


@contextmanager
def students_window(source: str) -> Iterator[tuple[tk.Tk, dict[str, Any]]]:
    """Run a file up to its mainloop. Yield its window, and the variables of its last function."""
    found: dict[str, Any] = {}

    def mainloop(root: tk.Tk) -> None:
        found.update(sys._getframe(1).f_globals, **sys._getframe(1).f_locals)

    module = ModuleType("__main__")
    with patch.object(tk.Tk, "mainloop", mainloop), patch.dict(sys.modules, __main__=module):
        exec(compile(source, "my_tetris.py", "exec", dont_inherit=True), vars(module))
    root = found["root"]
    try:
        root.update()
        root.focus_force()
        root.update()
        yield root, found
    finally:
        for timer in root.tk.splitlist(root.tk.call("after", "info")):
            root.tk.call("after", "cancel", timer)
        root.destroy()
