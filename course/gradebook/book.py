"""Open a gradebook, and enter marks into it."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from common.files import MB, read_json
from common.texts import text
from course.assignment.own_functions import packed, unpacked
from course.assignment.settings import DEFAULT, assignment_text, parse_assignment, rounded
from course.gradebook.earlier_formats import row_of_format1, row_of_format2
from course.gradebook.entries import Action, Entries, Entry
from course.gradebook.grades import ABSENT, REMOVED, SETTLED, Grade, part_points
from course.gradebook.records import MarksRow
from course.submissions.class_run import warning_about
from course.submissions.results_folder import RUN_FILE, ResultsFolder, new_slug, read_run
from course.submissions.roster import Roster
from course.submissions.unpack import Work
from engine.problem import Problem


class Gradebook:
    """A gradebook's folder, and what was last read from it."""

    def __init__(self, folder: Path, may_be_new: bool = False) -> None:
        self.folder = folder
        self.assignment = DEFAULT
        self.rows: list[MarksRow] = []
        self.has_roster = False
        self.site_columns: list[str] = []  # the assignments in the site's table that was the roster
        self.earlier: dict[str, Any] = {}  # an earlier year's students: see copies.py
        self.id = os.urandom(3).hex()  # tells its assistants' sheets from another gradebook's
        self.warnings: list[str] = []  # of the latest marking
        self.revision = 0  # grows whenever the rows change
        self.run: dict[str, Any] = {}  # run.json, without the rows
        self.file_stamp: object = None
        self.entries = Entries(folder)
        if not may_be_new or (folder / RUN_FILE).exists():
            self.read_results()

    def read_results(self) -> None:
        file_stamp, run = self.read_file_stamp(), read_run(self.folder, "marks")
        try:
            if run["version"] == 1:
                rows = [row_of_format1(row, run) for row in run.pop("rows")]
                run["has_roster"] = any(
                    {"absent", "not_on_roster"} & set(row.notes) for row in rows
                )
            else:
                read_row = row_of_format2 if run["version"] == 2 else MarksRow.from_data
                rows = list(map(read_row, run.pop("rows")))
            lines = int(run.get("entries", run.get("made_from", {}).get("entries", 0)))
            self.assignment = parse_assignment(run["assignment"])
            if self.assignment.own:
                name, source, results = run["own_functions"]
                self.assignment = self.assignment._replace(
                    functions=name, own_source=source, own=unpacked(results)
                )
        except (LookupError, TypeError, AttributeError, ValueError):
            raise Problem("not_a_run", file=self.folder) from None
        self.entries.read_new_lines()
        if self.entries.lines < lines:
            raise Problem(
                "entries_lost", file=self.entries.path, found=self.entries.lines, expected=lines
            )
        for row in rows if run["version"] < 3 else []:
            row.changed_at = self.entries.lines
        self.rows, self.run, self.file_stamp = rows, run, file_stamp
        self.id = run.get("id", "")
        self.has_roster, self.warnings = bool(run.get("has_roster")), run.get("warnings", [])
        self.revision, self.site_columns = run.get("revision", 0), run.get("site_columns", [])
        self.earlier = run.get("earlier", {})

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
        own = [self.assignment.functions, self.assignment.own_source, packed(self.assignment.own)]
        return {
            "assignment": assignment_text(self.assignment),
            **({"own_functions": own} if self.assignment.own else {}),
            "has_roster": self.has_roster,
            "warnings": self.warnings,
            "id": self.id or os.urandom(3).hex(),
            "revision": self.revision,
            "site_columns": self.site_columns,
            "earlier": self.earlier,
            "entries": self.entries.lines,  # so that their loss is noticed
            "rows": [row.to_data() for row in self.rows],
        }

    def damage(self) -> list[str]:
        """Return a warning about each thing in the folder that is not as we have left it."""
        lost = [
            row.person
            for row in self.rows
            if any(row.has_lost(each, self.folder) for each in row.works)
        ]
        ending = [text(f"marks.entries_{self.entries.ending}")] if self.entries.ending else []
        return ending + warning_about("marks.work_lost", lost)

    def students(self) -> list[MarksRow]:
        """Return the rows, without those whose work waits for its owner."""
        return [row for row in self.rows if row.is_on_roster]

    def listed(self) -> list[MarksRow]:
        """Return the rows, without those that the teacher has removed. They are only hidden."""
        return [row for row in self.rows if not self.is_removed(row)]

    def is_removed(self, row: MarksRow) -> bool:
        entry = self.entries.of([row.slug]).get(REMOVED)
        return bool(
            entry and entry.value and entry.edition == row.edition
        )  # new work brings it back

    def row_with(self, slug: str) -> MarksRow:
        """Return the row that has this slug, or that has been given its work."""
        return next(row for row in self.rows if slug == row.slug or slug in row.former_slugs)

    def feedback_files(self) -> dict[str, str]:
        """Return each student's page by their slug. It is named after who they are today."""
        taken: set[str] = set()
        return {row.slug: f"feedback/{new_slug(row.person, taken)}.html" for row in self.listed()}

    def copies_folder(self, kind: str, work: Work) -> Path:
        """Return where the teacher's copies of a work's files are kept: such as "mended"."""
        return self.folder / kind / work.folder.partition("/")[2]

    def grade(self, row: MarksRow, last_line: int | None = None) -> Grade:
        entries = self.entries.of(row.slugs, last_line)
        scaled = {field: self.scaled(field, entry) for field, entry in entries.items()}
        return Grade(row, scaled, self.assignment)

    def most_of(self, field: str, entry: Entry) -> int | None:
        """Return the maximum that a part had when a mark was entered, if that is known."""
        return entry.most or self.entries.most_at(field, entry.line)

    def scaled(self, field: str, entry: Entry) -> Entry:
        """Return an entry as the same share of what its part is worth now."""
        old = self.most_of(field, entry)
        new = part_points(self.assignment).get(field, old) if old and entry.value else old
        if not old or not new or old == new:
            return entry
        return entry._replace(value=rounded(entry.value * new / old, 2), most=new)

    def grades(self) -> list[Grade]:
        return list(map(self.grade, self.listed()))

    def details(self, row: MarksRow, unsaved: ResultsFolder | None = None) -> dict[str, Any]:
        """Return the stored report on a student's file, or {} if there is none."""
        path = (unsaved.lasting if unsaved else {}).get(row.details, self.folder / row.details)
        with suppress(Problem):
            return dict(read_json(path, 64 * MB)) if row.details else {}
        return {}

    def enter(self, changes: list[tuple[MarksRow, dict[str, Any]]], **source: Any) -> int:
        """Save new values in some students' fields, all or none. Return how many have changed.

        None clears a field. SETTLED takes True, or None to raise the reasons again.
        `source` has further fields of the Action.
        """
        self.entries.read_new_lines()
        saved, count, points = [], 0, part_points(self.assignment)
        for row, values in changes:
            grade = self.grade(row)
            new = {f: v for f, v in values.items() if f != SETTLED and v != grade.entered(f)}
            new.update({REMOVED: True} if values.get(REMOVED) else {})  # again, after new work
            count += len(new)
            fields = [field for field, value in values.items() if value is not None]
            dealt_with = grade.settled_by([f for f in fields if f in new or f == SETTLED])
            settled = sorted({*grade.settled(), *dealt_with}) if values.get(SETTLED, True) else []
            if settled != grade.settled():
                new[SETTLED] = settled
            saved += [[row.slug, row.edition, f, value, points.get(f)] for f, value in new.items()]
        if saved:
            self.entries.add(Action(changes=saved, **source))
        return count

    def maybe_theirs(self) -> dict[str, MarksRow]:
        """Return, by their slugs, the students to whom some waiting work points, with that work."""
        students, waiting = self.students(), [row for row in self.listed() if not row.is_on_roster]
        matches = Roster([row.student for row in students]).matches([r.student for r in waiting])
        return {
            students[n].slug: row for row, match in zip(waiting, matches) for n in match.possible
        }

    def unsettled_absent(self) -> list[Grade]:
        """Return those who have no work and no mark, and whose work is not waiting for them."""
        maybe_theirs = self.maybe_theirs()
        grades = [grade for grade in self.grades() if grade.row.slug not in maybe_theirs]
        return [grade for grade in grades if grade.may_be_absent and not grade.is_absent]

    def settle_absent(self, grades: list[Grade]) -> None:
        self.enter([(grade.row, {ABSENT: True}) for grade in grades])
