"""The Tk window as the operating system sees it: its size, its icon, its focus, its end."""

from __future__ import annotations

import os
import signal
import sys
import tkinter as tk
from functools import partial
from typing import Callable

from common.theme import translate_colours
from engine.problem import Problem
from gui.input.keyboard import check_key_names, use_input_method
from gui.widgets.box import HEIGHT, WIDTH
from gui.widgets.canvas import as_hex
from gui.widgets.icon import icon_squares
from gui.widgets.tiles import fill

MIN_ZOOM = 0.6


def create_root() -> tuple[tk.Tk, float]:
    """Return a window that fits the display, and its pixels for each unit."""
    if sys.platform == "win32":
        from common import windows

        windows.ask_for_real_pixels()
    try:
        root = tk.Tk(className="Tetris")
    except tk.TclError as error:
        raise Problem("no_display", reason=str(error).split("\n")[0]) from None
    check_key_names(root)
    translate_colours(partial(as_hex, root))
    screen_width, screen_height = root.winfo_screenwidth(), root.winfo_screenheight()
    scaling = max(1, round(root.winfo_fpixels("1i") / 96 * 4) / 4)  # 1.25 at 125%, and so on
    spare = screen_height - 80 * scaling  # the title bar and the task bar need some
    zoom = max(MIN_ZOOM, min(scaling, screen_width / WIDTH, spare / HEIGHT))
    width, height = round(WIDTH * zoom), round(HEIGHT * zoom)
    left, top = max(0, (screen_width - width) // 2 - 4), max(0, int(spare - height) // 2)
    root.geometry(f"{width}x{height}+{left}+{top}")
    root.minsize(round(WIDTH * MIN_ZOOM), round(HEIGHT * MIN_ZOOM))

    icon = tk.PhotoImage(master=root, width=64, height=64)
    for colour, corners in icon_squares(64):
        fill(icon, colour, *corners)
    root.iconphoto(True, icon)
    use_input_method(root, False)
    root.bind("<Map>", lambda event: take_focus(root))
    return root, max(MIN_ZOOM, min(width / WIDTH, height / HEIGHT))


def take_focus(root: tk.Tk) -> None:
    """Take the keyboard once, when the window first appears. Before that it cannot be taken."""
    root.unbind("<Map>")
    (root.focus_lastfor() or root).focus_force()


def has_focus(root: tk.Tk) -> bool:
    try:
        return root.focus_get() is not None
    except KeyError:  # a widget that Tk made itself has it, such as a drop-down list
        return True


def call_at_the_end(root: tk.Tk, close: Callable[[], None], save: Callable[[], None]) -> None:
    """Each system has its own way of ending a program."""
    root.protocol("WM_DELETE_WINDOW", close)
    root.protocol("WM_SAVE_YOURSELF", save)  # Windows is logging off, unless somebody cancels
    root.tk.createcommand("::tk::mac::Quit", close)  # Cmd+Q, the Dock, logging out


def close_on_signals(root: tk.Tk, close: Callable[[], None]) -> None:
    """Let Ctrl+C, a closed terminal or logging out close the window properly.

    Python handles a signal only when Tk next wakes, so the signal also writes to a pipe.
    """
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)  # Windows has no SIGHUP
        if number and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):  # nohup
            signal.signal(number, lambda *_: root.after_idle(close))
    if sys.platform != "win32":
        read_end, write_end = os.pipe()
        os.set_blocking(write_end, False)
        signal.set_wakeup_fd(write_end)
        root.tk.createfilehandler(read_end, tk.READABLE, lambda *_: os.read(read_end, 64))
