"""What a report says, and whose it is."""

import docx
import pytest
from gradebooks import ONE
from helpers import TESTS, tetris
from own_solution import RIGHT, change
from whole_programs import write_files

from course.hand_in.report_files import find_reports, is_unedited, report_bytes, write_report
from course.hand_in.students_zip import (
    item_warnings,
    items_of,
    review_job,
)
from course.submissions.roster import Person
from course.support.jobs import finish
from engine.problem import Problem

SCORES = "def best():\n    return open('best.txt').read() + '</w:t>&\\x01\x0c'\n"
FILES = {
    "main.py": "import scores\n" + RIGHT,
    "scores.py": SCORES,
    "best.txt": "7",
    "other.py": RIGHT,
}
STUDENT = Person("20260001", "Name")


@pytest.fixture
def review(tmp_path):
    return finish(review_job(write_files(tmp_path / "desk", FILES) / "main.py", ONE))


def rows_of(document):
    return [[cell.text for cell in row.cells] for table in document.tables for row in table.rows]


def edit(path):
    document = docx.Document(path)
    for each in document.paragraphs:
        if each.text[:1] in "[【" and each.style.name == "Prompt":
            each.clear()
    document.add_paragraph("My own words")
    document.save(path)


def test_the_report_has_the_facts_and_tells_of_a_failure(tmp_path):
    code = (
        "import scores\n"
        + change("moved.y += dy", "moved.y -= dy")
        + "\ndef end():\n    scores.best()\n"
    )
    write_files(tmp_path, {**FILES, "main.py": code})
    done = tetris("lab", "report", "main.py", "--out", "r.docx", "--name", "<李&>", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    document = docx.Document(tmp_path / "r.docx")
    styled = [(each.style.name, each.text) for each in document.paragraphs]
    assert [words for style, words in styled if style == "Heading 1"] == [
        "1  The task", "2  Design", "3  Data structures", "4  Functions", "5  Flowcharts",
        "6  Tests", "7  Screenshots", "8  Problems met", "9  Conclusions",
        "Appendix: the source code",
    ]  # fmt: skip
    assert ("Cover", "Name: <李&>") in styled
    listed = [words[6:] for style, words in styled if style == "Code"]
    assert listed == (code + SCORES.replace("\x0c", "\ufffd")).splitlines()
    rows = rows_of(document)
    assert ["best\nscores.py:1", "", "end"] in rows
    board = " 5 |..........|\n 6 |{}|\n 7 |{}|\n 8 |..........|".format
    assert next(row for row in rows if row[-1] == "fail")[1:] == [
        board("...@@@....", "....@....."), board("..@@@.....", "...@......"),
        board("....@@@...", ".....@....") + "\ny should be 2, but is 4.", "fail",
    ]  # fmt: skip
    assert document.element.xml.count("<wpg:wgp>") == code.count("def ") + 1


@pytest.mark.system
def test_a_report_is_replaced_only_if_it_is_unedited_and_closed(review, tmp_path):
    path, data = tmp_path / "desk" / "any name.docx", report_bytes(*review[:2], STUDENT)
    for _ in range(2):
        write_report(path, data)
    (lock := path.with_name("~$y name.docx")).touch()
    with pytest.raises(Problem, match="report open"):
        write_report(path, data)
    lock.unlink()
    edit(path)
    with pytest.raises(Problem, match="report edited"):
        write_report(path, data)
    assert docx.Document(path).paragraphs[-1].text == "My own words"
    assert (find_reports(review.program.main), find_reports(path.with_name("other.py"))) == (
        [path],
        [],
    )
    changed = review.program._replace(sources={"main.py": "x = 1"})
    warnings = [
        item_warnings(items_of(each, STUDENT, []), each) for each in (review.program, changed)
    ]
    assert warnings[0] == [] and "has changed since any name.docx" in warnings[1][0]


def test_reports_of_format_1_are_found(tmp_path):
    folder = TESTS / "fixtures" / "version1" / "hand_in"
    found = {path.name: is_unedited(path) for path in find_reports(folder / "main.py")}
    assert found == {"fresh.docx": True, "saved-by-libreoffice.docx": False}
