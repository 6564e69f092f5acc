"""Convert places in a Python string to places in a Text widget.

Python counts an emoji as one character, and Tk 8.6 as two. Only this file knows that.
"""

from __future__ import annotations

import re
import tkinter as tk
from bisect import bisect_right
from itertools import accumulate
from typing import Callable


def index_finder(text: tk.Text, source: str) -> Callable[[int], str]:
    """Return a function from an offset in `source`, the widget's text, to Tk's "line.column"."""
    starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]

    def index(offset: int) -> str:
        line = bisect_right(starts, offset)
        before = source[starts[line - 1] : offset]
        column = len(before) if before.isascii() else text.tk.call("string", "length", before)
        return f"{line}.{column}"

    return index


def find_all(text: tk.Text, words: str) -> list[tuple[str, str]]:
    """Return the start and end of each match, in either case. Tk's search crashes on an emoji."""
    source = text.get("1.0", "end")
    index = index_finder(text, source)
    matches = re.finditer(re.escape(words), source, re.IGNORECASE) if words else []
    return [(index(found.start()), index(found.end())) for found in matches]
