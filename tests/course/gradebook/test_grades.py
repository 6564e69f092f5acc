"""Partial credit, late days and the reasons to look at a student, without running any code."""

from pathlib import Path

import pytest
from gradebooks import PARTS

from course.assignment.functions import FUNCTIONS
from course.checker.mark import Report, groups_lost, mark_to_compare
from course.gradebook.entries import Entry
from course.gradebook.grades import LATE_DAYS, SETTLED, Grade
from course.gradebook.records import MarksRow, Version
from course.hints.failure import Failure
from course.submissions.roster import Person


def grade(handed_in, entries):
    row = MarksRow(
        Person("1", "Ann"), "1_Ann", works=[Version(handed_in=handed_in)], edition="second"
    )
    return Grade(row, entries, PARTS._replace(deadline="2026-10-01 23:59"))


@pytest.mark.parametrize(
    ("handed_in", "days"),
    [
        ("2026-09-20 12:00:00", 0),
        ("2026-10-01 23:59:59", 0),
        ("2026-10-02 00:00:00", 1),
        ("2026-10-02 23:59:59", 1),
        ("2026-10-03 00:00:00", 2),
    ],
)
def test_each_day_begun_after_the_deadlines_minute_is_late(handed_in, days):
    assert grade(handed_in, {}).late_days == days


@pytest.mark.parametrize(("entered", "penalty"), [(0, 0), (1, 10), (None, 30)])
def test_the_teachers_late_days_count_even_if_they_are_zero(entered, penalty):
    assert grade("2026-10-04 12:00", {LATE_DAYS: Entry(entered, "second", 2)}).penalty == penalty


@pytest.mark.parametrize(("edition", "reasons"), [("second", []), ("first", ["late"])])
def test_new_work_raises_a_settled_reason_again(edition, reasons):
    settled = {SETTLED: Entry(["late"], edition, 2)}
    assert grade("2026-10-04 12:00", settled).needs_a_look() == reasons


@pytest.mark.parametrize(
    ("group", "wrong", "lost"),
    [
        ("ends", ["board"], ["above"]),
        ("ends", ["is_over"], ["ends"]),
        ("clears", ["board", "lines"], ["scores", "clears"]),
        ("clears", ["next_block"], ["lands"]),
        ("clears", [], ["clears", "scores"]),  # it crashed
        ("lands", [], ["lands"]),
        ("falls", ["score"], ["falls"]),
    ],
)
def test_each_wrong_part_of_a_landing_costs_its_own_group(group, wrong, lost):
    failure = Failure("steps", FUNCTIONS["BlockDown"].cases[0], dict.fromkeys(wrong, 1))
    assert groups_lost(group, failure) == lost


def test_a_file_that_we_failed_to_check_loses_only_to_a_full_mark():
    def report(status, **more):
        assignment = PARTS._replace(marks={"BlockMove": 999, "Update": 1})
        return Report(Path(), assignment, {"BlockMove": "pass", "Update": status}, **more)

    reports = [report("pass"), report("fail", error_log="errors.log"), report("fail")]
    assert [each.mark for each in sorted(reports, key=mark_to_compare)] == [99.9, None, 100]
