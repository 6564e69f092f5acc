"""Define what a gradebook stores: each student's work and automatic results, and the entries."""

from __future__ import annotations

import json
import os
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from common.files import file_errors
from common.saved.locks import wait_for_lock
from course.submissions.results_folder import StudentRow
from course.submissions.roster import Student
from course.submissions.unpack import Work
from engine.problem import Problem

SITES = ("moodle ", "canvas ", "blackboard ")

FILE, LOCK = "entries.jsonl", ".entries-lock"
HEADER = {"format": "classroom-tetris entries", "version": 1}


@dataclass
class MarksRow(StudentRow):
    """One student's row. It holds nothing that the teacher has entered."""

    # Who they are.
    keys: dict[str, str] = field(default_factory=dict)  # of their Submissions, with the name there
    former_slugs: list[str] = field(default_factory=list)  # of rows whose work was given to them

    # Their work.
    works: list[Work] = field(default_factory=list)  # the latest last
    edition: str = ""  # changes whenever new work arrives
    chosen: list[str] = field(default_factory=list)  # by the teacher: a work's folder, and a file
    site_late_days: int = 0
    handed_in: str = ""  # the date and time, if the site says
    attachments: dict[str, str] = field(default_factory=dict)  # see SiteName.attachment

    # The automatic results.
    mark: float | None = None  # None: there was nothing to mark
    counted: str = ""  # the folder of the work that was marked
    file: str | None = None
    program: str = ""  # the file that starts their game
    functions: dict[str, str] = field(default_factory=dict)  # "pass", "fail" or "missing"
    points: dict[str, float] = field(default_factory=dict)
    error: str | None = None  # why the file does not load
    doubts: dict[str, str] = field(default_factory=dict)  # why the teacher should review the mark
    mistakes: list[list[str]] = field(default_factory=list)  # for the summary
    is_for_other_assignment: bool = False
    stamp: str = ""  # a digest of all that these results depend on
    details: str = ""  # the gradebook's file with the whole report

    @property
    def student(self) -> Student:
        return Student(self.person, tuple(key for key in self.keys if key.startswith(SITES)))

    @property
    def is_on_roster(self) -> bool:
        return "not_on_roster" not in self.notes

    def works_to_try(self) -> list[Work]:
        """Return the work that the teacher has chosen, or else all of it, the latest first."""
        return [work for work in self.works if [work.folder] == self.chosen[:1]] or self.works[::-1]

    def counted_work(self) -> Work | None:
        return next((work for work in self.works if work.folder == self.counted), None)

    def remarks(self) -> str:
        """Join the doubts and the notes into one text."""
        return " ".join([*self.doubts.values(), *self.notes.values()])

    def to_data(self) -> dict[str, Any]:
        return {**super().to_data(), "works": list(map(vars, self.works))}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> MarksRow:
        return super().from_data(
            {**data, "works": [Work(**work) for work in data.get("works", [])]}
        )


# Keep what the teacher enters, in a file that is only ever added to.
#
# Each line after the first is one action, such as a mark or a whole sheet. An action is saved whole
# or not at all, two windows cannot overwrite each other, and an earlier value can always be found.


class Entry(NamedTuple):
    """One value that was entered for a student."""

    value: Any  # None: it was cleared
    edition: str  # of their work at that time
    line: int


class Entries:
    """The entries of one gradebook, as far as they have been read."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE
        self.size = self.lines = 0  # of the whole lines that have been read
        self.by_slug: dict[str, list[tuple[str, Entry]]] = defaultdict(list)
        self.read_new_lines()

    def read_new_lines(self) -> None:
        """Read what has been added, by any window. An unfinished last line was never saved."""
        if not self.path.exists():
            return
        with file_errors(self.path), open(self.path, "rb") as file:
            file.seek(self.size)
            for line in file.read().split(b"\n")[:-1]:
                self.read_line(line)
                self.size, self.lines = self.size + len(line) + 1, self.lines + 1

    def read_line(self, line: bytes) -> None:
        try:
            data = json.loads(line)
            for slug, edition, name, value in data["changes"] if self.lines else []:
                self.by_slug[slug].append((name, Entry(value, edition, self.lines + 1)))
            version = HEADER["version"] if self.lines else data["version"]
        except (ValueError, LookupError, TypeError):
            raise Problem("not_json", line=self.lines + 1) from None
        if version != HEADER["version"]:
            raise Problem("newer_file", found=version, known=HEADER["version"])

    def of(self, slugs: list[str], last_line: int | None = None) -> dict[str, Entry]:
        """Return the latest entry in each field: now, or when the file ended at `last_line`."""
        found = [each for slug in slugs for each in self.by_slug.get(slug, [])]
        found.sort(key=lambda each: each[1].line)
        return {
            name: entry for name, entry in found if last_line is None or entry.line <= last_line
        }

    def values_since(self, slugs: list[str], field: str, line: int) -> list[object]:
        """Return the values that have been entered in a field after a line."""
        found = [each for slug in slugs for each in self.by_slug.get(slug, [])]
        return [entry.value for name, entry in found if name == field and entry.line > line]

    def add(self, changes: list[tuple[str, str, str, object]]) -> None:
        """Save one action. Each change is a student's slug, their edition, a field and a value."""
        with file_errors(self.path), wait_for_lock(str(self.path.with_name(LOCK))):
            self.read_new_lines()
            action = {"time": time.strftime("%Y-%m-%d %H:%M:%S"), "changes": changes}
            lines: list[object] = [action] if self.lines else [HEADER, action]
            with open(self.path, "ab") as file:
                file.truncate(self.size)
                try:
                    file.write("".join(f"{json.dumps(line)}\n" for line in lines).encode())
                    file.flush()
                    os.fsync(file.fileno())
                except OSError:  # we say that it was not saved, so it must not be there
                    file.truncate(self.size)
                    raise
        self.read_new_lines()
