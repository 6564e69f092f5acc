"""The source that is running, with the current line marked."""

from __future__ import annotations

import inspect
import re
import tkinter as tk
from functools import partial
from typing import Any, Callable

from common.saved.bindings import label
from common.source import lines_of, without_functions
from engine.tracing.trace import source_name
from gui.widgets.box import Box
from gui.widgets.buttons import Command
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.code_box import CodeBox
from gui.widgets.syntax_colours import tag_matches
from gui.window import Window

# Padding is the spaces that line comments up, and most of a rule such as the starter's "# =====".
SPACES = re.compile(r"(?m)(?P<indent>^ +)|(?P<padding>(?<=\S ) +(?=#)|(?<=={30})=+$)")


def where_defined(function: Callable[..., object]) -> tuple[str, int]:
    """Return the file of a function, and the line of its `def`."""
    function = inspect.unwrap(function)
    code = function.__code__
    return source_name(function.__module__, code.co_filename), code.co_firstlineno


class SourceView(CodeBox):
    """A file's source. Docstrings are hidden, not removed, so its lines keep their numbers."""

    def __init__(
        self, canvas: ScaledCanvas, box: Box, size: int, is_large: bool, hidden: set[str]
    ) -> None:
        """Large text leaves little room, so it has narrow indents and no comments after code."""
        super().__init__(canvas, box, size)
        self.file, self.is_large, self.hidden = "", is_large, hidden
        self.clicked_line = 0
        text, theme = self.text, canvas.theme
        text.tag_configure("comment", font=canvas.font(min(16, size - 4)))
        text.tag_configure("folded", elide=True)
        text.tag_configure("padding", elide=True)
        if is_large:
            text.tag_configure("indent", font=canvas.font(size / 2, mono=True))
            text.tag_configure("code", spacing1=0)
        text.tag_configure("clicked", background=theme.edge, underline=True)
        text.tag_configure("current", background=theme.chosen)
        text.tag_configure("not_run", foreground=theme.faint)
        text.tag_raise("sel")
        text.bind("<Button-1>", self.on_click)

    def add_tags(self, source: str) -> None:
        super().add_tags(source)
        tag_matches(self.text, source, SPACES)
        for tag in ["docstring", "comment"] if self.is_large else ["docstring"]:
            ends = list(map(str, self.text.tag_ranges(tag)))
            for start, end in zip(ends[::2], ends[1::2]):
                if tag == "docstring" or self.text.get(f"{start} linestart", start).strip():
                    self.text.tag_add("folded", start, end)

    def on_click(self, event: tk.Event[Any]) -> None:
        """Choose the line to run to."""
        self.clicked_line = line = int(self.text.index(f"@{event.x},{event.y}").split(".")[0])
        self.text.tag_remove("clicked", "1.0", "end")
        self.text.tag_add("clicked", f"{line}.0", f"{line + 1}.0")

    def show_function(self, function: Callable[..., object]) -> None:
        """Scroll to a function, with no line marked."""
        self.show(*where_defined(function))
        self.text.tag_remove("current", "1.0", "end")

    def show_call(self, file: str, def_line: int, ran: set[int]) -> None:
        """Show one function by itself, and mark the lines that a call of it ran."""
        lines = self.visible_source(file).split("\n")[def_line - 1 :]
        is_inside = [not line or line[0] in " )" for line in lines[1:]]
        count = 1 + [*is_inside, False].index(False)
        self.file = ""
        self.set_source("\n".join(lines[:count]).rstrip(), has_numbers=False)
        if ran:
            for row in range(2, count + 1):
                tag = "current" if def_line + row - 1 in ran else "not_run"
                self.text.tag_add(tag, f"{row}.0", f"{row + 1}.0")
            self.text.see(f"{max(ran) - def_line + 1}.end")

    def visible_source(self, file: str) -> str:
        hidden = self.hidden if file.startswith("engine/") else set()  # never a student's own
        return without_functions("\n".join(lines_of(file)), hidden)

    def show(self, file: str, line: int) -> None:
        """Mark a line, with its function's first line in sight if both fit."""
        if file != self.file:
            self.file, self.clicked_line = file, 0
            self.set_source(self.visible_source(file))
        text = self.text
        text.tag_remove("current", "1.0", "end")
        text.tag_add("current", f"{line}.0", f"{line + 1}.0")
        above = lines_of(file)[:line]
        starts = [n for n, words in enumerate(above, start=1) if words.lstrip().startswith("def ")]
        text.yview(f"{starts[-1] if starts else line}.0")
        text.update_idletasks()
        text.see(f"{line + 1}.end")
        text.see(f"{line}.0")


def size_commands(window: Window, has_hotkeys: bool = True) -> list[Command]:
    """Return the two commands that change the size of source code."""
    commands = []
    for direction, key in [(-1, "minus"), (+1, "plus")]:
        change = partial(window.step_setting, "text_size", direction)
        words, hotkey = ("Aa", key) if has_hotkeys else (f"A {label(key)}", "")
        commands.append(Command("", change, hotkey, words=words))
    return commands
