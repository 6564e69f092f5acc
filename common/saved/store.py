"""The folder of saved data. Trouble with it never stops the game, and never loses a file."""

from __future__ import annotations

import json
import os
import sys
import time
from contextlib import contextmanager, suppress
from typing import Any, Callable, Dict, Iterator

from common.files import FileName, file_errors, read_json
from common.programs import GAME_FOLDER, IS_EXE
from common.replay_files import MAX_REPLAY_BYTES
from common.saved.locks import wait_for_lock
from common.writing import write_bytes
from engine.problem import Problem

VERSION = 1  # of the format of each file, except those below
LATER_VERSIONS = {"scores": 2}  # the module that reads such a file also reads its earlier formats
Data = Dict[str, Any]
Check = Callable[[Data], bool]
Edit = Callable[[Data], object]


def data_folder() -> str:
    """Return the folder for this user's saved data. It may not exist yet."""
    if os.environ.get("TETRIS_HOME"):
        return os.environ["TETRIS_HOME"]
    portable = os.path.join(
        os.path.dirname(sys.executable) if IS_EXE else GAME_FOLDER, "tetris-data"
    )
    if os.path.isdir(portable):
        return portable
    if sys.platform == "win32":
        base = os.environ.get("APPDATA") or "~"
    elif sys.platform == "darwin":
        base = "~/Library/Application Support"
    else:
        base = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    return os.path.join(os.path.expanduser(base), "classroom-tetris")


def version_of(name: str) -> int:
    """Return the format in which a file is written, given a name such as "scores"."""
    return LATER_VERSIONS.get(name.split(".")[0], VERSION)


def read_whole(path: str) -> Any:
    return read_json(path, MAX_REPLAY_BYTES)


class Store:
    """A folder of JSON files, and the edits that could not be written to them yet."""

    def __init__(self, folder: FileName) -> None:
        self.folder = folder
        self.unsaved: dict[tuple[str, Check], list[Edit]] = {}
        self.warnings: list[Problem] = []  # for the window to show
        self.warned: set[str] = set()

    def path(self, file_name: str) -> str:
        return os.path.join(self.folder, file_name)

    def warn(self, problem: Problem) -> None:
        """Note something that the player should be told, once."""
        if str(problem) not in self.warned:
            self.warned.add(str(problem))
            self.warnings.append(problem)

    def read(self, name: str, is_valid: Check) -> Data:
        """Return a file's content, with this window's unsaved edits."""
        data: Data = {}
        try:
            data = self.load(name, is_valid)[1]
        except Problem as problem:
            self.warn(problem)
        for edit in self.unsaved.get((name, is_valid), []):
            edit(data)
        return data

    def change(self, name: str, is_valid: Check, edit: Edit) -> None:
        """Edit a file: now if possible, or else with the next change."""
        self.unsaved.setdefault((name, is_valid), []).append(edit)
        self.write_unsaved()

    def has_unsaved(self, name: str) -> bool:
        return any(each == name for each, _ in self.unsaved)

    def write_unsaved(self) -> None:
        """Read, edit and write under a lock, so that two windows lose nothing of each other's."""
        for name, is_valid in list(self.unsaved):
            with self.writing(), wait_for_lock(self.path("lock")):
                path, data = self.load(name, is_valid)
                for edit in self.unsaved[name, is_valid]:
                    edit(data)
                write_bytes(path, json.dumps({**data, "version": version_of(name)}).encode())
                del self.unsaved[name, is_valid]

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Make the folder. If the `with` block cannot write there, end it with a warning."""
        try:
            with suppress(OSError):  # then the block fails too
                os.makedirs(self.folder, exist_ok=True)
            with file_errors(self.folder):
                yield
        except Problem as problem:
            if problem.name in ("file_error", "disk_full", "is_folder", "no_such_file"):
                reason = problem.facts.get("reason", problem.name.replace("_", " "))
                problem = Problem("cannot_save", file=self.folder, reason=reason)
            self.warn(problem)

    def load(
        self, name: str, is_valid: Check, read: Callable[[str], Any] = read_whole
    ) -> tuple[str, Data]:
        """Return the file to use and its content. If a newer release wrote it, use another."""
        path = self.path(f"{name}.json")
        if not os.path.exists(path):
            return path, {}
        try:
            data = read(path)
        except Problem as problem:
            if "reason" in problem.facts:  # the disk's fault, not the content's
                raise
            self.set_aside(path, line=problem.facts.get("line"))
            return path, {}
        version = data.get("version") if isinstance(data, dict) else None
        if isinstance(version, int) and version > version_of(name):
            self.warn(Problem("newer_data", file=path))
            return self.load(f"{name}.v{version_of(name)}", is_valid, read)
        is_known = version in range(1, version_of(name) + 1)
        if is_known and is_valid(data):
            return path, data
        lacks_version = isinstance(data, dict) and not is_known
        self.set_aside(path, "no_version" if lacks_version else "damaged_data")
        return path, {}

    def set_aside(self, path: str, cause: str = "damaged_data", line: object = None) -> None:
        """Give a damaged file another name, so that a new one can begin."""
        number, name = 1, os.path.basename(path)[: -len(".json")]
        while os.path.exists(self.path(aside := f"{name}.damaged-{number}.json")):
            number += 1
        with file_errors(path):
            os.rename(path, self.path(aside))
        where = {"at_line": line} if line else {}
        self.warn(Problem(cause, file=path, kept=aside, **where))

    def log(self, error: BaseException) -> str:
        """Write an error to the console and the log. Return where it can be read."""
        import traceback  # only now: it would slow every start down

        report = "".join(traceback.format_exception(type(error), error, error.__traceback__))
        print(report, file=sys.stderr)
        with suppress(OSError):
            os.makedirs(self.folder, exist_ok=True)
            with open(self.path("errors.log"), "a", encoding="utf-8", errors="replace") as file:
                file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}\n{report}\n")
            return self.path("errors.log")
        return "stderr"
