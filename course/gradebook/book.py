"""Open a gradebook, enter marks into it, and take them back."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, Dict, List, NamedTuple, Tuple

from common.files import MB, read_json
from common.texts import text
from course.assignment.own_functions import packed, unpacked
from course.assignment.settings import (
    DEFAULT,
    Assignment,
    assignment_text,
    parse_assignment,
    rounded,
)
from course.gradebook.earlier_formats import read_rows
from course.gradebook.entries import Action, Entries, Entry
from course.gradebook.grades import (
    ABSENT,
    COMMENT,
    REMOVED,
    SETTLED,
    Grade,
    number_fields,
    part_points,
)
from course.gradebook.records import MarksRow, roster_of
from course.submissions.class_run import warning_about
from course.submissions.results_folder import RUN_FILE, ResultsFolder, new_slug, read_run
from course.submissions.unpack import Work
from course.support.short_text import shortened
from engine.problem import Problem

MAX_LISTED = 30
Changes = List[Tuple[MarksRow, Dict[str, Any]]]  # some students, each with new values by field


class Gradebook:
    """A gradebook's folder, and what was last read from it."""

    def __init__(self, folder: Path, may_be_new: bool = False) -> None:
        self.folder, self.entries = folder, Entries(folder)
        if may_be_new and not (folder / RUN_FILE).exists():
            self.take_over({}, [], DEFAULT, file_stamp=None)
        else:
            self.read_results()

    def read_results(self) -> None:
        file_stamp, run = self.read_file_stamp(), read_run(self.folder, "marks")
        try:
            rows, assignment = read_rows(run), parse_assignment(run["assignment"])
            lines = int(run.get("entries", run.get("made_from", {}).get("entries", 0)))
            if assignment.own:
                name, code, results = run["own_functions"]
                own = unpacked(results)
                assignment = assignment._replace(functions=name, own_source=code, own=own)
        except (LookupError, TypeError, AttributeError, ValueError):
            raise Problem("not_a_run", file=self.folder) from None
        self.entries.read_new_lines()
        if (found := self.entries.lines) < lines:
            raise Problem("entries_lost", file=self.entries.path, found=found, expected=lines)
        if run["version"] < 3:
            for row in rows:
                row.changed_at = self.entries.lines
        self.take_over(run, rows, assignment, file_stamp)

    def take_over(
        self, run: dict[str, Any], rows: list[MarksRow], assignment: Assignment, file_stamp: object
    ) -> None:
        """`run` is run.json, without the rows."""
        self.run, self.rows, self.assignment, self.file_stamp = run, rows, assignment, file_stamp
        self.has_roster = bool(run.get("has_roster"))
        self.id: str = run.get("id", "")  # tells its assistants' sheets from another gradebook's
        self.revision: int = run.get("revision", 0)  # grows whenever the rows change
        self.warnings: list[str] = run.get("warnings", [])  # of the latest marking
        self.site_columns: list[str] = run.get("site_columns", [])  # the roster's assignments
        self.earlier: dict[str, Any] = run.get("earlier", {})  # an earlier year: see copies.py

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
        lost = [row.person for row in self.rows if row.has_lost(row.works, self.folder)]
        ending = [text(f"marks.entries_{self.entries.ending}")] if self.entries.ending else []
        return ending + warning_about("marks.work_lost", lost)

    def students(self) -> list[MarksRow]:
        """Return the rows, without those whose work waits for its owner."""
        return [row for row in self.rows if row.is_on_roster]

    def listed(self) -> list[MarksRow]:
        """Return the rows, without those that the teacher has removed. They are only hidden."""
        return [row for row in self.rows if not self.is_removed(row)]

    def is_removed(self, row: MarksRow) -> bool:
        """Return whether the teacher has removed a row. New work brings it back."""
        entry = self.entries.of([row.slug]).get(REMOVED)
        return bool(entry and entry.value and entry.edition == row.edition)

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
        new = part_points(self.assignment).get(field) if old else None
        if not (entry.value and old and new) or old == new:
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

    def enter(self, changes: Changes, **source: Any) -> int:
        """Save new values in some students' fields, all or none. Return how many have changed.

        None clears a field. SETTLED takes True, or None to raise the reasons again.
        `source` has further fields of the Action.
        """
        self.entries.read_new_lines()
        saved, count, points = [], 0, part_points(self.assignment)
        for row, values in changes:
            grade = self.grade(row)
            new = {f: v for f, v in values.items() if f != SETTLED and v != grade.entered(f)}
            if values.get(REMOVED):  # even if it was removed before new work came
                new[REMOVED] = True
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
        matches = roster_of(students).matches([r.student for r in waiting])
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


# Tell what has been entered, and take it back.


class Undo(NamedTuple):
    """The lines of the entries that one undo takes back, and what that changes."""

    lines: list[int]
    slugs: set[str]  # of the students
    sheet: str  # the file from which the lines came, if any
    words: str  # a list of the changes


def next_undo(book: Gradebook) -> Undo:
    """Return what an undo would do. Typing that has ended where it began is passed over."""
    book.catch_up()
    entries, rows = book.entries, {slug: row for row in book.rows for slug in row.slugs}
    lines: list[int] = []
    while latest := entries.latest_lines(before=min(lines, default=entries.lines + 1)):
        lines += latest
        saved = [change for n in latest for change in entries.actions[n].changes]
        slugs, changes = set(), {}
        for slug, _, field, *_ in [change for change in saved if change[0] in rows]:
            row = rows[slug]
            kept = [each for each in entries.in_force(row.slugs, field) if each.line not in lines]
            now = book.grade(row).entered(field)
            then = book.scaled(field, kept[-1]).value if kept else None
            if now != then and (field != SETTLED or now or then):
                slugs.add(row.slug)
                changes[slug, field] = change_text(book, row, field, now, then)
        if changes:
            marks = [words for (_, field), words in changes.items() if field != SETTLED]
            shown, sheet = marks or list(changes.values()), entries.actions[latest[0]].sheet
            heading = [text("grades.whole_sheet", file=sheet, count=len(shown))] if sheet else []
            return Undo(lines, slugs, sheet, "\n".join(heading + first_of(shown)))
    raise Problem("nothing_to_undo")


def take_back(book: Gradebook, undo: Undo) -> str:
    """Undo, and return what to tell the teacher."""
    book.entries.add(Action(undoes=undo.lines))
    return text("grades.undone", changes=undo.words)


def history_text(book: Gradebook, row: MarksRow) -> str:
    """Return all that has been entered for a student, the latest first."""
    entries = book.entries
    lines = {}  # of the saves while a value was typed, the last stays
    for field, entry in entries.history(row.slugs):
        action, most = entries.actions[entry.line], book.most_of(field, entry)
        value = entry.value if field == COMMENT and entry.value else value_text(entry.value)
        parts = [action.time[:16], label_of(book, field), f"{value} / {most}" if most else value]
        parts += [f"({action.sheet})"] if action.sheet else []
        parts += [text("grades.taken_back")] if entry.line in entries.undone else []
        lines[action.typing or entry.line, field] = "  ".join(parts)
    earlier = [text("grades.was_called", who=" ".join(each)) for each in row.earlier]
    return "\n".join([*reversed(lines.values()), *earlier]) or text("grades.no_history")


def change_text(book: Gradebook, row: MarksRow, field: str, old: Any, new: Any) -> str:
    return f"{row.person}: {label_of(book, field)} {value_text(old)} → {value_text(new)}"


def first_of(lines: list[str]) -> list[str]:
    return [*lines[:MAX_LISTED], "…"] if len(lines) > MAX_LISTED else lines


def label_of(book: Gradebook, field: str) -> str:
    labels = {each.name: each.label for each in number_fields(book.assignment)}
    labels.update({COMMENT: text("column.comment"), SETTLED: text("column.settled")})
    labels.update({ABSENT: text("grades.absent"), REMOVED: text("grades.removed")})
    return labels.get(field, field.partition(" ")[2])  # a part that has been dropped


def value_text(value: Any) -> str:
    if value is None or value == []:
        return "–"
    return "✓" if isinstance(value, (bool, list)) else shortened(" ".join(str(value).split()), 40)
