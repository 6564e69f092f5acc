"""A menu that pops up at the mouse."""

from __future__ import annotations

import tkinter as tk
from typing import Sequence

from common.saved.bindings import label
from common.texts import text
from gui.widgets.buttons import Command
from gui.widgets.canvas import ScaledCanvas


def pop_up(canvas: ScaledCanvas, commands: Sequence[Command]) -> tk.Menu:
    """Show a menu. It belongs to the window, so a redraw of the screen does not close it."""
    root, theme = canvas.winfo_toplevel(), canvas.theme
    menu = tk.Menu(
        root, name="pop_up", tearoff=False, font=canvas.font(15)
    )  # this replaces the last
    menu.configure(background=theme.card, foreground=theme.text, relief="solid", borderwidth=1)
    menu.configure(activebackground=theme.chosen, activeforeground=theme.text, activeborderwidth=0)
    for command in commands:
        key = label(command.hotkey) if command.hotkey else ""
        menu.add_command(label=text(command.name), command=command.action, accelerator=key)
    menu.tk_popup(*root.winfo_pointerxy())
    return menu
