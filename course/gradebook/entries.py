"""Keep what the teacher enters, in a file that is only ever added to.

Each line is a heading with the format's version, or one action, such as a mark, a whole sheet or an
undo. An action is saved whole or not at all, two windows cannot overwrite each other, and an
earlier value can always be found.
"""

from __future__ import annotations

import json
import os
import time
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from common.files import file_errors
from common.saved.locks import wait_for_lock
from engine.problem import Problem

FILE, LOCK = "entries.jsonl", ".entries-lock"
VERSION = 2
HEADING = {"format": "classroom-tetris entries", "version": VERSION}


class Entry(NamedTuple):
    """One value that was entered for a student."""

    value: Any  # None: it was cleared
    edition: str  # of their work at that time
    line: int
    most: int | None = None  # a mark's maximum at that time. Version 1 did not store it.


class Action(NamedTuple):
    """One line of the file."""

    time: str = ""
    changes: list[list[Any]] = []  # each is a slug, its edition, a field, a value and its maximum
    sheet: str = ""  # the name of the file that they came from
    copied_at: int | None = None  # that sheet's Version
    typing: str = ""  # the same for all the saves while one value is typed
    undoes: list[int] = []  # the lines that it takes back
    facts: dict[str, Any] = {}  # about the gradebook as a whole


class Entries:
    """The entries of one gradebook, as far as they have been read."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE
        self.size = self.lines = self.version = 0  # of the whole lines that have been read
        self.ending = ""  # "whole" or "cut", if the file does not end with a newline
        self.actions: dict[int, Action] = {}  # by their lines
        self.undone: dict[int, int] = {}  # the line that has taken each back
        self.by_slug: dict[str, list[tuple[str, Entry]]] = defaultdict(list)
        self.facts: dict[str, list[tuple[int, Any]]] = defaultdict(list)  # each with its line
        self.read_new_lines()

    def read_new_lines(self) -> None:
        """Read what has been added, by any window. Half a last line was never saved."""
        with file_errors(self.path):
            size = self.path.stat().st_size if self.path.exists() else 0
            if size < self.size:
                raise Problem("entries_lost", found=0, expected=self.lines)
            if size == self.size:
                return
            with open(self.path, "rb") as file:
                file.seek(self.size)
                *lines, last = file.read().split(b"\n")
            for line in lines:
                self.read_line(line)
                self.size += len(line) + 1
            self.ending = "" if not last.strip() else "whole" if is_json(last) else "cut"
            if self.ending == "whole":  # an editor has dropped the newline
                self.read_line(last)
                self.size += len(last)

    def read_line(self, line: bytes) -> None:
        if not line.strip():
            return
        number = self.lines + 1
        try:
            data = json.loads(line)
            if not self.lines or "version" in data:
                self.version = int(data["version"])
            else:
                self.note(number, Action(**data))
        except (ValueError, LookupError, TypeError):
            raise Problem("not_json", line=number) from None
        if self.version > VERSION:
            raise Problem("newer_file", found=self.version, known=VERSION)
        self.lines = number

    def note(self, line: int, action: Action) -> None:
        self.actions[line] = action
        for slug, edition, field, value, *most in action.changes:
            self.by_slug[slug].append((field, Entry(value, edition, line, *most)))
        self.undone.update(dict.fromkeys(action.undoes, line))
        for name, value in action.facts.items():
            self.facts[name].append((line, value))

    def history(self, slugs: list[str]) -> list[tuple[str, Entry]]:
        """Return every entry for a student, with its field, the oldest first."""
        found = [each for slug in slugs for each in self.by_slug.get(slug, [])]
        return sorted(found, key=lambda each: each[1].line)

    def of(self, slugs: list[str], last_line: int | None = None) -> dict[str, Entry]:
        """Return the latest entry in each field: now, or when the file ended at `last_line`."""
        end = self.lines if last_line is None else last_line
        return {
            field: entry
            for field, entry in self.history(slugs)
            if entry.line <= end < self.undone.get(entry.line, end + 1)
        }

    def most_at(self, field: str, line: int) -> int | None:
        """Return the maximum that a part had at a line, if it has been changed since."""
        changes = self.facts.get(f"{field} was worth", [])
        return next((int(most) for changed_at, most in changes if changed_at > line), None)

    def in_force(self, slugs: list[str], field: str) -> list[Entry]:
        """Return the entries in one field that have not been taken back, the oldest first."""
        found = [entry for name, entry in self.history(slugs) if name == field]
        return [entry for entry in found if entry.line not in self.undone]

    def latest_lines(self, before: int) -> list[int]:
        """Return the lines of the latest entry or sheet that has not been taken back."""
        lines = [n for n, each in self.actions.items() if each.changes and n not in self.undone]
        lines = [line for line in lines if line < before]
        if lines and (typing := self.actions[lines[-1]].typing):
            return [line for line in lines if self.actions[line].typing == typing]
        return lines[-1:]

    def add(self, action: Action) -> None:
        """Save one action."""
        fields = action._replace(time=time.strftime("%Y-%m-%d %H:%M:%S"))._asdict()
        defaults = Action._field_defaults
        data = {name: value for name, value in fields.items() if value != defaults[name]}
        with file_errors(self.path), wait_for_lock(str(self.path.with_name(LOCK))):
            self.read_new_lines()
            lines = [data] if self.version == VERSION else [HEADING, data]
            content = "".join(f"{json.dumps(line)}\n" for line in lines)
            with open(self.path, "ab") as file:
                file.truncate(self.size)
                try:
                    file.write((f"\n{content}" if self.ending == "whole" else content).encode())
                    file.flush()
                    os.fsync(file.fileno())
                except OSError:  # we say that it was not saved, so it must not be there
                    file.truncate(self.size)
                    raise
        self.read_new_lines()


def is_json(line: bytes) -> bool:
    try:
        json.loads(line)
    except ValueError:
        return False
    return True
