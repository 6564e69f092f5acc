"""The system's dialogs for opening and saving a file."""

from __future__ import annotations

import tkinter as tk
from tkinter import filedialog
from typing import Any, Callable

from common.texts import text
from gui.input.keyboard import use_input_method

REPLAYS, BOARDS, PROGRAMS = (".json",), (".txt",), (".py", ".txt")


def choose_file(
    root: tk.Tk,
    title: str,
    endings: tuple[str, ...],
    new_name: str = "",
    may_replace: bool = True,
    **options: object,
) -> str:
    """Ask for a file to open or, if a name is suggested, for one to write. "" is none."""
    kinds = [(" ".join(endings), endings), (text("all_files"), "*")]
    if not new_name:
        return ask(filedialog.askopenfilename, root, title, filetypes=kinds, **options)
    options.update(initialfile=new_name, confirmoverwrite=may_replace, filetypes=kinds)
    return ask(filedialog.asksaveasfilename, root, title, defaultextension=endings[0], **options)


def choose_folder(root: tk.Tk, title: str) -> str:
    return ask(filedialog.askdirectory, root, title)


def set_dialog_language(root: tk.Tk) -> None:
    """On Linux the dialogs are Tk's own. It keeps each for next time, in its first language."""
    if root.tk.call("tk", "windowingsystem") == "x11":
        root.tk.call("::msgcat::mclocale", text("language.tk"))
        root.tk.eval("namespace eval ::tk {::msgcat::mcload [file join $::tk_library msgs]}")
        root.tk.call("destroy", ".__tk_filedialog", ".__tk_choosedir")


def ask(dialog: Callable[..., Any], root: tk.Tk, title: str, **options: object) -> str:
    try:
        set_dialog_language(root)
        use_input_method(root, True)
        chosen = dialog(parent=root, title=text(title), **options)
        use_input_method(root, False)
        root.focus_force()
    except tk.TclError:  # Ctrl+Q has closed the window under the dialog
        return ""
    return str(chosen or "")
