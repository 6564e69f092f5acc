"""Open a console window for this process. Import this on Windows only."""

from __future__ import annotations

import ctypes
import msvcrt
import os
import sys
from ctypes import wintypes

assert sys.platform == "win32"

kernel32 = ctypes.windll.kernel32
STREAMS = [("stdin", "CONIN$", "r"), ("stdout", "CONOUT$", "w"), ("stderr", "CONOUT$", "w")]
WITH_COLOUR_CODES = 7  # the usual two flags of a console's output, and virtual terminal sequences


def open_console() -> None:
    """Open a new one. A command prompt does not wait for our exe, and would take the keys."""
    kernel32.FreeConsole()
    kernel32.AllocConsole()
    for number, (name, device, mode) in enumerate(STREAMS):
        opened = os.open(device, os.O_RDWR)
        if opened != number:
            os.dup2(opened, number)
            os.close(opened)
        kernel32.SetStdHandle(-10 - number, handle_of(number))
        stream = open(number, mode, 1, "utf-8", "replace", closefd=False)  # noqa: SIM115
        vars(sys).update({name: stream, f"__{name}__": stream})
    kernel32.SetConsoleMode(handle_of(1), WITH_COLOUR_CODES)


def handle_of(descriptor: int) -> wintypes.HANDLE:
    return wintypes.HANDLE(msvcrt.get_osfhandle(descriptor))


def has_printed() -> bool:
    sys.stdout.flush()
    facts = (ctypes.c_short * 11)()  # CONSOLE_SCREEN_BUFFER_INFO: the size, and then the cursor
    kernel32.GetConsoleScreenBufferInfo(handle_of(1), facts)
    return bool(facts[2] or facts[3])
