"""The real source, with syntax colours and the current line marked."""

from __future__ import annotations

import inspect
import re
from typing import Callable

from common.source import lines_of
from engine.tracing.trace import source_name
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.syntax_colours import set_colours, tag_matches
from gui.widgets.text_box import TextBox

PADDING = re.compile(r"(?P<padding>(?<=\S ) +(?=#))")  # the spaces that line comments up


class SourceView(TextBox):
    """A file's source. Docstrings are hidden, not removed, so its lines keep their numbers."""

    def __init__(self, canvas: ScaledCanvas, box: Box, size: int) -> None:
        super().__init__(canvas, box, size, canvas.theme.card, mono=True)
        self.file = ""
        text, theme = self.text, canvas.theme
        text.tag_configure("code", lmargin2=canvas.px(size * 8), spacing1=canvas.px(1))
        text.tag_configure("layout", foreground=theme.faint, font=canvas.font(size - 4, mono=True))
        set_colours(text, theme)
        text.tag_configure("comment", font=canvas.font(size - 4))
        text.tag_configure("docstring", elide=True)
        text.tag_configure("padding", elide=True)
        text.tag_configure("current", background=theme.chosen)
        text.tag_raise("layout")
        text.tag_raise("sel")

    def load(self, file: str) -> None:
        self.file, source = file, "\n".join(lines_of(file))
        source = re.sub("[\U00010000-\U0010ffff]", "\ufffd", source)  # Tk 8.6 miscounts these
        text = self.text
        text.configure(state="normal")
        text.delete("1.0", "end")
        text.insert("end", source, "code")
        tag_matches(text, source)
        tag_matches(text, source, PADDING)
        for number in range(1, source.count("\n") + 2):
            hidden = {"docstring"} & set(text.tag_names(f"{number}.0"))
            text.insert(f"{number}.0", f"{number:3} ", ("code", "layout", *hidden))
        text.configure(state="disabled")

    def show_function(self, function: Callable[..., object]) -> None:
        """Scroll to a function, with no line marked."""
        function = inspect.unwrap(function)
        code = function.__code__
        self.show(source_name(function.__module__, code.co_filename), code.co_firstlineno)
        self.text.tag_remove("current", "1.0", "end")

    def show(self, file: str, line: int) -> None:
        """Mark a line, with its function's first line in sight if both fit."""
        if file != self.file:
            self.load(file)
        text = self.text
        text.tag_remove("current", "1.0", "end")
        text.tag_add("current", f"{line}.0", f"{line + 1}.0")
        above = lines_of(file)[:line]
        starts = [n for n, words in enumerate(above, start=1) if words.lstrip().startswith("def ")]
        text.yview(f"{starts[-1] if starts else line}.0")
        text.update_idletasks()
        text.see(f"{line + 1}.end")
        text.see(f"{line}.0")
