"""The system's dialogs for opening and saving a file."""

from __future__ import annotations

import tkinter as tk
from tkinter import filedialog
from typing import Any

from common.texts import text
from gui.input.keyboard import use_input_method

REPLAYS, BOARDS, PROGRAMS = (".json",), (".txt",), (".py", ".txt")


def choose_file(
    root: tk.Tk, title: str, endings: tuple[str, ...], new_name: str = "", may_replace: bool = True
) -> str:
    """Ask for a file to open or, if a name is suggested, for one to write. "" is none."""
    kinds = [(" ".join(endings), endings), (text("all_files"), "*")]
    options: dict[str, Any] = {"parent": root, "title": text(title), "filetypes": kinds}
    try:
        use_input_method(root, True)
        if new_name:
            options.update(initialfile=new_name, confirmoverwrite=may_replace)
            chosen = filedialog.asksaveasfilename(defaultextension=endings[0], **options)
        else:
            chosen = filedialog.askopenfilename(**options)
        use_input_method(root, False)
        root.focus_force()
    except tk.TclError:  # Ctrl+Q has closed the window under the dialog
        return ""
    return str(chosen or "")
