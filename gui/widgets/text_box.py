"""Text to read: it scrolls, and it can be selected and copied."""

from __future__ import annotations

import tkinter as tk
from functools import partial
from tkinter import ttk

from common.line_breaks import wrapped_lines
from common.texts import printable
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas

SCROLLBAR, MARGIN = 16, 4  # in units
SCROLLS = {
    "Up": (-1, "units"),
    "Down": (+1, "units"),
    "Prior": (-1, "pages"),
    "Next": (+1, "pages"),
}


def style_text(
    text: tk.Text, canvas: ScaledCanvas, font: tuple[str, int, str], background: str
) -> None:
    theme, margin = canvas.theme, canvas.px(MARGIN)
    text.configure(font=font, background=background, foreground=theme.text)
    text.configure(borderwidth=0, highlightthickness=0, padx=margin, pady=margin)
    text.configure(selectbackground=theme.accent, inactiveselectbackground=theme.accent)
    text.configure(selectforeground=theme.back)


class TextBox(tk.Frame):
    """A Text and its scrollbar, in a box on a canvas. Text tagged "layout" is never copied."""

    def __init__(
        self, canvas: ScaledCanvas, box: Box, size: float, background: str, mono: bool = False
    ) -> None:
        super().__init__(canvas, background=background)
        self.font = canvas.font(size, mono=mono)
        self.line_width = canvas.px(box.width - SCROLLBAR - 3 * MARGIN)
        self.measure = partial(canvas.measure, self.font)
        self.text = tk.Text(self, wrap="word", state="disabled", takefocus=0)
        style_text(self.text, canvas, self.font, background)
        self.scrollbar = ttk.Scrollbar(self, command=self.text.yview)
        self.text.configure(yscrollcommand=self.on_scroll)

        self.text.grid(row=0, column=0, sticky="nsew")
        self.scrollbar.grid(row=0, column=1, sticky="nse")
        self.rowconfigure(0, weight=1)
        self.columnconfigure(0, weight=1)
        self.columnconfigure(1, minsize=canvas.px(SCROLLBAR))
        canvas.put_widget(self, box)
        # A click must not take the keys away from the screen.
        self.text.bind("<FocusIn>", lambda event: self.winfo_toplevel().focus_set())

    def on_scroll(self, first: float, last: float) -> None:
        """Move the scrollbar, and hide it while all the text is in sight."""
        self.scrollbar.set(first, last)
        if (float(first), float(last)) == (0, 1):
            self.scrollbar.grid_remove()
        else:
            self.scrollbar.grid()

    def add(self, words: str, colour: str = "", at: str = "end") -> None:
        self.text.mark_set("adding", at)  # a mark moves on with what is inserted at it
        tags = (colour,) if colour else ()
        if colour:
            self.text.tag_configure(colour, foreground=colour)
            self.text.tag_raise("sel")
        self.text.configure(state="normal")
        for paragraph in printable(words).splitlines(keepends=True):
            first, *rest = wrapped_lines(paragraph, self.line_width, self.measure)
            self.text.insert("adding", first, tags)
            for line in rest:
                self.text.insert("adding", "\n", "layout", line, tags)
        self.text.configure(state="disabled")

    def replace_text(self, words: str, show_end: bool) -> None:
        self.text.configure(state="normal")
        self.text.delete("1.0", "end")
        self.add(words)
        if show_end:
            self.text.see("end")

    def on_key(self, key: Key) -> bool:
        """Scroll, select all or copy. Return whether the key was one of those."""
        if key.name in SCROLLS:
            self.text.yview("scroll", *SCROLLS[key.name])
        elif key.name in ("Home", "End"):
            self.text.see("1.0" if key.name == "Home" else "end")
        elif key.name == "ctrl+a":
            self.text.tag_add("sel", "1.0", "end")
        elif key.name == "ctrl+c":
            self.copy()
        else:
            return False
        return True

    def copy(self) -> None:
        """Put the selection on the clipboard or, if nothing is selected, all the text."""
        start, end = self.text.tag_ranges("sel") or ("1.0", "end-1c")
        parts = self.text.dump(start, end, text=True)  # a part ends wherever a tag does
        wanted = [words for _, words, at in parts if "layout" not in self.text.tag_names(at)]
        self.clipboard_clear()
        self.clipboard_append("".join(wanted))
