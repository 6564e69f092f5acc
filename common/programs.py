"""Start other programs: a sound player, a text editor, or this program again."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from pathlib import Path

from engine.problem import Problem

IS_EXE = getattr(sys, "frozen", False)
LINUX_EDITORS = ["gnome-text-editor", "gedit", "kate", "mousepad", "xed", "pluma", "xdg-open"]


def own_command() -> list[str]:
    """Return the command that starts this program."""
    script = Path(__file__).resolve().parent.parent / "tetris.py"
    return [sys.executable] if IS_EXE else [sys.executable, str(script)]


def launch(command: list[str]) -> subprocess.Popen[bytes]:
    """Start one of the system's programs, quietly, and without the exe's own libraries."""
    environment = dict(os.environ)
    if IS_EXE:
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    nowhere = subprocess.DEVNULL
    return subprocess.Popen(command, env=environment, stdin=nowhere, stdout=nowhere, stderr=nowhere)


def open_in_editor(path: Path) -> None:
    """Name the editor: on Windows, merely opening a .py file would run it."""
    if sys.platform == "win32":
        editors = [["notepad.exe"]]
    elif sys.platform == "darwin":
        editors = [["open", "-t"]]
    else:
        editors = [[name] for name in LINUX_EDITORS]
    for editor in editors:
        if shutil.which(editor[0]):
            launch([*editor, str(path.resolve())])
            return
    raise Problem("no_editor", file=path)


def open_document(path: Path) -> None:
    """Show a page, a workbook or a folder in the program that the system has for it."""
    try:
        if sys.platform == "win32":
            os.startfile(path.resolve(strict=True))
        else:
            launch(
                ["open" if sys.platform == "darwin" else "xdg-open", str(path.resolve(strict=True))]
            )
    except OSError:
        raise Problem("no_viewer", file=path) from None
