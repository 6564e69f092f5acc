"""The teacher's own terms: parts, deadline, task and hints, from the file to the student."""

import ast
import re

import pytest
from helpers import TESTS

from common import texts
from course.assignment.handout import handout_page
from course.assignment.settings import (
    DEFAULT,
    assignment_in_comments,
    load_assignment,
    parse_assignment,
)
from course.assignment.starter import LINE, starter_text
from engine.problem import Problem

STORED = TESTS / "fixtures" / "version2" / "assignment.ini"
TASK = "Add two extras of your own; <b>any</b> two.\n\n  # [assignment]\ndef x = 1"
TERMS = [
    "The total is out of 100: Code 45 · Report 30 · 答辩 25. Your mark in the Lab is the code"
    " mark, and counts 45% of the total. Your teacher marks the other parts.",
    "The deadline is 2026-10-01 23:59.",
    "Late work loses 10 points of the total for each day begun, and at most 40.",
    "The starter lists each function's steps, but gives no code for them.",
]


def test_the_stored_file_is_read_and_its_starter_carries_all_of_it():
    assignment = load_assignment(STORED)
    terms = {"deadline": "2026-10-01 23:59", "late_per_day": 10, "late_most": 40, "hints": "steps"}
    terms.update(by_hand={"Report": 30, "答辩": 25}, task=TASK)
    assert assignment == DEFAULT._replace(title="Week 5", height=18, width=12, **terms)
    assert assignment_in_comments(starter_text(assignment)) == assignment
    ast.parse(starter_text(assignment))


def test_the_hand_out_and_the_lab_show_them(window, tmp_path):
    assignment = load_assignment(STORED)
    page = handout_page(assignment).replace("&#x27;", "'")
    assert "".join(f"<p>{line}</p>" for line in TERMS) in page and "&lt;b&gt;any" in page
    (tmp_path / "mine.py").write_text(starter_text(assignment), encoding="utf-8")
    window.real.open("lab", tmp_path / "mine.py")
    window.click("The task")
    assert window.top.words == "\n\n".join(["Week 5", TASK, *TERMS])
    window.tap("Escape")
    window.until("0 of 7 pass")


def test_only_the_settings_that_can_change_a_mark_make_work_be_checked_again():
    changed = [
        name
        for name in DEFAULT._fields[:-1]  # test_own_functions.py tries the last
        if DEFAULT._replace(**{name: "other"}).checked_part() != DEFAULT.checked_part()
    ]
    assert (
        " ".join(changed) == "height width blocks row_points clear_points withhold marks own_source"
    )


@pytest.mark.parametrize("language", texts.LANGUAGES)
def test_fewer_hints(language):
    texts.use(language)
    found = {}
    for hints in ("all", "steps", "none"):
        functions = (
            starter_text(DEFAULT._replace(hints=hints)).partition(LINE)[0].partition("def ")[2]
        )
        code = re.search(r"copy_block\(|cells\(|\[3 - i\]|tall|moved =", functions)
        found[hints] = bool(code), "# 4.2 " in functions, "I J L O S T Z" in functions
    assert found == {
        "all": (True, True, True),
        "steps": (False, True, True),
        "none": (False, False, True),
    }


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("deadline = 2026-02-30", "bad deadline: at_line=1"),
        ("deadline = Friday", "bad deadline"),
        ("late_per_day = 2.5", "out of range"),
        ("hints = some", "unknown name"),
        ("[by hand]\nReport = 60\nDefence = 41", "parts over 100: at_line=3"),
        ("[by hand]\nReport = 1\nREPORT = 1", "set twice"),
        ("[by hand]\n评语 = 1", "part name taken"),
        ("[by hand]\n = 1", "bad part name"),
        ("[by hand]\n" + "".join(f"P{n} = 1\n" for n in range(11)), "too many parts"),
        ("[task]\n" + "x" * 10_001, "long task"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_terms_are_refused(content, problem):
    with pytest.raises(Problem, match=problem):
        parse_assignment(content)
