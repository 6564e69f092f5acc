"""Turn Tk's key events into Keys, and know which are held down."""

from __future__ import annotations

import sys
import tkinter as tk
from typing import Any, NamedTuple

from common.saved.bindings import DEFAULTS
from engine.problem import Problem
from gui.input.key_names import A_CODES, SYSTEM, key_code, key_name

BUTTON_5 = 0x1000  # in event.state

# On Windows, Tk takes these for the window's menu: a release would be lost, and a tap on Alt
# would stop the game. <Alt-KeyPress> stays, for Alt+F4.
MENU_KEYS = ["<Alt-KeyRelease>"]
MENU_KEYS += [
    f"<Key{kind}-{key}>" for kind in ("Press", "Release") for key in ("Alt_L", "Alt_R", "F10")
]


class Key(NamedTuple):
    """One press of a key."""

    name: str
    is_repeat: bool = False  # the system's own repeat of a key that is held


class Keyboard:
    """The keys that are down, in the order in which they were pressed."""

    def __init__(self, root: tk.Tk) -> None:
        self.root = root
        self.held: dict[int | str, str] = {}
        self.released: tuple[int | str, int, str] = (-1, 0, "")  # the latest: code, time and name
        self.a_key = "a"  # the keysym that the layout has in the place of A
        self.in_doubt: set[int | str] = set()  # held keys whose release may have been lost
        root.bind_all("<KeyRelease>", self.release)
        root.bind("<Destroy>", self.on_destroy)
        root.bind("<Button5-KeyRelease>", self.note_a_key)
        for sequence in MENU_KEYS:
            root.unbind_all(sequence)

    def press(self, event: tk.Event[Any]) -> Key:
        """Windows repeats a held key as presses; X11 and macOS as a release and a press at once."""
        code = key_code(event)
        released_code, released_at, name = self.released
        if SYSTEM != "win32" and code == released_code and 0 <= event.time - released_at <= 2:
            self.held[code] = name
        elif code in self.in_doubt:
            self.held.pop(code, None)
        self.in_doubt.discard(code)
        is_repeat = code in self.held
        if not is_repeat:
            self.held[code] = key_name(event, SYSTEM, self.is_latin_layout)
        return Key(self.held[code], is_repeat)

    def release(self, event: tk.Event[Any]) -> None:
        code = key_code(event)
        if code in self.held:
            self.released = (code, event.time, self.held.pop(code))

    def on_destroy(self, event: tk.Event[Any]) -> None:
        """X11 sends a release to the widget under the mouse. If that is destroyed, it is lost."""
        if SYSTEM == "x11":
            self.in_doubt.update(self.held)

    def forget(self) -> None:
        """Once the window has lost the focus, no release will come."""
        self.held.clear()

    def is_latin_layout(self) -> bool:
        """Ask Tk what the A key types, by sending a release that no real key would.

        A key's own name cannot tell: Hebrew has a / on Q, and so may a Latin layout.
        """
        code = A_CODES[SYSTEM]
        self.root.event_generate("<KeyRelease>", keycode=code, state=BUTTON_5)
        return len(self.a_key) == 1 and self.a_key.isascii()

    def note_a_key(self, event: tk.Event[Any]) -> str:
        self.a_key = event.keysym
        return "break"


def check_key_names(root: tk.Tk) -> None:
    """Refuse a misspelt name in ACTIONS, such as "Space". No key would ever have it."""
    for actions in DEFAULTS.values():
        for action, name in [(a, name) for a in actions for name in actions[a] if len(name) > 1]:
            try:
                root.bind_class("NoWidget", f"<Key-{name}>", "break")
            except tk.TclError:
                raise Problem("bad_key_name", action=action, key=name) from None


def use_input_method(root: tk.Tk, is_wanted: bool) -> None:
    """A Chinese input method is for typing text. In a game it would swallow W A S D."""
    root.tk.call("tk", "useinputmethods", is_wanted)  # tkinter has no method for this
    if sys.platform == "win32":
        from common import windows

        windows.use_input_method(root.winfo_id(), is_wanted)
