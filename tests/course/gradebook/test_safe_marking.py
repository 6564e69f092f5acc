"""Secret questions, students' documents, virus scanners and long paths."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from gradebooks import ONE, Course, right, zipped
from helpers import ROOT, TESTS

from course.gradebook.book import Gradebook
from course.gradebook.check_work import CHECKER_FILES
from course.gradebook.defence import ClassQuestions
from course.questions.ask import Subject, questions_job
from course.submissions.archives import long_path
from course.submissions.unpack import Unpacker
from course.support import other_programs
from course.support.jobs import finish
from course.support.our_files import source_names
from engine.problem import Problem


def questions_of(course):
    made = ClassQuestions(Gradebook(course.out), 0, course.out / "defence")
    finish(made.run(lambda *progress: None))
    return [sheet.found.questions for sheet in made.sheets.values()]


@pytest.mark.slow
def test_only_the_gradebook_can_make_its_questions(tmp_path):
    course = Course(tmp_path)
    course.mark({"1_Ann.py": right(1)}, assignment=ONE)
    subject = Subject(course.write("a.py", right(1)), ONE, "1_Ann")
    at_home = finish(questions_job(subject, 0))
    (secret,) = questions_of(course)
    assert secret and secret != at_home.questions and questions_of(course) == [secret]
    (course.out / "seed.json").unlink()  # as in a gradebook in which an earlier release has printed
    (printed,) = questions_of(course)
    released = finish(questions_job(subject._replace(has_old_sheets=True), 0))
    assert [each.position for each in printed] == [each.position for each in released.questions]


def test_a_stored_seed_is_used_and_a_damaged_one_is_refused(tmp_path):
    course = Course(tmp_path)
    course.mark({"1_Ann.py": right(1)}, assignment=ONE)
    shutil.copy(TESTS / "fixtures" / "version1" / "seed.json", course.out)
    subject = Subject(course.write("1_Ann.py", right(1)), ONE, "1_Ann", secret="0123456789abcdef")
    wanted = [each.position for each in finish(questions_job(subject, 0)).questions]
    assert [each.position for each in questions_of(course)[0]] == wanted
    (course.out / "seed.json").write_text("[]")
    with pytest.raises(Problem, match="damaged seed"):
        questions_of(course)


@pytest.mark.parametrize(
    "name", ["a.PDF", "a.docx", "a.bat", "a.exe", "a.lnk", "a.py", "a.docm", "a"]
)
def test_only_a_document_is_opened_and_otherwise_its_folder(tmp_path, monkeypatch, name):
    opened = []
    monkeypatch.setattr(other_programs, "open_document", opened.append)
    (tmp_path / name).write_text("x")
    other_programs.open_untrusted(tmp_path / name)
    assert opened == [tmp_path / name if name in ("a.PDF", "a.docx") else tmp_path]


def test_windows_is_told_that_a_document_is_from_the_internet(tmp_path, monkeypatch):
    monkeypatch.setattr(other_programs.sys, "platform", "win32")
    (tmp_path / "a.docx").write_text("x")
    other_programs.mark_untrusted(tmp_path / "a.docx")
    assert (
        Path(f"{tmp_path / 'a.docx'}:Zone.Identifier").read_text() == "[ZoneTransfer]\nZoneId=3\n"
    )


CLASS = {"1_Ann.zip": zipped({"a.py": right(1), "game.exe": b"MZ\0"}), "2_Bo.py": right(2)}


def fail_for_the_exe(monkeypatch, owner, name, error):
    function = getattr(owner, name)

    def call(*paths):
        if any(str(path).endswith("game.exe") for path in paths):
            raise error
        return function(*paths)

    monkeypatch.setattr(owner, name, call)


@pytest.mark.system
def test_an_exe_that_a_scanner_removes_at_once_costs_its_owner_a_note(tmp_path, monkeypatch):
    keep = Unpacker.keep

    def keep_and_lose(unpacker, *arguments):
        yield from keep(unpacker, *arguments)
        for path in unpacker.folder.rglob("*.exe"):
            path.unlink()

    monkeypatch.setattr(Unpacker, "keep", keep_and_lose)
    course = Course(tmp_path)
    course.mark(CLASS)
    assert course.grades("mark", "needs_a_look") == [(100, ["unreadable"]), (100, [])]


@pytest.mark.parametrize(("owner", "name"), [(shutil, "copyfile"), (os, "replace")])
def test_one_that_it_takes_or_holds_at_the_end_is_named(tmp_path, monkeypatch, owner, name):
    monkeypatch.setattr("course.submissions.results_folder.SCANNER_SECONDS", 0.1)
    fail_for_the_exe(monkeypatch, owner, name, PermissionError(13, "It is in use"))
    course = Course(tmp_path)
    warnings = course.mark(CLASS, assignment=ONE)
    assert [each.split()[0] for each in warnings] == [
        "work/1_Ann/1/game.exe",
        "code/1_Ann/game.exe",
    ]
    assert (course.grades("mark"), len(course.kept())) == ([(100,), (100,)], 2)
    course.mark({"3_Cy.py": right(3)})
    assert course.grades("mark") == [(100,)] * 3


def test_code_that_was_held_is_checked_again_by_the_next_marking(tmp_path, monkeypatch):
    def held(name, path):
        raise Problem("file_error", file=path, reason="It is in use")

    course = Course(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr("course.submissions.python_files.read_file", held)
        course.mark({"1_Ann.py": right(1)})
    assert course.grades("code_mark", "needs_a_look") == [(None, ["unreadable"])]
    course.mark({"1_Ann.py": right(1)})
    assert course.grades("mark", "needs_a_look") == [(100, [])]


@pytest.mark.system
def test_deep_work_under_a_long_path_is_marked_and_kept(tmp_path):
    course = Course(tmp_path / ("teaching " * 12).strip())
    course.folder.mkdir()
    name = f"{'f' * 39}/{'g' * 39}/{'a' * 47}.py"
    course.mark({f"1_{'N' * 40}.zip": zipped({name: right(1), "b.txt": "b"})})
    book = Gradebook(course.out)
    (work,) = book.rows[0].works
    kept = work.place_in(course.out) / work.files[name]
    assert (book.rows[0].mark, len(str(kept)) > 260, kept.read_text()) == (100, True, right(1))
    assert str(long_path(tmp_path)).startswith("\\\\?\\") == (sys.platform == "win32")
    shutil.rmtree(long_path(course.folder))


def test_the_digest_covers_what_a_check_imports_and_no_screen():
    covered = {name for name in source_names() if CHECKER_FILES.match(name)}
    imported = set()
    for name in [each for each in covered if each.startswith("course/checker/")]:
        code = (ROOT / name).read_text("utf-8")
        imported |= set(re.findall(r"(?m)^ *from ((?:course|engine|gui)\.[\w.]+) import", code))
    files = {name.replace(".", "/") + ".py" for name in imported} & set(source_names())
    assert files - covered == {"course/support/jobs.py", "course/support/spreadsheets.py"}
    assert not [name for name in covered if "from gui" in (ROOT / name).read_text("utf-8")]


def test_a_file_that_only_the_check_has_made_does_not_hide_a_crash_at_the_start(tmp_path):
    saves = right(1).replace("    n = 1\n", "    open('best.txt', 'w').close()\n")
    main = "\nif __name__ == '__main__':\n    open('best.txt')\n"
    course = Course(tmp_path)
    course.mark({"1_A.py": saves + main, "2_B.py": right(2) + main, "3_C.py": right(3)})
    assert course.grades("needs_a_look") == [(["does_not_start"],), (["does_not_start"],), ([],)]


def test_the_program_of_a_package_is_the_file_beside_it(tmp_path):
    files = {
        "main.py": "from game.ui.window import main\nmain()\n",
        "game/ui/window.py": "from ..rules import *\nmain = print\n",
        "game/rules.py": "from . import data\n" + right(1),
        "game/data.py": "",
    }
    course = Course(tmp_path)
    course.mark({"1_A.zip": zipped(files), "2_B.py": right(2)})
    row = Gradebook(course.out).rows[0]
    assert (row.mark, row.file, row.program, row.doubts) == (100, "game/rules.py", "main.py", {})
