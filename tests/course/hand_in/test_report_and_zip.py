"""The zip, and the Lab's screen for it."""

import errno
import io
import json
import os
import shlex
import shutil
import zipfile

import docx
import pytest
from gradebooks import ONE
from helpers import TESTS, tetris
from lab_windows import open_lab, type_in
from own_solution import RIGHT, change
from whole_programs import write_files

from course.gradebook.book import Gradebook
from course.hand_in.carried_game import unpack
from course.hand_in.report_files import report_bytes, write_report
from course.hand_in.students_zip import (
    item_warnings,
    items_of,
    review_job,
    student_named,
    write_zip,
)
from course.submissions.roster import Person
from course.support.jobs import finish
from course.support.zip_bytes import zip_bytes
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


def edit(path):
    document = docx.Document(path)
    for each in document.paragraphs:
        if each.text[:1] in "[【" and each.style.name == "Prompt":
            each.clear()
    document.add_paragraph("My own words")
    document.save(path)


def names_in(path):
    with zipfile.ZipFile(path) as archive:
        return archive.namelist()


@pytest.mark.system
def test_the_zip_is_marked_and_the_gradebook_has_the_report(tmp_path):
    write_files(tmp_path, FILES)
    tetris("lab", "report", "main.py", "--out", "报告.docx", cwd=tmp_path)
    edit(tmp_path / "报告.docx")
    done = tetris(
        "lab",
        "handin",
        "main.py",
        "--id",
        "２０２６０００１",
        "--name",
        "李 四",
        "--out",
        "class",
        cwd=tmp_path,
    )
    assert (done.returncode, done.stderr) == (0, "")
    files = ["main.py", "scores.py", "best.txt", "报告.docx"]
    assert names_in(tmp_path / "class" / "20260001_李 四.zip") == files
    row = json.loads(
        tetris("lab", "mark", "class", "--out", "marks", "--json", cwd=tmp_path).stdout
    )
    assert (row["id"], row["name"], row["mark"]) == ("20260001", "李 四", 100)
    assert sorted(Gradebook(tmp_path / "marks").rows[0].works[0].files) == sorted(files)


def test_a_classmates_report_is_left_out_and_an_unanswered_one_is_named(review):
    path = review.program.main.with_name("main_report.docx")
    write_report(path, report_bytes(*review[:2], STUDENT))
    docx.Document(path).save(path)
    for student, ticked, words in [
        (Person("2026001", "Name"), path, "still has grey questions"),  # a slip in the number
        (Person("20260002", "Other"), None, "somebody else's number"),
    ]:
        items = items_of(review.program, student, [])
        assert [each.path for each in items[3:] if each.is_ticked] == [ticked]
        assert words in item_warnings(items, review.program)[0]


def test_a_games_folder_of_format_1(tmp_path):
    folder = shutil.copytree(TESTS / "fixtures" / "version1" / "hand_in", tmp_path / "desk")
    unpack(
        zipfile.ZipFile(io.BytesIO(zip_bytes({"best.txt": "0", "a.txt": "new"}))), folder / "game"
    )
    assert [(folder / "game" / name).read_text() for name in ("best.txt", "a.txt")] == ["90", "new"]


def test_functions_in_an_imported_file_get_the_mark_that_the_teacher_will_see(tmp_path):
    write_files(tmp_path, {"main.py": "import logic\nprint(logic.InitGame())\n", "logic.py": RIGHT})
    review = finish(review_job(tmp_path / "main.py", ONE))
    assert (review.checked.mark, review.warnings) == (100, [])


def test_the_warnings(tmp_path):
    code = change("moved.y += dy", "pass") + "\nif __name__ == '__main__':\n    open('pop.wav')\n"
    warnings = finish(
        review_job(write_files(tmp_path, {"main.py": code}) / "main.py", ONE)
    ).warnings
    assert [each.split(":")[0].split(",")[0] for each in warnings] == [
        "These do not pass yet", "The program crashes as it starts", "Your code names pop.wav",
    ]  # fmt: skip


@pytest.mark.parametrize(
    "command", ["report --out r.docx", "exe --out g", "handin --id 1 --name A --out z"]
)
def test_a_syntax_error_is_named_and_nothing_is_written(tmp_path, command):
    folder = write_files(tmp_path / "desk", {**FILES, "scores.py": "\nif x\n"})
    done = tetris("lab", *command.split(), "main.py", cwd=folder)
    assert (done.returncode, done.stderr[:37]) == (2, "scores.py: line 2 has a syntax error ")
    assert sorted(os.listdir(folder)) == sorted(FILES)


def test_from_source_the_exe_is_explained(tmp_path):
    done = tetris("lab", "exe", "main.py", "--out", "g.exe", cwd=write_files(tmp_path, FILES))
    assert (done.returncode, shlex.split(done.stderr.splitlines()[1])) == (
        2, ["pyinstaller", "--onefile", "--add-data", f"best.txt{os.pathsep}.", "main.py"],
    )  # fmt: skip


@pytest.mark.parametrize(
    "typed", [("", "A"), ("1", " "), ("../1", "A"), ("1", "A:B"), ("1", "A" * 41)]
)
def test_a_number_or_name_that_cannot_name_a_file(typed):
    with pytest.raises(Problem, match="number (and|or) name"):
        student_named(*typed)


def test_a_full_disk_or_another_zip_leaves_everything_as_it_was(review, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left")

    items, folder = items_of(review.program, STUDENT, []), tmp_path / "out"
    before = (path := write_zip(review, items, STUDENT, folder)).read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Problem, match="disk full"):
        write_zip(review, items[:1], STUDENT, folder)
    assert (list(folder.iterdir()), path.read_bytes()) == ([path], before)
    zipfile.ZipFile(path, "w").close()
    with pytest.raises(Problem, match="other zip"):
        write_zip(review, items, STUDENT, folder)


def test_an_empty_folder_that_the_program_saves_in_is_in_the_zip(tmp_path):
    code = RIGHT + "def save(name):\n    open(f'saves/{name}_best.txt', 'w')\n"
    folder = write_files(tmp_path / "desk", {"main.py": code})
    for name in ("saves", "unused"):
        (folder / name).mkdir()
    review = finish(review_job(folder / "main.py", ONE))
    path = write_zip(review, items_of(review.program, STUDENT, []), STUDENT, tmp_path)
    assert names_in(path) == ["main.py", "main_report.docx", "saves/"]


def test_a_zip_that_differs_when_it_is_read_back_is_removed(review, tmp_path, monkeypatch):
    def write_another_zip(path, data):
        path.write_bytes(zip_bytes({"main.py": ""}))

    monkeypatch.setattr("course.hand_in.students_zip.write_bytes", write_another_zip)
    with pytest.raises(Problem, match="zip differs"):
        write_zip(review, items_of(review.program, STUDENT, [])[:1], STUDENT, tmp_path / "out")
    assert os.listdir(tmp_path / "out") == []


@pytest.mark.system
def test_the_screen_from_typing_to_the_zip_and_the_next_student(window, tmp_path):
    write_files(tmp_path, FILES)
    lab, _ = open_lab(window, tmp_path, "import scores\n" + RIGHT)
    lab.editor.text.insert("end", "# not saved yet\n")
    window.click("Hand in…")
    window.until("What goes into the zip")
    window.tap("F5")
    window.until("needs both your number and your name")
    window.root.update()
    type_in(window, "20260001\nZed")
    window.tap("F7")
    window.until("The report is")
    edit(tmp_path / "作业 1_report.docx")
    window.tap("F7")
    window.until("(2).docx. ")
    window.tap("Down", "Down", "Down", "space", "F5")
    window.until("has been read back")
    ticks = [window.top.list_box.tree.item(str(row), "image") for row in range(5)]
    assert [each == ticks[0] for each in ticks] == [True, True, False, True, False]
    assert "best.txt is part of your program" in window.text()
    assert names_in(tmp_path / "20260001_Zed.zip") == [
        "作业 1.py",
        "scores.py",
        "作业 1_report.docx",
    ]
    with zipfile.ZipFile(tmp_path / "20260001_Zed.zip") as archive:
        assert b"# not saved yet" in archive.read("作业 1.py")
    window.tap("Escape")
    window.click("Hand in…")
    window.until("What goes into the zip")
    assert [each.get() for each in window.top.fields] == ["", ""]
    window.reopen()
    assert not [path for path in window.folder.rglob("*.json") if b"Zed" in path.read_bytes()]
