"""Make the keys in text fields work as they do in other programs. Tk's follow Emacs."""

from __future__ import annotations

import sys
import tkinter as tk

EDITING_WIDGETS = ("Text", "Entry", "TEntry")
EMACS_KEYS = [f"<Control-{key}>" for key in [*"abdefhiknoptwy", "slash", "backslash", "space"]]
EMACS_KEYS += ["<Meta-d>", "<Meta-BackSpace>", "<Meta-Delete>", "<Insert>"]


def remove_emacs_keys(root: tk.Tk) -> None:
    if sys.platform != "darwin":  # there, other programs have them too
        for key in EMACS_KEYS:
            for widget in EDITING_WIDGETS:
                root.unbind_class(widget, key)
        for action in root.event_info():
            root.event_delete(action, *EMACS_KEYS)
    root.event_add("<<SelectAll>>", "<Control-a>", "<Control-Lock-A>")
