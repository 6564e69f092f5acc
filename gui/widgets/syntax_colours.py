"""Colour Python source in a Text widget."""

from __future__ import annotations

import keyword
import re
import tkinter as tk
from typing import Pattern

from common.theme import Theme
from gui.widgets.text_places import index_finder

TOKEN = re.compile(
    r'(?P<docstring>^[ \t]*""".*?"""[ \t]*$\n?)'
    r"|(?P<comment>#[^\n]*)"
    r"""|(?P<string>"{3}.*?"{3}|'{3}.*?'{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"""
    r"|(?P<number>\b\d+\b)"
    rf"|(?P<keyword>\b(?:{'|'.join(keyword.kwlist)})\b)"
    r"|(?P<call>\b\w+(?=\())",
    re.DOTALL | re.MULTILINE,
)


def set_colours(text: tk.Text, theme: Theme) -> None:
    colours = {"comment": theme.faint, "docstring": theme.good, "string": theme.good}
    colours.update(number=theme.warm, keyword=theme.keyword, call=theme.accent)
    for tag, colour in colours.items():
        text.tag_configure(tag, foreground=colour)


def coloured_parts(source: str) -> list[tuple[str, str]]:
    """Cut source into parts, each with the tag of its colour or "".

    >>> coloured_parts("x = 1")
    [('x = ', ''), ('1', 'number'), ('', '')]
    """
    parts, start = [], 0
    for found in TOKEN.finditer(source):
        parts += [(source[start : found.start()], ""), (found.group(), str(found.lastgroup))]
        start = found.end()
    return [*parts, (source[start:], "")]


def tag_matches(text: tk.Text, source: str, pattern: Pattern[str] = TOKEN) -> None:
    """Tag each match of a pattern with the name of its group. `source` is the widget's text."""
    index = index_finder(text, source)
    places: dict[str, list[str]] = {tag: [] for tag in pattern.groupindex}
    for found in pattern.finditer(source):
        places[str(found.lastgroup)] += [index(found.start()), index(found.end())]
    for tag in places:
        text.tag_remove(tag, "1.0", "end")
        if places[tag]:
            text.tag_add(tag, *places[tag])
