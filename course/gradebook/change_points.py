"""Give a gradebook another assignment, and ask what becomes of the marks of a changed part."""

from __future__ import annotations

from typing import Any

from common.texts import text
from course.assignment.settings import Assignment, require_answers, rounded
from course.gradebook.book import Gradebook
from course.gradebook.grades import Grade, part_field, part_points
from course.gradebook.records import MarksRow
from course.support.asking import Answers, ask

NONE = "="  # the answer "none of these parts". No part can have this name.


def change_assignment(
    book: Gradebook, assignment: Assignment, answers: Answers
) -> tuple[list[tuple[MarksRow, dict[str, Any]]], list[str]]:
    """Return the marks that must be entered anew, and the warnings."""
    grades, old_parts = list(map(book.grade, book.rows)), book.assignment.by_hand

    def marked(part: str) -> list[Grade]:
        return [grade for grade in grades if grade.entered(part_field(part)) is not None]

    gone = [p for p in old_parts if part_field(p) not in part_points(assignment) and marked(p)]
    changes = []
    for part, most in assignment.by_hand.items():
        field, old_name = part_field(part), part
        if gone and not marked(part) and field not in part_points(book.assignment):
            choices = {name: text("ask.renamed", part=name) for name in gone}
            choices[NONE] = text("ask.new_part")
            old_name = ask(answers, f"name of {field}", "part_renamed", choices, part=part)
            gone = [name for name in gone if name != old_name]
        old_field, theirs = part_field(old_name), marked(old_name)
        before = [
            part_points(book.assignment).get(old_field)
            or book.most_of(old_field, grade.entries[old_field])
            for grade in theirs
        ]
        old = next((each for each in before if each and each != most), most)
        marks = [grade.entered(old_field) for grade in theirs]
        is_scaled = old == most or should_scale(part, marks, old, most, answers)
        if old_name != part or not is_scaled:  # otherwise Gradebook.scaled() does it
            marks = [rounded(mark * most / old, 2) if is_scaled else mark for mark in marks]
            changes += [(grade.row, {field: mark}) for grade, mark in zip(theirs, marks)]
    book.assignment = require_answers(assignment)
    return changes, [text("marks.part_gone", part=part) for part in gone]


def should_scale(part: str, marks: list[float], old: int, new: int, answers: Answers) -> bool:
    facts = {"mark": max(marks), "old": old, "new": new}
    choices = {"scale": text("ask.scale", scaled=rounded(max(marks) * new / old, 2), **facts)}
    if max(marks) <= new:
        choices["keep"] = text("ask.keep", **facts)
    topic, about = part_field(part), {"part": part, "old": old, "new": new, "count": len(marks)}
    return ask(answers, topic, "points_differ", choices, **about) == "scale"
