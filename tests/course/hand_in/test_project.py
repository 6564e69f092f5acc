"""All of a project is handed in, and gets the mark that its author was shown."""

import io
import json
import os
import subprocess
import sys
import zipfile

import pytest
from gradebooks import ONE, Course, right, wrong, zipped
from helpers import TESTS, tetris
from own_solution import RIGHT
from whole_programs import write_files

from cli.options import parse
from course.checker.check_file import start_up_error
from course.checker.mark import Report
from course.commands import lab
from course.gradebook.book import Gradebook
from course.hand_in.contents import find_program
from course.hand_in.hand_in_screen import rows_of
from course.hand_in.pack_exe import MAGIC, game_archive
from course.hand_in.students_zip import (
    Item,
    Packed,
    Review,
    item_warnings,
    items_of,
    lack_warnings,
    lost_names,
    not_taken,
    pack_job,
    with_ticks,
)
from course.lab.session import check_job
from course.submissions.archives import item_at
from course.submissions.find_functions import check_program, own_candidates
from course.submissions.project import (
    OUR_ZIP,
    PROJECT_FILE,
    Project,
    parse_project,
    project_bytes,
    stated_student,
)
from course.submissions.project_folder import (
    change_project,
    main_file,
    project_folder,
    project_names,
)
from course.submissions.python_files import CodeFolder
from course.submissions.roster import Person
from course.submissions.unpack import Unpacker
from course.support import CARRIED_GAME
from course.support.jobs import finish
from course.support.zip_bytes import zip_bytes
from engine.problem import Problem

LONG = "a_picture_with_a_name_that_is_much_longer_than_fifty_characters.txt"
QUICK = "\n# [assignment]\n# [marks]\n# BlockMove = 1\n"
READS = "def BlockMove(game, dy):\n"
CASES = {
    "joined_name": {
        "main.py": "import os\n" + RIGHT + QUICK + "\nopen(os.sep.join(['art', 'tile' + '.txt'])).close()\n",
        "art/tile.txt": "x",
    },
    "beside_a_package": {
        "main.py": "from skin import TILE\n" + RIGHT + QUICK,
        "skin/dark.txt": "x",
        "skin/__init__.py": "import os\nNAME = 'DARK'\n"
        "TILE = open(os.path.join(os.path.dirname(__file__), NAME.lower() + '.txt')).read()\n",
    },
    "three_files_deep": {"main.py": "import ui\n", "ui.py": "import my_tetris\n", "my_tetris.py": RIGHT + QUICK},
    "package_that_uses_the_main_files_folder": {
        "main.py": "import game.rules\n", "settings.py": "", "best.txt": "7",
        "game/rules.py": "import settings\nDATA = settings, open('best.txt').read()\n"
        + RIGHT.replace(READS, READS + "    len(DATA)\n") + QUICK,
    },
    "odd_data_above_the_main_file": {
        "src/game.py": f"DATA = [open('../' + n).read() for n in ['.best', 'levels.zip', 'art/{LONG}']]\n"
        + RIGHT.replace(READS, READS + "    len(DATA)\n") + QUICK,
        ".best": "1", "levels.zip": "2", f"art/{LONG}": "3", "src/game.md": "import os\n",
    },
}  # fmt: skip
STUDENT = Person("1", "A")
REPORTS = TESTS / "fixtures" / "version1" / "hand_in"


def hand_in(folder, *more):
    out = folder.parent / "class"
    words = ["lab", "handin", folder, "--id", "1", "--name", "A", "--out", out, "--lang", "en"]
    assert lab(parse(list(map(str, [*words, *more])))) == 0
    return out / "1_A.zip"


@pytest.mark.parametrize("case", CASES)
@pytest.mark.slow
def test_every_file_is_handed_in_and_the_game_runs_and_gets_100(tmp_path, capsys, case):
    folder = write_files(tmp_path / "mine", CASES[case])
    with zipfile.ZipFile(hand_in(folder)) as archive:
        names = {name for name in archive.namelist() if not name.endswith(".docx")}
        archive.extractall(tmp_path / "empty")
    printed = capsys.readouterr()
    assert names == {*CASES[case], PROJECT_FILE} and "Code mark: 100," in printed.out
    assert printed.err.startswith("You have not written") and printed.err.count("\n") == 1
    main = main_file(tmp_path / "empty")
    assert subprocess.run([sys.executable, "-B", main], cwd=main.parent).returncode == 0
    assert finish(check_program(main, ONE)).mark == 100
    carried = zipfile.ZipFile(io.BytesIO(game_archive(find_program(main))))
    assert set(carried.namelist()) == set(CASES[case])


def test_lab_check_finds_functions_two_imports_away_and_names_a_broken_file(tmp_path):
    write_files(tmp_path, {**CASES["three_files_deep"], "bad.py": "\nif x\n"})
    write_files(tmp_path, {"uses_bad.py": "import bad\n" + RIGHT + QUICK})
    done = tetris("lab", "check", "main.py", "uses_bad.py", "--json", cwd=tmp_path)
    deep, other = map(json.loads, done.stdout.splitlines())
    assert (deep["file"], deep["checked_file"], deep["mark"]) == ("main.py", "my_tetris.py", 100)
    assert (other["checked_file"], other["notes"][0]["line"]) == ("uses_bad.py", 1)
    assert (
        "(bad.py, line 2)" in finish(check_program(tmp_path / "uses_bad.py", ONE)).notes[0].message
    )


def test_a_copy_with_extras_shows_the_teachers_mark_and_a_smaller_zip_is_refused(tmp_path, capsys):
    extras = wrong(1) + "\n# tetris: no checks\n" + QUICK
    folder = write_files(tmp_path / "mine", {"extras.py": extras, "plain.py": RIGHT})
    with pytest.raises(Problem, match="which main"):
        hand_in(folder)
    before = (path := hand_in(folder, "--main", "extras.py")).read_bytes()
    assert "Code mark: 100, from plain.py" in capsys.readouterr().out
    change_project(folder, left_out=("plain.py",))
    with pytest.raises(Problem, match="zip has more"):
        hand_in(folder)
    assert path.read_bytes() == before


@pytest.mark.parametrize("ui", ["import logic\n", "import logic\nif x\n"])
def test_a_backup_counts_neither_in_the_lab_nor_in_marking(tmp_path, ui):
    files = {"main.py": "import ui\n", "ui.py": ui, "logic.py": wrong(1), "logic 2.py": RIGHT}
    change_project(folder := write_files(tmp_path / "mine", files), main="main.py")
    code = CodeFolder(tmp_path / "code")
    code.projects[""] = Project("main.py")
    for name in files:
        code.add(name, folder / name)
    for found in code.candidates(ONE.marks), own_candidates(folder / "main.py", ONE)[0]:
        assert [each.name for each in found] == ["logic.py"]


def test_a_syntax_error_elsewhere_costs_no_marks_and_its_own_line_is_named(tmp_path):
    files = {"main.py": "import logic, x.a\n", "x/a.py": "\n\nif x\n", "logic.py": RIGHT}
    main = write_files(tmp_path, files) / "main.py"
    assert finish(check_job(main, ONE, tmp_path / "x/a.py")).mark == 100
    assert finish(start_up_error(main, tmp_path)).startswith("x/a.py:3: SyntaxError")


def test_a_zip_that_gets_less_than_the_lab_shows_is_not_to_be_handed_in(tmp_path):
    change_project(write_files(tmp_path, CASES["three_files_deep"]), main="main.py")
    change_project(tmp_path, left_out=("my_tetris.py", "main_report.docx"))
    review = Review(program := find_program(tmp_path / "main.py"), Report(tmp_path, ONE), [])
    packed = finish(pack_job(review, items_of(program, STUDENT), STUDENT, tmp_path))
    assert packed.loses_marks and packed.news.endswith(
        "give it 0, but the Lab gives your program 100. Tick my_tetris.py, and make the zip again."
    )


@pytest.mark.parametrize("start", ["", "App()", "if __name__ == '__main__':\n    app = App()"])
def test_a_main_file_that_only_defines_its_window_gets_a_warning(tmp_path, start):
    code = f"HERE = os.path.dirname(__file__)\nclass App(tk.Tk): pass\n{start}"
    program = find_program(write_files(tmp_path, {"ui.py": code}) / "ui.py")
    assert ["end at once" in each for each in lack_warnings(program)] == ([] if start else [True])


@pytest.mark.parametrize("can_pack", [True, False])
def test_the_exe_of_an_earlier_main_file_is_never_handed_in(tmp_path, monkeypatch, can_pack):
    monkeypatch.setattr("course.hand_in.students_zip.can_pack", lambda: can_pack)
    (tmp_path / "old.exe").write_bytes(CARRIED_GAME.encode() + MAGIC)
    program = find_program(write_files(tmp_path, {"game.py": ""}) / "game.py", tmp_path)
    items = items_of(program, STUDENT)
    fresh = [("exe", None, True)] if can_pack else []
    assert [each[1:] for each in items[2:]] == fresh and items[1].kind == "report"
    assert ("old.exe" in item_warnings(items, program)[0]) != can_pack


def test_marking_takes_the_stated_main_file_and_doubts_a_classmates_project(tmp_path):
    def project(number, name):
        stated = project_bytes(Project("start.py", id=number, name=name)).decode()
        return zipped({"start.py": "", "rules.py": right(number), PROJECT_FILE: stated})

    course = Course(tmp_path)
    files = {
        "20260001_Ann.zip": project("20260001", "Ann"),
        "20260002_Bo.zip": project("20260002", "Bo"),
    }
    files["20260002_Bo.zip"] = zipped(
        {"mine.py": right(2), "x/a.py": "", f"x/{PROJECT_FILE}": project_bytes(Project("a.py", id="20260001", name="Ann")).decode()}
    )  # fmt: skip
    course.mark(files, "id,name\n20260001,Ann\n20260002,Bo\n")
    found = [(row.mark, row.program, list(row.doubts)) for row in Gradebook(course.out).rows]
    assert found == [(100, "start.py", []), (100, "mine.py", ["classmates_file"])]


def test_without_a_project_file_a_works_digest_is_as_it_was_released(tmp_path):
    files = {"a.py": "1", ".best": "2", "in.zip": zipped({"b.py": "3"})}
    (tmp_path / "work.zip").write_bytes(zipped(files))
    work = finish(Unpacker(tmp_path / "out").unpack([item_at(tmp_path / "work.zip")]))
    assert (list(work.files), work.digest) == (["a.py", "in.zip/b.py"], "8edee2dcf091f362")


def test_what_a_project_leaves_out(tmp_path):
    kept = [".best", "art/a.png", "dist/data.txt", "levels.zip", "main.py"]
    others = [".git/HEAD", "__pycache__/a.pyc", "env/pyvenv.cfg", "env/a.py", "art/Thumbs.db"]
    others += ["main.other-1.py", "main.unsaved-2.py", "r.old-1.docx", "~$r.docx", "tetris.exe"]
    write_files(tmp_path, dict.fromkeys(kept + others, ""))
    (tmp_path / "1_A.zip").write_bytes(zip_bytes({"a": ""}, OUR_ZIP))
    (tmp_path / "saves").mkdir()
    assert project_names(tmp_path) == [*kept, "saves/"]


@pytest.mark.parametrize(
    ("files", "main"),
    [
        ({"main.py": "", "a.py": "import main"}, "main.py"),
        ({"a.py": "", "game.py": "import a"}, "game.py"),
        ({"main.py": "", "a.py": "", PROJECT_FILE: '{"version": 1, "main": "a.py"}'}, "a.py"),
        ({"b.py": "", PROJECT_FILE: '{"version": 1, "main": "renamed.py"}'}, "b.py"),
    ],
)
def test_the_main_file_of_a_folder(tmp_path, files, main):
    assert main_file(write_files(tmp_path, files)) == tmp_path / main


def test_none_of_a_desktops_10000_files_is_taken(tmp_path):
    desktop = write_files(tmp_path / "Desktop", {"main.py": "import a", "a.py": ""})
    change_project(desktop, main="main.py")  # somebody has unpacked a zip here
    for number in range(10_000):
        os.close(os.open(f"{desktop}/photo {number}.{['png', 'py'][number % 2]}", os.O_CREAT))
    program = find_program(desktop / "main.py")
    items = items_of(program, STUDENT)
    assert [each.name for each in items] == ["main.py", "a.py", "main_report.docx"]
    assert project_folder(desktop / "a.py") is None and "(10000)" in not_taken(program, items)[0]
    with pytest.raises(Problem, match="not a project"):
        project_names(desktop)
    with pytest.raises(Problem, match="project too big"):
        project_names(desktop.rename(tmp_path / "other"))


def test_a_finished_report_outlasts_a_change_of_the_main_file(tmp_path):
    finished, blank = (
        (REPORTS / n).read_bytes() for n in ("saved-by-libreoffice.docx", "fresh.docx")
    )
    write_files(tmp_path, {"other.py": ""})
    (tmp_path / "mine.docx").write_bytes(finished)
    items = items_of(find_program(tmp_path / "other.py", tmp_path), Person("", ""))
    assert [(each.name, each.is_ticked) for each in items] == [
        ("other.py", True),
        ("mine.docx", True),
    ]
    (path := tmp_path / "1_A.zip").write_bytes(zip_bytes({"r.docx": finished, "b.docx": blank}))
    assert lost_names(Packed(path, {"r.docx": blank}, b"", "", [])) == ["r.docx"]
    assert lost_names(Packed(path, {"r.docx": finished}, b"", "", [])) == []


def test_what_is_ticked_by_hand_moves_with_the_project(tmp_path):
    folder = write_files(tmp_path / "old", {"main.py": "", "../photo.png": ""})
    (folder / "r.docx").write_bytes((REPORTS / "saved-by-libreoffice.docx").read_bytes())
    program = find_program(folder / "main.py", folder)
    added = with_ticks(program.project, items_of(program, STUDENT), True).added
    change_project(folder, main="main.py", added=(*added, "gone.txt", str(tmp_path / "photo.png")))
    items = items_of(find_program(folder.rename(tmp_path / "new") / "main.py"), STUDENT)
    assert [each.path for each in items if each.is_ticked] == [
        tmp_path / name for name in ("new/main.py", "new/r.docx", "photo.png")
    ]


def test_an_exe_that_has_been_made_is_ticked_until_it_is_unticked(tmp_path, monkeypatch):
    def exe():
        return items_of(program, STUDENT)[-1]

    monkeypatch.setattr("course.hand_in.students_zip.can_pack", lambda: True)
    program = find_program(write_files(tmp_path, {"game.py": ""}) / "game.py", tmp_path)
    assert (exe().kind, exe().is_ticked) == ("exe", False)
    (tmp_path / exe().name).write_bytes(CARRIED_GAME.encode() + MAGIC)
    program = find_program(program.main, tmp_path)
    for is_ticked in (True, False, True):
        assert exe().is_ticked == is_ticked
        program = program._replace(project=with_ticks(program.project, [exe()], not is_ticked))


def test_the_tree_keeps_a_folders_files_together():
    items = [Item(name, "program", None) for name in ("src/main.py", "a.txt", "src/art/b.png")]
    assert {name: len(inside) for name, inside in rows_of(items).items()} == {
        "src/": 2, "src/main.py": 1, "src/art/": 1, "src/art/b.png": 1, "a.txt": 1,
    }  # fmt: skip
    assert list(rows_of(items))[-1] == "a.txt"


def test_a_project_file_of_format_1():
    data = (TESTS / "fixtures" / "version2" / "project" / PROJECT_FILE).read_bytes()
    assert parse_project(data) == Project(
        "src/游戏.py", ("notes.txt",), ("D:\\photos\\screen.png",), ("src/游戏.py", "src/ui.py"),
        "src/游戏_报告.docx", True, "20260001", "李四",
    )  # fmt: skip
    assert stated_student(data.decode().encode("utf-16"))[:2] == ("20260001", "李四")


@pytest.mark.parametrize(
    "change",
    [
        {"version": 2},
        {"main": "../a.py"},
        {"main": "/a.py"},
        {"id": 7},
        {"name": ""},
        {"added": [1]},
    ],
)
def test_a_bad_project_file_names_nobody(change):
    stated = {"version": 1, "main": "a.py", "id": "1", "name": "A"}
    assert stated_student(json.dumps(stated).encode())
    assert stated_student(json.dumps({**stated, **change}).encode()) is None


def test_the_commands_need_no_tkinter():
    code = "import sys; sys.modules['tkinter'] = None; import course.commands"
    assert subprocess.run([sys.executable, "-c", code], cwd=TESTS.parent).returncode == 0
