"""The program's window: it takes Tk's events and hands them to the screen on top."""

from __future__ import annotations

import re
import tkinter as tk
from contextlib import suppress
from typing import Any

from common.saved.settings import Settings
from common.saved.store import Store
from common.texts import explain, text
from engine.problem import Problem
from gui import system
from gui.find_screen import find_screen
from gui.input.editing_keys import remove_emacs_keys
from gui.widgets.buttons import NAVIGATION
from gui.window import Window


def lines_behind(error: BaseException) -> str:
    """Return the last few lines of ours through which an error came, the innermost first."""
    places, trace = [], error.__traceback__
    while trace:
        module = str(trace.tb_frame.f_globals.get("__name__"))
        if module.split(".")[0] in ("engine", "common", "gui", "course"):
            places.append(f"{module.replace('.', '/')}.py:{trace.tb_lineno}")
        trace = trace.tb_next
    return "  <  ".join(places[:-4:-1])


class App:
    """A Window, and the functions that Tk calls when something happens to it."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self.window = window = Window(store, settings, find_screen)
        self.keys_for_every_screen = {
            "F1": window.toggle_help,
            "h": window.toggle_help,
            "m": window.toggle_sound,
            "F11": window.toggle_full_screen,
        }
        root = window.root
        remove_emacs_keys(root)
        root.bind("<KeyPress>", self.on_press)
        root.bind("<FocusOut>", self.on_focus_out)
        root.bind("<Configure>", window.on_resize)
        root.bind_all("<Control-q>", lambda event: window.close())  # even in a file dialog
        system.call_at_the_end(root, window.close, window.save)
        root.report_callback_exception = self.on_error

    def on_press(self, event: tk.Event[Any]) -> str | None:
        """Every key starts here."""
        key = self.window.keyboard.press(event)
        screen = self.window.top
        if not key.is_repeat:
            self.window.notice.hide_if_brief()
        if key.name == "ctrl+q":
            self.window.close()
        elif key.name not in self.keys_for_every_screen or screen.takes_key(key):
            screen.on_key(key)
        elif not key.is_repeat:
            self.keys_for_every_screen[key.name]()
        return "break" if key.name in NAVIGATION else None  # or Tk would act on it too

    def on_focus_out(self, event: tk.Event[Any]) -> None:
        if self.window.screens and not system.has_focus(self.window.root):
            self.window.keyboard.forget()
            self.window.top.on_focus_lost()

    def on_error(self, kind: type[BaseException], error: BaseException, trace: Any) -> None:
        """Bad input gets its explanation. Anything else is our bug: log it, and go to the menu."""
        window = self.window
        if isinstance(error, Problem) and not window.is_closed:
            words = explain(error)  # it is worded to follow a file's name
            is_word = re.match("[a-z]+ ", words) and words.split()[0] not in error.facts.values()
            words = words[0].upper() + words[1:] if is_word else words
            window.open("message", "error.problem", words)
            return
        log = window.store.log(error)
        if window.is_closed:
            return
        while window.screens:
            with suppress(Exception):  # the screen that failed may fail again as it closes
                window.remove_top()
        window.go_to_menu()
        words = text("error.words", error=repr(error)[:2000], place=lines_behind(error), log=log)
        window.open("message", "error.title", words)
