"""Open a gradebook, and enter marks into it."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import Any

from common.files import MB, read_json
from course.assignment.settings import DEFAULT, assignment_text, parse_assignment
from course.gradebook.format1 import row_of_format1
from course.gradebook.grades import SETTLED, Grade
from course.gradebook.records import Entries, MarksRow
from course.submissions.results_folder import RUN_FILE, ResultsFolder, read_run
from course.submissions.unpack import Work
from engine.problem import Problem


class Gradebook:
    """A gradebook's folder, and what was last read from it."""

    def __init__(self, folder: Path, may_be_new: bool = False) -> None:
        self.folder = folder
        self.assignment = DEFAULT
        self.rows: list[MarksRow] = []
        self.has_roster = False
        self.warnings: list[str] = []  # of the latest marking
        self.revision = 0  # grows whenever the rows change
        self.run: dict[str, Any] = {}  # run.json, without the rows
        self.file_stamp: object = None
        if not may_be_new or (folder / RUN_FILE).exists():
            self.read_results()
        self.entries = Entries(folder)

    def read_results(self) -> None:
        file_stamp, run = self.read_file_stamp(), read_run(self.folder, "marks")
        try:
            if run["version"] == 1:
                rows = [row_of_format1(row, run) for row in run.pop("rows")]
                run["has_roster"] = any(
                    {"absent", "not_on_roster"} & set(row.notes) for row in rows
                )
            else:
                rows = list(map(MarksRow.from_data, run.pop("rows")))
            self.assignment = parse_assignment(run["assignment"])
        except (LookupError, TypeError, AttributeError, Problem):
            raise Problem("not_a_run", file=self.folder) from None
        self.rows, self.run, self.file_stamp = rows, run, file_stamp
        self.has_roster, self.warnings = bool(run.get("has_roster")), run.get("warnings", [])
        self.revision = run.get("revision", 0)

    def read_file_stamp(self) -> object:
        with suppress(OSError):
            status = (self.folder / RUN_FILE).stat()
            return status.st_mtime_ns, status.st_size, status.st_ino
        return None

    def catch_up(self) -> None:
        """Read what another window or a marking has changed. This is quick if nothing has."""
        if self.read_file_stamp() != self.file_stamp:
            self.read_results()
        self.entries.read_new_lines()

    def to_data(self) -> dict[str, object]:
        return {
            "assignment": assignment_text(self.assignment),
            "has_roster": self.has_roster,
            "warnings": self.warnings,
            "revision": self.revision,
            "rows": [row.to_data() for row in self.rows],
        }

    def row_with(self, slug: str) -> MarksRow:
        """Return the row that has this slug, or that has been given its work."""
        return next(row for row in self.rows if slug == row.slug or slug in row.former_slugs)

    def mended_folder(self, work: Work) -> Path:
        """Return where the teacher's mended copies of a work's files are kept."""
        return self.folder / "mended" / work.folder.partition("/")[2]

    def grade(self, row: MarksRow, last_line: int | None = None) -> Grade:
        entries = self.entries.of([row.slug, *row.former_slugs], last_line)
        return Grade(row, entries, self.assignment)

    def grades(self) -> list[Grade]:
        return list(map(self.grade, self.rows))

    def details(self, row: MarksRow, unsaved: ResultsFolder | None = None) -> dict[str, Any]:
        """Return the stored report on a student's file, or {} if there is none."""
        path = (unsaved.lasting if unsaved else {}).get(row.details, self.folder / row.details)
        with suppress(Problem):
            return dict(read_json(path, 64 * MB)) if row.details else {}
        return {}

    def enter(self, changes: list[tuple[MarksRow, dict[str, Any]]]) -> int:
        """Save new values in some students' fields, all or none. Return how many have changed.

        None clears a field. SETTLED takes True, or None to raise the reasons again.
        """
        self.entries.read_new_lines()
        saved, count = [], 0
        for row, values in changes:
            grade = self.grade(row)
            new = {f: v for f, v in values.items() if f != SETTLED and v != grade.entered(f)}
            count += len(new)
            fields = [field for field, value in values.items() if value is not None]
            dealt_with = grade.settled_by([f for f in fields if f in new or f == SETTLED])
            settled = sorted({*grade.settled(), *dealt_with}) if values.get(SETTLED, True) else []
            if settled != grade.settled():
                new[SETTLED] = settled
            saved += [(row.slug, row.edition, field, value) for field, value in new.items()]
        if saved:
            self.entries.add(saved)
        return count
