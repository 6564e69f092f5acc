"""A line to type in."""

from __future__ import annotations

import tkinter as tk

from gui.widgets.box import Box
from gui.widgets.buttons import Action
from gui.widgets.canvas import ScaledCanvas


class Field(tk.Entry):
    """An Entry in the theme's colours, with a faint hint while it is empty and not in use."""

    def __init__(self, canvas: ScaledCanvas, on_change: Action, words: str = "") -> None:
        self.words = tk.StringVar(canvas, words)
        super().__init__(canvas, textvariable=self.words, relief="flat", highlightthickness=1)
        self.canvas = canvas
        self.hint = tk.Label(self, borderwidth=0, cursor="xterm")
        self.hint.bind("<Button-1>", lambda event: self.begin())
        self.bind("<<Paste>>", self.delete_selection)  # on Linux, Tk would keep it
        self.bind("<FocusIn>", self.show_hint)
        self.bind("<FocusOut>", self.show_hint)
        self.words.trace_add("write", lambda *_: on_change())
        self.words.trace_add("write", self.show_hint)

    def restyle(self, box: Box, size: float, hint: str = "") -> None:
        """Take a place on the canvas, and its theme and zoom. What has been typed stays."""
        canvas, theme, font = self.canvas, self.canvas.theme, self.canvas.font(size)
        self.configure(font=font, background=theme.well, foreground=theme.text)
        self.configure(highlightbackground=theme.edge, highlightcolor=theme.accent)
        self.configure(insertbackground=theme.text, borderwidth=canvas.px(4))
        self.hint.configure(text=hint, font=font, background=theme.well, foreground=theme.faint)
        canvas.put_widget(self, box)
        self.show_hint()

    def show_hint(self, *event: object) -> None:
        self.hint.place_forget()
        if self.hint["text"] and not self.get() and not self.has_focus():
            self.hint.place(x=0, rely=0.5, anchor="w")

    def has_focus(self) -> bool:
        return self.focus_lastfor() is self

    def delete_selection(self, event: object) -> None:
        if self.selection_present():
            self.delete("sel.first", "sel.last")

    def begin(self) -> None:
        self.focus_set()
        self.select_range(0, "end")

    def end(self) -> None:
        """Empty it, and give the keys back to the screen."""
        self.delete(0, "end")
        self.winfo_toplevel().focus_set()

    def destroy(self) -> None:
        """Tcl holds a trace until it is removed, and with it this field's whole screen."""
        for _, command in self.words.trace_info():
            self.words.trace_remove("write", command)
        super().destroy()
        del self.words  # now, or the garbage collector might call Tk from another thread
