"""The Tk window as the system sees it: its size, its icon, its end."""

from __future__ import annotations

import os
import signal
import sys
import tkinter as tk
from typing import Callable

from engine.problem import Problem
from gui.icon import icon_squares
from gui.page import HEIGHT, WIDTH
from gui.tiles import fill

LEAST_ZOOM = 0.6


def new_root() -> tk.Tk:
    """On X11, over half of Tk's start goes on reading how to compose accents. We need none."""
    chosen = os.environ.get("XCOMPOSEFILE")
    os.environ["XCOMPOSEFILE"] = chosen or os.devnull
    try:
        return tk.Tk(className="Tetris")
    finally:
        if not chosen:
            del os.environ["XCOMPOSEFILE"]  # an editor that we start does need them


def create() -> tuple[tk.Tk, float]:
    """Return a window that fits the screen, and its pixels for each unit."""
    if sys.platform == "win32":
        from common import windows

        windows.ask_for_real_pixels()
    try:
        root = new_root()
    except tk.TclError as error:
        raise Problem("no_display", reason=str(error).split("\n")[0]) from None
    screen_width, screen_height = root.winfo_screenwidth(), root.winfo_screenheight()
    scaling = max(1, round(root.winfo_fpixels("1i") / 96 * 4) / 4)  # 1.25 at 125%, and so on
    spare = screen_height - 80 * scaling  # the title bar and the task bar need some
    zoom = max(LEAST_ZOOM, min(scaling, screen_width / WIDTH, spare / HEIGHT))
    width, height = round(WIDTH * zoom), round(HEIGHT * zoom)
    left, top = max(0, (screen_width - width) // 2 - 4), max(0, int(spare - height) // 2)
    root.geometry(f"{width}x{height}+{left}+{top}")
    root.minsize(round(WIDTH * LEAST_ZOOM), round(HEIGHT * LEAST_ZOOM))

    icon = tk.PhotoImage(master=root, width=64, height=64)
    for colour, corners in icon_squares(64):
        fill(icon, colour, *corners)
    root.iconphoto(True, icon)
    if sys.platform == "win32":
        windows.switch_off_input_method(root.winfo_id())
    use_input_method(root, False)
    root.focus_force()
    return root, min(width / WIDTH, height / HEIGHT)


def use_input_method(root: tk.Tk, is_wanted: bool) -> None:
    """On X11: a Chinese input method is for typing file names, not for W A S D."""
    root.tk.call("tk", "useinputmethods", is_wanted)


def toggle_full_screen(root: tk.Tk) -> None:
    root.attributes("-fullscreen", not root.attributes("-fullscreen"))


def destroy(root: tk.Tk) -> None:
    for pending in root.tk.splitlist(root.tk.call("after", "info")):
        root.tk.call("after", "cancel", pending)
    root.destroy()


def close_on_signals(root: tk.Tk, close: Callable[[], None]) -> None:
    """Ctrl+C, a closed terminal or logging out keeps the game as closing the window does.

    Python handles a signal only when Tk next wakes, so the signal also writes to a pipe.
    """
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)  # Windows has no SIGHUP
        if number and signal.getsignal(number) != signal.SIG_IGN:  # as it is under nohup
            signal.signal(number, lambda *_: root.after_idle(close))
    if sys.platform != "win32":
        read_end, write_end = os.pipe()
        os.set_blocking(write_end, False)
        signal.set_wakeup_fd(write_end)
        root.tk.createfilehandler(read_end, tk.READABLE, lambda *_: os.read(read_end, 64))
