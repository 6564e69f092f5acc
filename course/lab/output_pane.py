"""The pane under the editor: what a program prints, and the place where its input is typed."""

from __future__ import annotations

import tkinter as tk
from tkinter import ttk
from typing import Any, Callable

from common.texts import printable
from common.theme import block_colour
from course.lab.terminal import screen_of
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.text_box import style_text

COLOURS = "#ZSOJTI#"  # a terminal's eight colours, as those of our blocks
TEXT_SIZE = 14


class OutputPane(tk.Frame):
    """A Text. Only what follows the mark "typed" can be edited, and Enter sends it."""

    def __init__(self, canvas: ScaledCanvas, on_line: Callable[[str], object]) -> None:
        super().__init__(canvas)
        self.canvas, self.on_line = canvas, on_line
        self.shown, self.line_count = "", 1
        self.text = text = tk.Text(self, wrap="char", state="disabled", takefocus=0)
        scrollbar = ttk.Scrollbar(self, command=text.yview)
        text.configure(yscrollcommand=scrollbar.set)
        scrollbar.pack(side="right", fill="y")
        text.pack(fill="both", expand=True)
        text.mark_set("typed", "1.0")
        text.mark_gravity("typed", "left")
        text.bind("<KeyPress>", self.on_key)
        text.bind("<Button-1>", lambda event: text.focus_set())
        canvas.lasting_widgets.append(self)

    def restyle(self, box: Box) -> None:
        canvas, theme = self.canvas, self.canvas.theme
        style_text(self.text, canvas, canvas.font(TEXT_SIZE, mono=True), theme.card)
        self.text.configure(insertbackground=theme.warm, insertwidth=canvas.px(2))
        for number, letter in enumerate(COLOURS):
            self.text.tag_configure(f"text{number}", foreground=block_colour(letter))
            self.text.tag_configure(f"back{number}", background=block_colour(letter))
        self.text.tag_raise("sel")
        canvas.put_widget(self, box)

    def needed_height(self) -> float:
        """Return the height, in units, at which all the lines would be seen."""
        pixels = int(self.tk.call("font", "metrics", self.text["font"], "-linespace"))
        return self.line_count * pixels / self.canvas.zoom + 12

    def show(self, output: str, can_type: bool, show_end: bool) -> None:
        """Replace the output. What is being typed stays after it."""
        text = self.text
        text.configure(state="normal")
        if not (can_type and output):  # the program has ended, or another has begun
            text.delete("typed", "end")
        typed = text.get("typed", "end-1c")
        if output != self.shown:
            self.shown, lines = output, screen_of(output)
            self.line_count, pieces = len(lines), []
            for line in lines:
                for words, (colour, back) in line:
                    pieces += [printable(words), f"text{colour} back{back}"]
                pieces += ["\n", ""]
            text.delete("1.0", "end")
            text.insert("end", "", "", *pieces[:-2])
            text.mark_set("typed", "end-1c")
            text.insert("end", typed)
            text.see("end" if show_end else "1.0")
        text.configure(state="normal" if can_type else "disabled")

    def on_key(self, event: tk.Event[Any]) -> str | None:
        """Keep the keys that edit within the typed line."""
        text, is_copy = self.text, event.keysym.lower() in ("c", "a") and int(event.state) & 4
        edits = event.char or event.keysym in ("Delete", "BackSpace", "Return")
        if is_copy or text["state"] == "disabled" or not edits:
            return None
        if text.tag_nextrange("sel", "1.0", "typed"):
            text.tag_remove("sel", "1.0", "end")
        if text.compare("insert", "<", "typed"):
            text.mark_set("insert", "end")
        if event.keysym in ("Return", "KP_Enter"):
            line = text.get("typed", "end-1c")
            text.delete("typed", "end")
            self.on_line(line)
            return "break"
        is_at_the_start = text.compare("insert", "==", "typed") and not text.tag_ranges("sel")
        return "break" if event.keysym == "BackSpace" and is_at_the_start else None
