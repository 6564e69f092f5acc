"""Tell what has been entered, and take it back."""

from __future__ import annotations

from typing import Any, NamedTuple

from common.texts import text
from course.gradebook.book import Gradebook
from course.gradebook.entries import Action
from course.gradebook.grades import ABSENT, COMMENT, REMOVED, SETTLED, number_fields
from course.gradebook.records import MarksRow
from course.support.short_text import shortened
from engine.problem import Problem

MAX_LISTED = 30


class Change(NamedTuple):
    """One field of one student, with its value now and after an undo."""

    row: MarksRow
    field: str
    now: Any
    then: Any


class Undo(NamedTuple):
    """The lines of the entries that one undo takes back, and what that changes."""

    lines: list[int]
    changes: list[Change]
    sheet: str


def next_undo(book: Gradebook) -> Undo:
    """Return what an undo would do. Typing that has ended where it began is passed over."""
    book.catch_up()
    entries = book.entries
    lines: list[int] = []
    rows = {slug: row for row in book.rows for slug in row.slugs}
    while latest := entries.latest_lines(before=min(lines, default=entries.lines + 1)):
        lines += latest
        touched = {
            (slug, field): None for n in latest for slug, _, field, *_ in entries.actions[n].changes
        }
        changes = []
        for slug, field in [each for each in touched if each[0] in rows]:
            kept = [
                book.scaled(field, entry).value
                for name, entry in entries.history(rows[slug].slugs)
                if name == field and entry.line not in entries.undone and entry.line not in lines
            ]
            now, then = book.grade(rows[slug]).entered(field), kept[-1] if kept else None
            if now != then and (field != SETTLED or now or then):
                changes.append(Change(rows[slug], field, now, then))
        if changes:
            return Undo(lines, changes, entries.actions[latest[0]].sheet)
    raise Problem("nothing_to_undo")


def take_back(book: Gradebook, undo: Undo) -> str:
    """Undo, and return what to tell the teacher."""
    book.entries.add(Action(undoes=undo.lines))
    return text("grades.undone", changes=undo_text(book, undo))


def undo_text(book: Gradebook, undo: Undo) -> str:
    shown = [each for each in undo.changes if each.field != SETTLED] or undo.changes
    lines = [text("grades.whole_sheet", file=undo.sheet, count=len(shown))] if undo.sheet else []
    for row, field, now, then in shown[:MAX_LISTED]:
        lines.append(
            f"{row.person}: {label_of(book, field)} {value_text(now)} → {value_text(then)}"
        )
    return "\n".join([*lines, "…"] if len(shown) > MAX_LISTED else lines)


def history_text(book: Gradebook, row: MarksRow) -> str:
    """Return all that has been entered for a student, the latest first."""
    entries = book.entries
    lines: dict[
        tuple[object, str], str
    ] = {}  # of the saves while a value was typed, the last stays
    for field, entry in entries.history(row.slugs):
        action, most = entries.actions[entry.line], book.most_of(field, entry)
        value = entry.value if field == COMMENT and entry.value else value_text(entry.value)
        parts = [action.time[:16], label_of(book, field), f"{value} / {most}" if most else value]
        parts += [f"({action.sheet})"] if action.sheet else []
        parts += [text("grades.taken_back")] if entry.line in entries.undone else []
        lines[action.typing or entry.line, field] = "  ".join(parts)
    earlier = [text("grades.was_called", who=" ".join(each)) for each in row.earlier]
    return "\n".join([*reversed(lines.values()), *earlier]) or text("grades.no_history")


def label_of(book: Gradebook, field: str) -> str:
    labels = {each.name: each.label for each in number_fields(book.assignment)}
    labels.update({COMMENT: text("column.comment"), SETTLED: text("column.settled")})
    labels.update({ABSENT: text("grades.absent"), REMOVED: text("grades.removed")})
    return labels.get(field, field.partition(" ")[2])  # a part that has been dropped


def value_text(value: Any) -> str:
    if value is None or value == []:
        return "–"
    return "✓" if isinstance(value, (bool, list)) else shortened(" ".join(str(value).split()), 40)
