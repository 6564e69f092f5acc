"""Give each key one name, whatever the system, the version of Tk and the keyboard's layout."""

from __future__ import annotations

import re
import sys
import tkinter as tk
from typing import Any, Callable

from common.saved.bindings import STANDARD_NAMES

SHIFT, CONTROL = 0x1, 0x4  # in event.state
COMMAND = 0x8  # on macOS; on Windows this bit is NumLock

FASTER = {"plus": +1, "Right": +1, "Up": +1, "minus": -1, "Left": -1, "Down": -1}  # when watching
SAME_KEY = {
    "KP_Left": "KP_4", "KP_Right": "KP_6", "KP_Up": "KP_8", "KP_Down": "KP_2",
    "KP_Home": "KP_7", "KP_Prior": "KP_9", "KP_End": "KP_1", "KP_Next": "KP_3",
    "KP_Begin": "KP_5", "KP_Insert": "KP_0", "KP_Enter": "Return", "ISO_Left_Tab": "shift+Tab",
    "KP_Add": "plus", "equal": "plus", "KP_Subtract": "minus", "underscore": "minus",
    "greater": "period", "less": "comma", "question": "slash",
}  # fmt: skip

# What is printed on the keys of a US keyboard, by keycode.
PLACES = {
    "win32": {
        **dict(enumerate("0123456789", 48)),
        **dict(enumerate("abcdefghijklmnopqrstuvwxyz", 65)),
        **dict(enumerate(";=,-./`", 186)),
        **dict(enumerate("[\\]'", 219)),
    },
    "darwin": {
        **dict(enumerate("asdfhgzxcv", 0)),
        **dict(enumerate("bqweryt123465=97-80]ou[ip", 11)),
        **dict(enumerate("lj'k;\\,/nm.", 37)),
        50: "`",
    },
    "x11": {
        **dict(enumerate("1234567890-=", 10)),
        **dict(enumerate("qwertyuiop[]", 24)),
        **dict(enumerate("asdfghjkl;'`", 38)),
        **dict(enumerate("\\zxcvbnm,./", 51)),
    },
}
A_CODES = {"win32": 65, "darwin": 0, "x11": 38}
KEYPAD_CODES = {"win32": list(range(96, 106)), "darwin": [*range(82, 90), 91, 92], "x11": []}
SYSTEM = sys.platform if sys.platform in PLACES else "x11"


def key_code(event: tk.Event[Any], system: str = SYSTEM) -> int | str:
    """Return what identifies the key itself, whatever Shift, CapsLock and the layout are.

    On macOS that is the keycode's top byte. Up to Tk 8.6.10 that byte is always 0, and the
    keysym has to do.
    """
    if system != "darwin":
        return event.keycode
    if has_old_keycodes(event.widget):
        name = STANDARD_NAMES.get(event.keysym, event.keysym)
        return SAME_KEY.get(name, name).lower()
    return event.keycode >> 24 & 0xFF


def has_old_keycodes(widget: tk.Misc) -> bool:
    version = re.findall(r"\d+", str(widget.getvar("tk_patchLevel")))
    return [int(number) for number in version] <= [8, 6, 10]


def is_other_alphabet(event: tk.Event[Any]) -> bool:
    return event.keysym == "??" or not (event.keysym + event.char).isascii()


def key_name(event: tk.Event[Any], system: str, is_latin_layout: Callable[[], bool]) -> str:
    """Return a name such as "a", "Left", "KP_4" or "ctrl+q"."""
    code, name, state = key_code(event, system), event.keysym, int(event.state)
    place = PLACES[system].get(code, "") if isinstance(code, int) else ""
    is_game_place = place.isalpha() or place in (".", "/")
    if code in KEYPAD_CODES[system]:
        name = f"KP_{KEYPAD_CODES[system].index(int(code))}"
    elif (is_game_place and is_other_alphabet(event)) or (
        place not in ("", name) and not is_latin_layout()
    ):
        name = place
    elif name == "Tab" and state & SHIFT:
        name = "shift+Tab"
    name = STANDARD_NAMES.get(name, name)
    name = SAME_KEY.get(name, name)
    if len(name) > 1:
        return name
    modifiers = CONTROL | COMMAND if system == "darwin" else CONTROL
    name = name.lower() if name.isascii() else name
    return f"ctrl+{name}" if state & modifiers else name
