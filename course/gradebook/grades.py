"""Compute a student's total from their automatic results and what the teacher has entered."""

from __future__ import annotations

import math
import re
from datetime import datetime
from typing import Any, NamedTuple

from common.texts import text
from course.assignment.settings import Assignment, bare, plain, rounded
from course.gradebook.entries import Entry
from course.gradebook.records import MarksRow
from course.submissions.roster import Person
from engine.problem import Problem

CODE_MARK, LATE_DAYS, COMMENT, SETTLED = "code_mark", "late_days", "comment", "settled"
ABSENT, REMOVED = "absent", "removed"
MAX_LATE_DAYS, MAX_COMMENT = 999, 5000
NUMBER = re.compile(r"[0-9]{0,9}[.,]?[0-9]{1,20}([eE][-+]?[0-9]{1,2})?|[0-9]{1,9}\.")


class NumberField(NamedTuple):
    """A number that a teacher can enter for each student."""

    name: str  # in the entries
    label: str
    most: int


def part_field(part: str) -> str:
    return f"part {plain(part)}"


def part_points(assignment: Assignment) -> dict[str, int]:
    return {part_field(part): most for part, most in assignment.by_hand.items()}


def number_fields(assignment: Assignment) -> list[NumberField]:
    return [
        *[NumberField(part_field(part), part, most) for part, most in assignment.by_hand.items()],
        NumberField(CODE_MARK, text("column.code_mark"), 100),
        NumberField(LATE_DAYS, text("column.late_days"), MAX_LATE_DAYS),
    ]


def read_mark(field: NumberField, typed: str) -> float:
    """Parse and check a number that was typed into a sheet or at the desk."""
    value = float(bare(typed).replace(",", ".")) if NUMBER.fullmatch(bare(typed)) else math.inf
    if value > field.most or (field.name == LATE_DAYS and value % 1):
        facts = {"setting": field.label, "found": typed[:40], "low": 0, "high": field.most}
        raise Problem("out_of_range" if field.name == LATE_DAYS else "bad_mark", **facts)
    return rounded(value, 2)


def or_dash(mark: float | None) -> str:
    return "–" if mark is None else str(mark)


def read_comment(typed: str) -> str:
    if len(typed) > MAX_COMMENT:
        raise Problem("long_comment", most=MAX_COMMENT)
    return typed.strip()


class Grade(NamedTuple):
    """All that is known about one student."""

    row: MarksRow
    entries: dict[str, Entry]
    assignment: Assignment

    @property
    def total(self) -> float | None:
        """Return the final mark out of 100, or None while the code mark or a part is missing."""
        parts = [points for points in self.by_hand.values() if points is not None]
        if self.code_mark is None or len(parts) < len(self.by_hand) or self.too_high():
            return 0 if self.is_absent else None
        code = self.code_mark * self.assignment.code_points / 100
        return rounded(max(0, code + sum(parts) - self.penalty), self.assignment.decimals)

    @property
    def shown_total(self) -> float | str | None:
        return text("grades.absent") if self.is_absent else self.total

    @property
    def band(self) -> str | None:
        total = None if self.is_absent else self.total
        bands = [] if total is None else [b for b in self.assignment.bands if total >= b.lowest]
        return bands[0].name if bands else None

    @property
    def may_be_absent(self) -> bool:
        marks = [self.code_mark, *self.by_hand.values()]
        return not self.row.works and all(mark is None for mark in marks)

    @property
    def is_absent(self) -> bool:
        """Return whether the teacher has said so. Any work or mark that comes later counts."""
        return bool(self.entered(ABSENT)) and self.may_be_absent

    def too_high(self) -> list[str]:
        """Return the parts whose mark is over their maximum, as version 1 of entries allowed."""
        most = self.assignment.by_hand
        return [part for part, points in self.by_hand.items() if (points or 0) > most[part]]

    @property
    def person(self) -> Person:
        return self.row.person

    def entered(self, field: str) -> Any:
        return self.entries[field].value if field in self.entries else None

    @property
    def code_mark(self) -> float | None:
        teachers: float | None = self.entered(CODE_MARK)
        return self.row.mark if teachers is None else teachers

    @property
    def by_hand(self) -> dict[str, float | None]:
        return {part: self.entered(part_field(part)) for part in self.assignment.by_hand}

    @property
    def comment(self) -> str:
        return self.entered(COMMENT) or ""

    @property
    def site_late_days(self) -> int:
        """Return the days begun by which the work was late, as far as the course site says."""
        work, deadline = self.row.timed_work(), self.assignment.deadline
        if work.late_days is None and work.handed_in and deadline:
            minute = work.handed_in[:16]  # 23:59:30 is in time for 23:59
            late = datetime.fromisoformat(minute) - datetime.fromisoformat(deadline)
            return max(0, math.ceil(late.total_seconds() / 86400))
        return work.late_days or 0

    @property
    def late_days(self) -> int:
        teachers = self.entered(LATE_DAYS)
        return self.site_late_days if teachers is None else int(teachers)

    @property
    def penalty(self) -> int:
        return min(self.assignment.late_most, self.late_days * self.assignment.late_per_day)

    def reasons(self) -> dict[str, str]:
        """Return every reason to look at this student, settled or not, each with a sentence."""
        row = self.row
        found = {**row.doubts, **{kind: row.notes[kind] for kind in row.notes if kind != "absent"}}
        if self.site_late_days:
            is_unsure = any(key.startswith("canvas") for key in row.accounts)
            name = "note.late_canvas" if is_unsure else "note.late"
            found["late"] = text(name, days=self.site_late_days)
        if (days := row.timed_work().fewer_late_days) is not None:
            found["lateness_differs"] = text("note.lateness_differs", days=days)
        if len(row.works) > 1 and row.works[-1].is_order_unknown and not row.chosen:
            found["which_version"] = text("note.which_version")
        if parts := self.too_high():
            found["too_high"] = text("note.too_high", parts=", ".join(parts))
        is_old = {
            field: entry.edition != row.edition
            for field, entry in self.entries.items()
            if entry.value is not None and field not in (SETTLED, REMOVED)
        }
        if row.works and is_old and (all(is_old.values()) or is_old.get(CODE_MARK)):
            found["new_work"] = text("note.new_work")
        return found

    def settled(self) -> list[str]:
        """Return the reasons that the teacher has dealt with. New work raises them again."""
        entry = self.entries.get(SETTLED)
        return list(entry.value or []) if entry and entry.edition == self.row.edition else []

    def needs_a_look(self) -> list[str]:
        return [reason for reason in self.reasons() if reason not in self.settled()]

    def settled_by(self, fields: list[str]) -> list[str]:
        """Return the reasons that a teacher deals with by entering a value in these fields."""
        if SETTLED in fields:
            return list(self.reasons())
        fields_of = dict.fromkeys(["not_on_roster", "which_version", "too_high"], SETTLED)
        fields_of.update(late=LATE_DAYS, lateness_differs=LATE_DAYS)
        return [each for each in self.reasons() if fields_of.get(each, CODE_MARK) in fields]

    def missing(self) -> list[str]:
        """Return the names of the marks that the total is waiting for."""
        parts = [part for part, points in self.by_hand.items() if points is None]
        return [text("column.code_mark"), *parts] if self.code_mark is None else parts

    def remarks(self) -> str:
        return " ".join(filter(None, [self.row.notes.get("absent"), *self.reasons().values()]))

    def for_json(self) -> dict[str, object]:
        row, names = self.row, ["mark", "file", "functions", "points", "notes", "error"]
        return {
            **row.person._asdict(),
            "class": row.class_name or None,
            **{name: getattr(row, name) for name in names},
            "warning": " ".join(words for words in row.doubts.values() if words != row.error),
            "code_mark": self.entered(CODE_MARK),
            "by_hand": self.by_hand,
            "late_days": self.late_days,
            "comment": self.comment,
            "total": self.total,
            "band": self.band,
            "needs_a_look": self.needs_a_look(),
        }


def progress_line(grades: list[Grade]) -> str:
    """Return the sentences that say how many totals are ready, and how many need a look."""
    ready = sum(grade.total is not None for grade in grades)
    look = sum(bool(grade.needs_a_look()) for grade in grades)
    return text("grades.progress", ready=ready, total=len(grades), look=look)
