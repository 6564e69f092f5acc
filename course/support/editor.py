"""A small editor for Python: a Text widget with syntax colours and line numbers."""

from __future__ import annotations

import re
import sys
import tkinter as tk
from functools import partial
from tkinter import ttk
from typing import Any, Iterable, Literal

from common.texts import printable
from course.support import editing
from course.support.widgets import pop_up
from gui.widgets.buttons import Action, Command
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.syntax_colours import set_colours, tag_matches
from gui.widgets.text_box import style_text
from gui.widgets.text_places import find_all

ALT_ON_WINDOWS = 0x20000  # with Control it is AltGr, which types characters
COLOUR_DELAY_MS = 120


def bare_lines(code: str) -> list[str]:
    """Return the lines of some code without white space and comments."""
    return [re.sub(r"\s|#.*", "", line) for line in code.split("\n")]


class Editor(tk.Frame):
    """A Text widget with scrollbars, and a Canvas on which its line numbers are drawn."""

    def __init__(self, canvas: ScaledCanvas, on_edit: Action, shortcuts: dict[str, Action]) -> None:
        """Build the widgets. `shortcuts` gives more actions for Ctrl and a letter."""
        super().__init__(canvas)
        self.canvas, self.on_edit = canvas, on_edit
        self.text = text = tk.Text(self, undo=True, wrap="none", exportselection=False)
        self.numbers = tk.Canvas(self, highlightthickness=0, height=1)
        self.vertical_bar = ttk.Scrollbar(self, command=text.yview)
        horizontal_bar = ttk.Scrollbar(self, command=text.xview, orient="horizontal")
        text.configure(yscrollcommand=self.on_scroll, xscrollcommand=horizontal_bar.set)
        self.numbers.grid(row=0, column=0, sticky="ns")
        text.grid(row=0, column=1, sticky="nsew")
        self.vertical_bar.grid(row=0, column=2, sticky="ns")
        horizontal_bar.grid(row=1, column=1, sticky="ew")
        self.rowconfigure(0, weight=1)
        self.columnconfigure(1, weight=1)
        self.colour_timer = "none"
        self.font = canvas.font(14, mono=True)

        redo: Action = partial(text.event_generate, "<<Redo>>")
        self.shortcuts = {"a": self.select_all, "y": redo, "Z": redo, **shortcuts}
        self.shortcuts.update(v=self.paste, slash=self.toggle_comment)
        self.menu_extras: list[Command] = []  # for the menu of the right mouse button
        self.has_deleted = False  # with the latest key
        text.bind("<Command-Key>" if sys.platform == "darwin" else "<Control-Key>", self.on_control)
        for sequence, edit in editing.KEYS.items():
            text.bind(sequence, partial(self.on_editing_key, edit))
        text.bind("<Button-1>", self.on_click)
        text.bind("<KeyPress>", self.on_typing)
        text.bind("<Button-2>" if sys.platform == "darwin" else "<Button-3>", self.show_menu)
        text.bind("<<Modified>>", self.on_modified)
        text.bind("<Configure>", lambda event: self.draw_numbers())

    def destroy(self) -> None:
        self.after_cancel(self.colour_timer)
        super().destroy()

    def restyle(self, size: float) -> None:
        """Apply the canvas's theme and zoom. The text, the cursor and the undo history stay."""
        canvas, theme, text = self.canvas, self.canvas.theme, self.text
        self.font = canvas.font(size, mono=True)
        style_text(text, canvas, self.font, theme.well)
        text.configure(insertbackground=theme.text, insertwidth=canvas.px(2))
        text.configure(tabs=canvas.measure(self.font, editing.INDENT), tabstyle="wordprocessor")
        set_colours(text, theme)
        text.tag_configure("error", background=theme.error_line)
        text.tag_raise("sel")
        self.configure(background=theme.card)
        self.numbers.configure(background=theme.card, width=canvas.measure(self.font, "00000") + 4)
        self.draw_numbers()

    # The text.

    def content(self) -> str:
        return self.text.get("1.0", "end-1c")

    def set_content(self, content: str, can_undo: bool) -> None:
        cursor, top = self.text.index("insert"), self.text.yview()[0]
        breakpoints = self.breakpoints()
        with editing.one_undo_step(self.text):
            self.text.replace("1.0", "end", printable(content))
        if not can_undo:
            self.text.edit_reset()
        self.set_breakpoints(breakpoints)
        self.text.mark_set("insert", cursor if can_undo else "1.0")
        self.text.yview_moveto(top if can_undo else 0)
        self.colour()

    def on_modified(self, event: tk.Event[Any]) -> None:
        if self.text.edit_modified():
            self.text.edit_modified(False)  # or Tk would not tell us of the next change
            self.after_cancel(self.colour_timer)
            self.colour_timer = self.after(COLOUR_DELAY_MS, self.colour)
            self.draw_numbers()
            self.on_edit()

    def colour(self) -> None:
        """Update the syntax colours."""
        tag_matches(self.text, self.content())

    def function_at_cursor(self) -> str:
        names = re.findall(r"(?m)^(?:def|class)\s+(\w+)", self.text.get("1.0", "insert lineend"))
        return names[-1] if names else ""

    def def_line_at_cursor(self) -> int:
        """Return the line of the `def` of the function that the cursor is in, or 0."""
        lines, room = self.text.get("1.0", "insert lineend").split("\n"), sys.maxsize
        for number, line in reversed(list(enumerate(lines, start=1))):
            indent = len(line) - len(line.lstrip())
            if line.strip()[:1] not in ("", "#", ")") and indent < room:
                if line.lstrip().startswith("def "):
                    return number
                room = indent
        return 0

    def select_function(self, name: str) -> None:
        """Select a function, so that pasting replaces it, or else go to where a new one belongs.

        If two functions have this name, select the later one, because Python uses that one.
        """
        content = self.content()
        start = "if __name__" if name == "__main__" else f"def {name}"
        functions = list(re.finditer(rf"(?m)^{start}\b.*(?:\n+[ \t].*)*\n?", content))
        found = functions[-1] if functions else re.search(r"(?m)^if __name__|\Z", content)
        assert found
        first = content.count("\n", 0, found.start()) + 1
        self.go_to(first, selected=len(found[0].splitlines()) if functions else 0)

    def select_lines(self, code: str) -> bool:
        """Select the last match of these lines, ignoring spaces and comments. Return if found."""
        wanted, lines = bare_lines(code), bare_lines(self.content())
        starts = [n + 1 for n in range(len(lines)) if lines[n : n + len(wanted)] == wanted]
        if starts:
            self.go_to(starts[-1], selected=len(wanted))
        return bool(starts)

    def def_lines(self, name: str) -> list[int]:
        """Return the numbers of the lines that define a function with this name."""
        lines = enumerate(self.content().split("\n"), start=1)
        return [number for number, line in lines if re.match(rf"\s*def\s+{name}\b", line)]

    def go_to(self, line: int, selected: int = 0) -> None:
        """Put the cursor on a line, near the top of the view. Select so many lines from there."""
        self.text.tag_remove("sel", "1.0", "end")
        self.text.tag_add("sel", f"{line}.0", f"{line + selected}.0")
        self.text.mark_set("insert", f"{line}.0")
        self.text.yview(f"{max(1, line - 2)}.0")
        self.text.xview_moveto(0)

    def mark_error(self, line: int) -> None:
        """Highlight the line with an error. Line 0 removes the highlight."""
        self.text.tag_remove("error", "1.0", "end")
        if line:
            self.text.tag_add("error", f"{line}.0", f"{line + 1}.0")
        self.draw_numbers()

    def find(self, words: str, comparison: Literal[">", ">="]) -> bool:
        """Select the first match that is ">" or ">=" the cursor, or else the first of all."""
        matches = find_all(self.text, words)
        later = (each for each in matches if self.text.compare(each[0], comparison, "insert"))
        self.text.tag_remove("sel", "1.0", "end")
        if matches:
            start, end = next(later, matches[0])
            self.text.tag_add("sel", start, end)
            self.text.mark_set("insert", start)
            self.text.see(start)
        return bool(matches)

    # Keys. A binding that returns "break" stops Tk from also running its default action.

    def on_editing_key(self, edit: editing.Edit, event: tk.Event[Any]) -> str:
        with editing.one_undo_step(self.text):
            edit(self.text)
        self.text.see("insert")
        self.has_deleted = edit in (editing.backspace, editing.unindent)
        return "break"

    def on_typing(self, event: tk.Event[Any]) -> None:
        """Indent a blank line inside a function, unless its indentation has just been removed."""
        if event.char.strip() and event.char.isprintable() and not self.has_deleted:
            editing.indent_blank_line(self.text)
        self.has_deleted &= not event.char

    def toggle_comment(self) -> None:
        with editing.one_undo_step(self.text):
            editing.toggle_comment(self.text)

    def show_menu(self, event: tk.Event[Any]) -> None:
        text = self.text
        text.focus_set()
        if not text.tag_ranges("sel"):
            text.mark_set("insert", f"@{event.x},{event.y}")
        commands = [
            Command("edit.undo", partial(text.event_generate, "<<Undo>>"), "ctrl+z"),
            Command("edit.cut", partial(editing.cut, text), "ctrl+x"),
            Command("edit.copy", partial(text.event_generate, "<<Copy>>"), "ctrl+c"),
            Command("edit.paste", self.paste, "ctrl+v"),
            Command("edit.all", self.select_all, "ctrl+a"),
            Command("edit.comment", self.toggle_comment, "ctrl+/"),
        ]
        pop_up(self.canvas, commands + self.menu_extras)

    def on_control(self, event: tk.Event[Any]) -> str | None:
        """Run the shortcut for Ctrl and a letter, if there is one."""
        has_shift, has_alt = int(event.state) & 1, int(event.state) & ALT_ON_WINDOWS
        letter = event.keysym.upper() if has_shift else event.keysym.lower()
        if letter not in self.shortcuts or has_alt:
            return None
        self.shortcuts[letter]()
        return "break"

    def on_click(self, event: tk.Event[Any]) -> None:
        """Keep the cursor on the clicked line.

        After a click far to the right of a line, Tk 8.6.13 puts the cursor on the next line.
        """

        def stay_on_the_line() -> None:
            if self.text.get(place) == "\n" and not self.text.tag_ranges("sel"):
                for mark in self.text.mark_names():
                    if mark == "insert" or "anchor" in mark:  # where a selection would begin
                        self.text.mark_set(mark, place)

        place, self.has_deleted = self.text.index(f"@{event.x},{event.y}"), False
        self.after_idle(stay_on_the_line)

    def select_all(self) -> None:
        self.text.tag_add("sel", "1.0", "end-1c")

    def paste(self) -> None:
        try:
            code = self.clipboard_get()
        except tk.TclError:  # the clipboard holds no text
            return
        with editing.one_undo_step(self.text):
            editing.paste(self.text, code.replace("\r\n", "\n"))
        self.text.see("insert")

    # The line numbers, and the breakpoints among them. A mark moves with its line.

    def line_at(self, index: str) -> int:
        return int(self.text.index(index).split(".")[0])

    def breakpoints(self) -> list[int]:
        marks = [mark for mark in self.text.mark_names() if mark.startswith("breakpoint")]
        return sorted(set(map(self.line_at, marks)))

    def set_breakpoints(self, lines: Iterable[int]) -> None:
        text = self.text
        text.mark_unset(*[mark for mark in text.mark_names() if mark.startswith("breakpoint")])
        for line in lines:
            text.mark_set(f"breakpoint{line}", f"{line}.0")
        self.draw_numbers()

    def toggle_breakpoint(self, index: str) -> None:
        self.set_breakpoints({*self.breakpoints()} ^ {self.line_at(index)})

    def on_scroll(self, first: float, last: float) -> None:
        self.vertical_bar.set(first, last)
        self.draw_numbers()

    def draw_numbers(self) -> None:
        theme, text, right = self.canvas.theme, self.text, int(self.numbers["width"]) - 5
        self.numbers.delete("all")
        breakpoints = self.breakpoints()
        for line in range(self.line_at("@0,0"), self.line_at(f"@0,{text.winfo_height()}") + 1):
            if place := text.dlineinfo(f"{line}.0"):
                y, height = place[1], place[3]
                if line in breakpoints:
                    top, size = y + height * 0.15, height * 0.7
                    self.numbers.create_oval(3, top, 3 + size, top + size, fill=theme.bad, width=0)
                ink = theme.bad if "error" in text.tag_names(f"{line}.0") else theme.faint
                self.numbers.create_text(right, y, anchor="ne", text=line, font=self.font, fill=ink)
