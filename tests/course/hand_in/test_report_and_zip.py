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
from reports import FILES
from whole_programs import write_files

from course.gradebook.book import Gradebook
from course.hand_in.carried_game import unpack
from course.hand_in.contents import find_program
from course.hand_in.hand_in_screen import HandInScreen
from course.hand_in.report_files import chosen_in, save_report
from course.hand_in.students_zip import (
    Packed,
    item_warnings,
    items_of,
    pack_job,
    review_program,
    student_named,
    write_zip,
)
from course.submissions.project import PROJECT_FILE
from course.submissions.roster import Person
from course.support.jobs import finish
from course.support.zip_bytes import zip_bytes
from engine.problem import Problem

STUDENT = Person("20260001", "Name")


@pytest.fixture
def review(tmp_path):
    return finish(
        review_program(find_program(write_files(tmp_path / "desk", FILES) / "main.py"), ONE)
    )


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
    assert (done.returncode, done.stderr.partition("Left out")[2]) == (0, " (1): other.py\n")
    files = ["main.py", "scores.py", "best.txt", "报告.docx", PROJECT_FILE]
    assert names_in(tmp_path / "class" / "20260001_李 四.zip") == files
    row = json.loads(
        tetris("lab", "mark", "class", "--out", "marks", "--json", cwd=tmp_path).stdout
    )
    assert (row["id"], row["name"], row["mark"]) == ("20260001", "李 四", 100)
    assert sorted(Gradebook(tmp_path / "marks").rows[0].works[0].files) == sorted(files)


def test_a_classmates_report_is_left_out_and_an_unanswered_one_is_named(review):
    path = review.program.main.with_name("main_report.docx")
    save_report(path, *review[:2], STUDENT)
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


def test_the_warnings(tmp_path):
    code = change("moved.y += dy", "pass") + "\nif __name__ == '__main__':\n    open('pop.wav')\n"
    program = find_program(write_files(tmp_path, {"main.py": code}) / "main.py")
    warnings = finish(review_program(program, ONE)).warnings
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
    write_zip(packed := finish(pack_job(review, items, STUDENT, folder)))
    before = (path := packed.path).read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Problem, match="disk full"):
        write_zip(packed._replace(data=b""))
    assert (list(folder.iterdir()), path.read_bytes()) == ([path], before)
    zipfile.ZipFile(path, "w").close()
    with pytest.raises(Problem, match="other zip"):
        finish(pack_job(review, items, STUDENT, folder))


def test_a_zip_that_differs_when_it_is_read_back_is_removed(tmp_path, monkeypatch):
    def write_another_zip(path, data):
        path.write_bytes(zip_bytes({"main.py": ""}))

    monkeypatch.setattr("course.hand_in.students_zip.write_bytes", write_another_zip)
    with pytest.raises(Problem, match="zip differs"):
        write_zip(Packed(tmp_path / "out" / "a.zip", {"main.py": b"x"}, b"", "", []))
    assert os.listdir(tmp_path / "out") == []


@pytest.mark.system
def test_the_screen_from_a_loose_file_to_the_zip_and_the_next_student(window, tmp_path):
    write_files(tmp_path, FILES)
    source = "import scores\n" + RIGHT + "# [assignment]\n# [marks]\n# BlockMove = 1\n"
    lab, _ = open_lab(window, tmp_path, source)
    lab.editor.text.insert("end", "\n# not saved yet\n")
    window.go("Hand in…", "Copy to a project")
    window.until("What goes into the zip")
    folder = write_files(tmp_path / "作业 1", {"art/a.txt": "", "art/b.txt": ""})
    window.root.update()
    type_in(window, "20260001\nZed")
    window.tap("F7")
    window.until("The report is")
    edit(folder / "作业 1_report.docx")
    window.tap("F5")
    window.until("Code mark: 100, from 作业 1.py")
    names = ["作业 1.py", "scores.py", "art/a.txt", "art/b.txt", "best.txt", "作业 1_report.docx"]
    assert names_in(path := folder / "20260001_Zed.zip") == [*names, PROJECT_FILE]
    assert b"# not saved yet" in zipfile.Path(path, "作业 1.py").read_bytes()

    window.tap("Down", "Down", "Down", "space", "F5")
    window.until("lacks some files")
    assert "art/a.txt\nart/b.txt" in window.text() and len(names_in(path)) == 7
    window.click("Replace it")
    assert names_in(path) == [*names[:2], *names[4:], PROJECT_FILE]
    window.tap("Escape")
    window.click("Hand in…")
    window.until("will not get them")
    assert [each.get() for each in window.top.fields] == ["20260001", "Zed"]

    window.reopen()
    window.real.open("lab")
    window.click("Hand in…")
    window.until("will not get them: art/a.txt, art/b.txt")
    assert [each.get() for each in window.top.fields] == ["", ""]
    stored = [*window.folder.rglob("*.json"), folder / PROJECT_FILE]
    assert not [each for each in stored if b"Zed" in each.read_bytes()]


def test_the_screen_opens_a_new_report_changes_its_charts_and_adds_a_file(
    window, review, monkeypatch
):
    opened, path = [], review.program.main.with_name("main_report.docx")
    monkeypatch.setattr("course.hand_in.hand_in_screen.open_document", opened.append)
    window.real.push(HandInScreen(window.real, review))
    window.click("Open the report")
    window.until("The report is")
    assert (opened, chosen_in(path)) == ([path], None)

    window.click("Choose flowcharts…")
    ticked = list(window.top.ticked)
    window.tap("Return")
    window.until("What goes into the zip")
    assert chosen_in(path) == ticked != []

    other = path.with_name("other.py")
    monkeypatch.setattr("course.hand_in.hand_in_screen.choose_file", lambda *_, **__: str(other))
    window.click("Add a file…")
    window.until("What goes into the zip")
    assert window.top.items[-1] == ("other.py", "added", other, True)
