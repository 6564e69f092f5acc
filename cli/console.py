"""Print to whatever is there: a terminal, a pipe in any code page, or no console at all."""

from __future__ import annotations

import io
import os
import sys

from common.texts import text

unseen = io.StringIO()  # what was printed while there was no console


def prepare() -> None:
    """A Windows exe without a console window starts with no stdout and no stderr."""
    if sys.platform == "win32" and None in (sys.stdout, sys.stderr):
        from common.windows import attach_console

        if attach_console():
            screen = open("CONOUT$", "w", encoding="utf-8", buffering=1)  # noqa: SIM115
            sys.stdout, sys.stderr = sys.stdout or screen, sys.stderr or screen
    sys.stdout, sys.stderr = sys.stdout or unseen, sys.stderr or unseen
    fit_language()


def fit_language() -> None:
    """Print in UTF-8 if the console's encoding lacks the language's characters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            can_spell = b"?" not in text("language.name").encode(stream.encoding, "replace")
            stream.reconfigure(encoding=None if can_spell else "utf-8", errors="backslashreplace")


def complain(message: str) -> None:
    print(message, file=sys.stderr)


def stop_printing() -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def forget_unseen() -> None:
    unseen.seek(0)
    unseen.truncate()


def finish(seconds: int = 0) -> None:
    """If there is no console, show what was printed in a dialog."""
    words = unseen.getvalue().strip()
    forget_unseen()
    if sys.platform == "win32" and words:
        from common.windows import message_box

        message_box(text("title"), words[-3000:], seconds)
