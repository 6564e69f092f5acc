"""The real source, with syntax colours and the current line marked."""

from __future__ import annotations

import keyword
import re

from common.source import lines_of
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.text_box import TextBox

TOKEN = re.compile(
    r'(?P<docstring>^[ \t]*""".*?"""[ \t]*$)'
    r"|(?P<comment>#[^\n]*)"
    r"""|(?P<string>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"""
    r"|(?P<number>\b\d+\b)"
    rf"|(?P<keyword>\b(?:{'|'.join(keyword.kwlist)})\b)"
    r"|(?P<call>\b\w+(?=\())",
    re.DOTALL | re.MULTILINE,
)
PADDING = re.compile(r"(?<=\S ) +(?=#)")  # the spaces that line comments up


class SourceView(TextBox):
    """A file's source. Docstrings are hidden, not removed, so its lines keep their numbers."""

    def __init__(self, canvas: ScaledCanvas, box: Box, size: int) -> None:
        super().__init__(canvas, box, size, canvas.theme.card, mono=True)
        self.file = ""
        text, theme = self.text, canvas.theme
        text.tag_configure("code", lmargin2=canvas.px(size * 8), spacing1=canvas.px(1))
        text.tag_configure("layout", foreground=theme.faint, font=canvas.font(size - 4, mono=True))
        text.tag_configure("comment", foreground=theme.faint, font=canvas.font(size - 4))
        text.tag_configure("string", foreground=theme.good)
        text.tag_configure("number", foreground=theme.warm)
        text.tag_configure("keyword", foreground=theme.keyword)
        text.tag_configure("call", foreground=theme.accent)
        text.tag_configure("docstring", elide=True)
        text.tag_configure("padding", elide=True)
        text.tag_configure("current", background=theme.chosen)
        text.tag_raise("sel")

    def load(self, file: str) -> None:
        self.file, source = file, "\n".join(lines_of(file))
        source = re.sub("[\U00010000-\U0010ffff]", "\ufffd", source)  # Tk 8.6 miscounts these
        text = self.text
        text.configure(state="normal")
        text.delete("1.0", "end")
        text.insert("end", source, "code")
        for found in TOKEN.finditer(source):
            end = found.end() + (found.lastgroup == "docstring")  # with its line end
            text.tag_add(str(found.lastgroup), place(source, found.start()), place(source, end))
        for found in PADDING.finditer(source):
            text.tag_add("padding", place(source, found.start()), place(source, found.end()))
        for number in range(1, source.count("\n") + 2):
            hidden = {"docstring"} & set(text.tag_names(f"{number}.0"))
            text.insert(f"{number}.0", f"{number:3} ", ("code", "layout", *hidden))
        text.configure(state="disabled")

    def show_function(self, file: str, name: str) -> None:
        """Scroll to a function, with no line marked."""
        starts = [line.startswith(f"def {name}(") for line in lines_of(file)]
        self.show(file, starts.index(True) + 1 if any(starts) else 1)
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


def place(source: str, offset: int) -> str:
    """Return the Text's name for a place in the source: "line.column"."""
    lines = source[:offset].split("\n")
    return f"{len(lines)}.{len(lines[-1])}"
