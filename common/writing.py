"""Write files so that neither a crash nor a mistyped name destroys anything."""

from __future__ import annotations

import os
import time
from contextlib import suppress
from typing import Mapping, Pattern

from common.files import KB, FileName, decode, file_errors, refuse_folder
from engine.problem import Problem


def check_output(path: FileName, kind: Pattern[str]) -> None:
    """Refuse a file that cannot be written, or that exists and is of another kind.

    `kind` matches the start of the files that may be replaced. Call this before the work, so
    that nobody finds out after a long game.
    """
    target = os.path.realpath(path)
    is_new = not os.path.exists(path)
    refuse_folder(path)
    with file_errors(path):
        if not is_new and not is_of_kind(path, kind):
            raise Problem("other_kind")
        open(target, "ab").close()
        if is_new:
            os.remove(target)


def is_of_kind(path: FileName, kind: Pattern[str]) -> bool:
    """An empty file is of any kind, unless its name says that a person means to type in it."""
    if not os.path.isfile(path):
        return False  # a device or a pipe
    with open(path, "rb") as file:
        start = file.read(64 * KB)
    if not start:
        return not str(path).lower().endswith((".py", ".txt"))
    for cut in range(4):  # the last character may be cut in two
        with suppress(Problem):
            if kind.match(decode(start[: len(start) - cut])):
                return True
    return False


def write_output(path: FileName, data: bytes, kind: Pattern[str]) -> None:
    """Write a file that the user has named."""
    check_output(path, kind)
    write_bytes(path, data)


def write_bytes(path: FileName, data: bytes) -> None:
    write_files({path: data})


def write_files(files: Mapping[FileName, bytes]) -> None:
    """Write temporary files and then rename them, so that a full disk leaves every file as it was.

    A link is followed, and an existing file's permissions stay.
    """
    targets = {path: os.path.realpath(path) for path in files}
    ending = f".{os.getpid()}.tmp"
    try:
        for path, target in targets.items():
            refuse_folder(path)
            with file_errors(path), open(target + ending, "wb") as file:
                with suppress(OSError):  # a new file, or a USB stick without permissions
                    os.chmod(target + ending, os.stat(target).st_mode & 0o7777)
                file.write(files[path])
                file.flush()
                os.fsync(file.fileno())
        for path, target in targets.items():
            with file_errors(path):
                rename_over(target + ending, target)
    finally:
        for target in targets.values():
            with suppress(OSError):
                os.remove(target + ending)


def rename_over(source: FileName, target: FileName, seconds: float = 0.2) -> None:
    """Windows refuses for a moment while another window or a virus scanner reads the file."""
    for _ in range(round(seconds / 0.02)):
        with suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(0.02)
    os.replace(source, target)
