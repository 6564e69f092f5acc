"""Handle Python's indentation for Enter, Tab, Backspace and pasting."""

from __future__ import annotations

import re
import textwrap
import tkinter as tk
from contextlib import contextmanager
from typing import Callable, Iterator

from gui.widgets.text_places import index_finder

INDENT = "    "
ENDS_A_BLOCK = re.compile(r"\s*(return|pass|break|continue)\b")
TOP_LEVEL_LINE = re.compile(r"def |if __name__|import |from ")
Edit = Callable[[tk.Text], None]


@contextmanager
def one_undo_step(text: tk.Text) -> Iterator[None]:
    """Make the changes in a `with` block one step for Undo."""
    text.edit_separator()
    text.configure(autoseparators=False)
    yield
    text.configure(autoseparators=True)
    text.edit_separator()


def delete_selection(text: tk.Text) -> bool:
    has_selection = bool(text.tag_ranges("sel"))
    if has_selection:
        text.delete("sel.first", "sel.last")
    return has_selection


def opens_block(line: str) -> bool:
    """Return whether a line ends in a colon, apart from its comment."""
    return re.sub(r"""#[^"']*$""", "", line).rstrip().endswith(":") and line.lstrip()[:1] != "#"


def new_line(text: tk.Text) -> None:
    """Start a new line with the same indentation: more after a colon, less after `return`."""
    delete_selection(text)
    before = text.get("insert linestart", "insert")
    indent = before[: len(before) - len(before.lstrip())]
    if opens_block(before):
        indent += INDENT
    elif ENDS_A_BLOCK.match(before) and before.count("(") == before.count(")"):
        indent = indent[: -len(INDENT)]
    text.insert("insert", "\n" + indent)


def selected_lines(text: tk.Text) -> range:
    ends = ("sel.first", "sel.last - 1c") if text.tag_ranges("sel") else ("insert", "insert")
    first, last = (int(text.index(end).split(".")[0]) for end in ends)
    return range(first, last + 1)


def indent(text: tk.Text) -> None:
    if text.tag_ranges("sel"):
        lines = selected_lines(text)
        for line in lines:
            if text.get(f"{line}.0", f"{line}.end"):
                text.insert(f"{line}.0", INDENT)
        text.tag_add("sel", f"{lines[0]}.0", f"{lines[-1]}.end")
    else:
        column = len(text.get("insert linestart", "insert"))
        text.insert("insert", INDENT[column % len(INDENT) :])


def unindent(text: tk.Text) -> None:
    for line in selected_lines(text):
        if found := re.match(r"\t| {1,4}", text.get(f"{line}.0", f"{line}.end")):
            text.delete(f"{line}.0", f"{line}.{found.end()}")


def toggle_comment(text: tk.Text) -> None:
    """Put a # before the selected lines, or remove it if they all have one."""
    lines = {line: text.get(f"{line}.0", f"{line}.end") for line in selected_lines(text)}
    starts = {line: len(code) - len(code.lstrip()) for line, code in lines.items() if code.strip()}
    are_comments = all(lines[line].lstrip().startswith("#") for line in starts)
    for line, start in starts.items():
        if are_comments:
            end = start + (2 if lines[line].startswith("# ", start) else 1)
            text.delete(f"{line}.{start}", f"{line}.{end}")
        else:
            text.insert(f"{line}.{min(starts.values())}", "# ")


def indent_blank_line(text: tk.Text) -> None:
    """Indent the cursor's line like its neighbours, if it is empty and inside a function."""
    if text.get("insert linestart", "insert lineend") or text.tag_ranges("sel"):
        return
    above = text.get("1.0", "insert").rstrip().rpartition("\n")[2]
    below = re.match(r"(?:[ \t]*\n)*([ \t]+)\S", text.get("insert", "end"))
    if below:
        own = above[: len(above) - len(above.lstrip())]
        is_under_a_comment = own and above.lstrip().startswith("#")
        text.insert("insert", own if is_under_a_comment else below[1])


def backspace(text: tk.Text) -> None:
    """Delete the selection or one character. In the indentation, delete one whole level."""
    before = text.get("insert linestart", "insert")
    count = (len(before) - 1) % len(INDENT) + 1 if before and not before.strip(" ") else 1
    if not delete_selection(text):
        text.delete(beside_cursor(text, -count), "insert")


def delete_next(text: tk.Text) -> None:
    if not delete_selection(text):
        text.delete("insert", beside_cursor(text, +1))


def beside_cursor(text: tk.Text, count: int) -> str:
    """Return the place `count` whole characters after the cursor, or before it if negative."""
    offset = len(text.get("1.0", "insert")) + count
    return index_finder(text, text.get("1.0", "end"))(max(0, offset))


def cut(text: tk.Text) -> None:
    text.event_generate("<<Cut>>")


def paste(text: tk.Text, code: str) -> None:
    """Replace the selection with some code, and keep its lines aligned with each other."""
    delete_selection(text)
    if code[:1].strip() and not TOP_LEVEL_LINE.match(code):
        indent_blank_line(text)
    before = text.get("insert linestart", "insert")
    first, _, rest = code.partition("\n")
    if rest and TOP_LEVEL_LINE.match(first):
        make_room(text)
    elif rest and before.isspace() and first.startswith(" "):
        text.delete("insert linestart", "insert")  # the lines bring their own indentation
    elif before.isspace() and lacks_indentation(first, rest, before):
        code = f"{first}\n{textwrap.indent(rest, before)}"
    text.insert("insert", code)


def lacks_indentation(first: str, rest: str, indent: str) -> bool:
    """Return whether pasted lines would not line up with the first, which gets this indentation."""
    if opens_block(first) and not rest.startswith(indent + " "):
        return True
    return bool(re.search(r"(?m)^\S", rest))


def make_room(text: tk.Text) -> None:
    """Move the cursor to the start of an empty line, where a whole function can be pasted."""
    if text.get("insert linestart", "insert").strip():
        text.mark_set("insert", "insert lineend")
        text.insert("insert", "\n\n\n")
    text.delete("insert linestart", "insert")
    if text.get("insert", "insert lineend"):
        text.insert("insert", "\n\n")
        text.mark_set("insert", "insert - 2c")


KEYS: dict[str, Edit] = {
    "<Return>": new_line,
    "<KP_Enter>": new_line,
    "<Tab>": indent,
    "<<PrevWindow>>": unindent,  # Shift+Tab, by whatever name this system has for it
    "<Shift-Tab>": unindent,
    "<BackSpace>": backspace,
    "<Delete>": delete_next,
    "<Shift-Delete>": cut,
}
