"""Open a file in another program: a text editor, a browser or a spreadsheet."""

from __future__ import annotations

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from common.launch import launch
from engine.problem import Problem

LINUX_EDITORS = ["gnome-text-editor", "gedit", "kate", "mousepad", "xed", "pluma", "xdg-open"]
DOCUMENTS = {  # the kinds of file that the system shows. Many others it would run.
    ".docx", ".doc", ".wps", ".odt", ".pdf", ".pptx", ".ppt", ".xlsx", ".xls", ".txt", ".md",
    ".html", ".png", ".jpg", ".jpeg", ".gif", ".bmp", ".mp4", ".wav", ".mp3",
}  # fmt: skip


def open_in_editor(path: Path) -> None:
    """Open a file in a text editor. On Windows, the default program would run a .py file."""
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
    """Open a web page, a workbook or a folder in the system's default program."""
    try:
        file = str(path.resolve(strict=True))
        if sys.platform == "win32":
            os.startfile(file)
        else:
            launch(["open" if sys.platform == "darwin" else "xdg-open", file])
    except OSError:
        raise Problem("no_viewer", file=path) from None


def open_untrusted(path: Path) -> None:
    """Open a student's document. If the file is anything else, open only the folder around it."""
    mark_untrusted(path)
    open_document(path if path.suffix.lower() in DOCUMENTS else path.parent)


def mark_untrusted(path: Path) -> None:
    """Tell Windows that a file is from the internet. Office then opens it in Protected View."""
    if sys.platform == "win32":
        with suppress(OSError):  # a USB stick with FAT has no such streams
            Path(f"{path}:Zone.Identifier").write_bytes(b"[ZoneTransfer]\r\nZoneId=3\r\n")
