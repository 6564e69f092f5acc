"""Give a student's program somewhere to print and type: a console, or the Lab's output pane."""

from __future__ import annotations

import builtins
import os
import re
import shutil
import sys
from contextlib import contextmanager, suppress
from typing import Any, Iterable, Iterator

from common.texts import text
from engine.problem import Problem

CLEAR, WAITING_FOR_INPUT = "\x1b[2J\x1b[H", "\x1b[5n"
NEEDS_A_CONSOLE = re.compile(r"(?m)^\s*(?:import|from)\b.*\b(msvcrt|getpass|curses|termios)\b")
TERMINALS = ["x-terminal-emulator", "xterm", "konsole"]  # each takes a command after -e


def needs_console(sources: Iterable[str]) -> bool:
    """Return whether a program reads single keys, which only a real console can give it."""
    return any(map(NEEDS_A_CONSOLE.search, sources))


def terminal_command() -> list[str]:
    """Return what to put before a command so that it runs in a terminal. Windows needs nothing."""
    if sys.platform == "win32":
        return []
    for name in filter(shutil.which, TERMINALS):
        return [name, "-e"]
    raise Problem("no_terminal")


def lacks_console() -> bool:
    """Return whether this is the Windows exe, and its output is not going to a pipe or a file."""
    return sys.platform == "win32" and sys.__stdout__ is None


@contextmanager
def own_console() -> Iterator[None]:
    """Run a program in a console that closes with it. If it has printed, wait for Enter first."""
    if sys.platform == "win32":
        from course.checker import windows_console

        windows_console.open_console()
    try:
        yield
    finally:
        with suppress(EOFError, OSError, ValueError):
            if sys.platform != "win32" or windows_console.has_printed():
                input("\n" + text("lab.console_end"))


def use_output_pane() -> None:
    """Tell the Lab when input() waits, and let `cls` and `pause` work without a console."""
    ask, system = builtins.input, os.system

    def ask_in_the_lab(prompt: object = "") -> str:
        return ask(f"{prompt}{WAITING_FOR_INPUT}")

    def run_command(command: Any) -> int:
        name = str(command).strip().lower()
        if name in ("cls", "clear"):
            print(CLEAR, end="", flush=True)
        elif name == "pause":
            ask_in_the_lab(text("lab.pause"))
        return 0 if name in ("cls", "clear", "pause") else system(command)

    vars(builtins)["input"], vars(os)["system"] = ask_in_the_lab, run_command
