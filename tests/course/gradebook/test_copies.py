"""Similar code gets a note, and can be seen side by side. Independent code gets none."""

import json
import shutil
from random import Random

import pytest
from gradebooks import ONE, Course
from helpers import ROOT, tetris

from course.assignment.settings import DEFAULT, make_assignment
from course.checker.statements import digests_of
from course.gradebook.book import Gradebook
from course.gradebook.mark_class import Marking
from engine.problem import Problem
from tools.copies_benchmark import accuracy, disguised, read_solutions
from tools.made_up_class import solution
from tools.tour import press

DOWN = ONE._replace(marks={"BlockDown": 1})
IMPORTS = "from engine.blocks import *\nfrom engine.board import *\nfrom engine import *\n"
OWN, OTHER = (IMPORTS + read_solutions("solutions.txt")[number] for number in (24, 27))
COPY = disguised(OWN, Random(1))


def test_few_independent_solutions_are_flagged_and_most_copies():
    for kind, (flagged, total) in accuracy().items():
        assert "independent" not in kind or flagged <= total / 20, kind
        assert "copies" not in kind or flagged >= total * 0.9, kind


@pytest.mark.parametrize(
    ("body", "is_same"),
    [
        ("game.score = 2 * dy + game.score", True),
        ("print(dy); n = 0; dy = dy; game.score += dy * 2", True),
        ("game.score += dy * 3", False),
        ("game.lines += dy * 2", False),
        ("game.score -= dy * 2", False),
        ("game.score += (", False),
    ],
)
def test_a_digest_ignores_spelling_and_idle_statements_but_not_meaning(body, is_same):
    usual = digests_of("def BlockMove(g, way):\n    g.score += way * 2", DEFAULT)
    assert (digests_of(f"def BlockMove(game, dy):\n    {body}", DEFAULT) == usual) == is_same


def test_the_desk_shows_a_copy_beside_its_source_and_no_page_names_it(course, window):
    guide = solution(DEFAULT, ("    count = 0\n", "    count = 0\n    print(grid)\n"))
    files = {"10001.py": OWN, "10002.py": COPY, "10003.py": OTHER, "10004.py": guide}
    course.mark(files, None, DOWN)
    assert course.grades("mark", "needs_a_look") == [
        (100, ["similar_to"]), (100, ["similar_to"]), (100, []), (100, ["similar_to"]),
    ]  # fmt: skip
    notes = [row.notes.get("similar_to") for row in Gradebook(course.out).rows]
    assert "like 10002, in BlockDown." in notes[0] and "the guide's answer" in notes[3]
    assert "10002" not in (course.out / "feedback" / "10001.html").read_text("utf-8")

    window = window.real
    window.open("gradebook", course.out).open_row()
    window.top.compare()
    left, right = (view.text for view in window.top.views)
    marked = [text.get(*text.tag_nextrange("common", "1.0")).strip() for text in (left, right)]
    assert marked[0] == "if game.is_over:" and ".is_over:" in marked[1]
    press(window, "Tab", "Escape")
    assert window.top.grade.row.slug == "10001"


def test_an_earlier_year_is_remembered_and_may_be_lost(course, tmp_path):
    (tmp_path / "2025").mkdir()
    earlier = Course(tmp_path / "2025")
    earlier.mark({"90001.py": OWN}, None, DOWN)
    run = json.loads((earlier.out / "run.json").read_text())
    del run["rows"][0]["digests"]  # as earlier releases have stored it
    (earlier.out / "run.json").write_text(json.dumps(run))
    before = earlier.everything()
    course.mark({"10001.py": OTHER}, None, DOWN)
    command = ["lab", "mark", "class.zip", "--out", "out", "--earlier", "2025/out"]
    assert tetris(*command, cwd=tmp_path).returncode == 0 and earlier.everything() == before

    shutil.rmtree(earlier.out)
    marking = Marking(course.write("10002.py", COPY), None, None, course.out)
    marking.compare_with(earlier.out)
    course.run(marking)
    first, second = course.grades("notes")
    assert first == ({},) and "90001 (out)" in second[0]["similar_to"]
    for folder, problem in [(course.out, "earlier_is_this"), (tmp_path, "not_a_run")]:
        with pytest.raises(Problem) as raised:
            marking.compare_with(folder)
        assert raised.value.name == problem


def test_a_copy_of_the_teachers_answers_is_recognised(course):
    answers = (ROOT / "tests/fixtures/version3/own_functions/week5.py").read_text("utf-8")
    marks = dict.fromkeys(["BlockMove", "ColumnHeight", "Bonus"], 1)
    files = {"10001.py": answers.replace("secret_", ""), "10002.py": OTHER}
    course.mark(files, None, make_assignment({"own_source": answers}, marks))
    copier, other = (row.notes.get("similar_to") for row in Gradebook(course.out).rows)
    assert "like your own answer, in BlockMove, ColumnHeight, Bonus." in copier and other is None
