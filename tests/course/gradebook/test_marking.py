"""Marking a class: every student gets one row, and nothing that one hands in harms the rest."""

import csv
import io
import json
import os
import signal
import subprocess
import sys
import time
import zipfile

import openpyxl
import pytest
from gradebooks import ONE
from helpers import ROOT, TETRIS, tetris
from student_files import CASES, RIGHT, change

from course.assignment.settings import DEFAULT
from course.assignment.starter import starter_text
from course.gradebook.mark_class import Marking
from course.support.jobs import finish
from engine.problem import Problem
from tools import own_files
from tools.made_up_class import archive, solution

pytestmark = pytest.mark.system


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": [cell]} for cell in cells]})


STUDENTS = [
    (100, "same_as", {"my_tetris.py": RIGHT}),
    (100, "same_as", {"作业.py": "# 第五周\n" + change("pic", "picture", "big", "tall")}),
    (100, "same_as", {"tetris.py.txt": RIGHT.encode("utf-16")}),
    (100, "skipped_cells same_as", {"lab.ipynb": notebook("%pip install nothing\n", "a note!", RIGHT)}),
    (100, "same_as", {"提交.zip": archive({"作业/a.pyw": RIGHT, "__MACOSX/._a.pyw": b"\0\5"})}),
    (100, "", {"main.py": CASES["two_files"][1], "two_files_helper.py": CASES["two_files_helper"][1]}),
    (100, "several_files same_as", {"v1.py": CASES["short_range"][1], "v2 (final).py": RIGHT}),
    (97.6, "", {"mine.py": CASES["mark_3_loses_cells_above"][1]}),
    (100, "outside_functions model_copy", {"mine.py": solution() + "input()\n"}),
    (None, "unreadable", {"报告.docx": archive({"word/document.xml": "<w/>"})}),
    (None, "unreadable", {"作业.rar": b"Rar!\x1a\x07\x01\x00"}),
    (None, "absent", {}),
]  # fmt: skip


def export(layout):
    files = {}
    for n, (_, _, work) in enumerate(STUDENTS, 1):
        name, late = f"学生{n:02}", "LATE_" * (n == 3)
        if work and layout == "nested":
            files[f"第五周/0202600000{n:02}-{name}.zip"] = archive(work)
        for file, content in work.items() if layout != "nested" else []:
            moodle = f"{name}_{4700 + n}_assignsubmission_file/{file}"
            canvas = f"{name}_{late}{8100 + n}_{990000 + n}_{file.replace('helper.', 'helper-1.')}"
            files[moodle if layout == "moodle" else canvas] = content
    return archive(files) if layout == "nested" else archive(files, zipfile.ZipInfo)


def mark(tmp_path, files, assignment=ONE):
    """Mark a class that is given as the contents of its zip. Return the rows by name."""
    (tmp_path / "class.zip").write_bytes(archive(files, zipfile.ZipInfo))
    marking = Marking(tmp_path / "class.zip", None, assignment, tmp_path / "out")
    finish(marking.run(lambda *progress: None))
    return {row.person.name: row for row in marking.rows}


@pytest.mark.parametrize(
    "layout",
    ["nested", *[pytest.param(site, marks=pytest.mark.slow) for site in ("moodle", "canvas")]],
)
def test_a_class(tmp_path, layout):
    people = [f"{n},0202600000{n:02},学生{n:02}" for n in range(1, 13)]
    roster = "\r\n".join(["程序设计 1 班名单,,", ",,", "序号,学号,姓名", *people])
    (tmp_path / "roster.csv").write_bytes(roster.encode("gbk"))
    (tmp_path / "class.zip").write_bytes(export(layout))
    options = ["--roster", "roster.csv", "--out", "out", "--json"]
    done = tetris("lab", "mark", "class.zip", *options, cwd=tmp_path)
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 0
    assert [(row["mark"], " ".join(row["notes"])) for row in rows] == [s[:2] for s in STUDENTS]
    assert [rows[6][part] for part in ("id", "name", "file")] == ["020260000007", "学生07", "v2 (final).py"]  # fmt: skip

    sheet = list(openpyxl.load_workbook(tmp_path / "out" / "marks.xlsx").active.values)
    assert [line[:3] for line in sheet[1:]] == [(r["id"], r["name"], r["mark"]) for r in rows]
    for row in rows:
        page = (tmp_path / "out" / "feedback" / f"{row['id']}_{row['name']}.html").read_text(
            "utf-8"
        )
        assert [other["name"] for other in rows if other["name"] in page] == [row["name"]]
        assert ("<svg" in page) == (row["mark"] == 97.6) and "src=" not in page
    assert "must not vanish" in (tmp_path / "out" / "summary.html").read_text("utf-8")
    kept = tmp_path / "out" / "code" / "020260000006_学生06" / "main.py"
    assert tetris("lab", "check", kept).returncode == 0


@pytest.mark.slow
def test_our_own_project_is_nobodys_work(tmp_path):
    assert own_files.missing_lines() == [], "run:  python -m tools.own_files"
    folders = [*own_files.FOLDERS, "docs"]  # not build/, where Wine has a link to the whole disk
    paths = [p for name in folders for p in (ROOT / name).rglob("*") if p.suffix in (".py", ".md")]
    project = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}
    rows = mark(
        tmp_path, {"ours.zip": archive(project), "both.zip": archive({**project, "a.py": RIGHT})}
    )
    assert (rows["ours"].mark, list(rows["ours"].notes)) == (None, ["unreadable"])
    assert (rows["both"].mark, rows["both"].file) == (100, "a.py")
    assert "several_files" not in rows["both"].notes


@pytest.mark.slow
def test_awkward_archives_cost_only_their_owner(tmp_path):
    deep = archive({"a.py": RIGHT})
    for _ in range(5):
        deep = archive({"in.zip": deep})
    locked, damaged = (bytearray(archive({"a.py": RIGHT})) for _ in range(2))
    locked[locked.rindex(b"PK\1\2") + 8] |= 1
    damaged[60:90] = bytes(30)
    environment = {f"env/Lib/site-packages/{n}.py": "import os" for n in range(6000)}
    outside = (tmp_path / "evil.py").as_posix()
    files = {
        "climbs.zip": archive({"../../../evil.py": RIGHT, outside: RIGHT, "C:\\con.py": "import os"}),
        "venv.zip": archive({**environment, "env/pyvenv.cfg": "", "a.py": RIGHT}),
        "many.zip": archive({f"{n}.png": "" for n in range(6000)}),
        "deep.zip": deep, "locked.zip": bytes(locked), "damaged.zip": bytes(damaged),
        "huge.py": "#" * 300_000, "empty/": "", "broken.py": RIGHT + "(",
    }  # fmt: skip
    rows = mark(tmp_path, files)
    marks = {name: row.mark for name, row in rows.items() if row.mark is not None}
    assert marks == {"climbs": 100, "venv": 100, "broken": 0} and len(rows) == len(files)
    for name, words in [("many", "5000 files"), ("deep", "4 zips"), ("locked", "password"), ("damaged", "cannot be read"), ("huge", "256 KB"), ("empty", "is empty")]:  # fmt: skip
        assert words in rows[name].notes["unreadable"]
    assert sorted(os.listdir(tmp_path)) == ["class.zip", "out"]


@pytest.mark.slow
def test_no_student_stops_the_run_or_touches_another(tmp_path):
    precious = tmp_path / "precious"
    precious.write_text("kept")
    files = {
        "kills.py": "import os\nos.kill(os.getppid(), 9)\n" + RIGHT,
        "writes.py": f"import os\nopen({str(precious)!r}, 'w')\nos.remove({str(precious)!r})\n"
        + RIGHT,
        "waits.py": RIGHT + "import threading\ndef BlockMove(g, dy):\n    threading.Event().wait()",
        "borrows.py": "from course.assignment.templates.model_answers import *\ndef Update(game): pass",
        "claims.py": solution(DEFAULT._replace(width=6)),
    }
    marks = {name: row.mark for name, row in mark(tmp_path, files).items()}
    assert marks == {"kills": 100, "writes": 100, "waits": 0, "borrows": 0, "claims": 100}
    assert precious.read_text() == "kept"
    assert "other functions or rules" in (tmp_path / "out" / "summary.html").read_text("utf-8")


def processes_with(word):
    listing = subprocess.run(["ps", "axeww", "-o", "args"], capture_output=True, text=True).stdout
    return [line for line in listing.splitlines() if word in line and not line.startswith("ps ")]


@pytest.mark.skipif(sys.platform != "linux", reason="it lists processes with ps")
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_leaves_nothing_behind(tmp_path, monkeypatch, how):
    (tmp_path / "temp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temp"))
    hangs = "import select, tempfile\ntempfile.mkstemp('.hangs')\nselect.select([], [], [])\n"
    (tmp_path / "c.zip").write_bytes(archive({f"s{n}.py": hangs + RIGHT for n in range(200)}))
    command = [*TETRIS, "lab", "mark", "c.zip", "--out", "out"]
    with subprocess.Popen(command, cwd=tmp_path, preexec_fn=lambda: signal.signal(2, signal.SIG_DFL)) as run:  # fmt: skip
        while not list(tmp_path.glob("temp/*/temp/*.hangs")) and run.poll() is None:
            time.sleep(0.05)
        run.send_signal(how)
    for _ in range(100):  # a killed process takes a moment to go
        if not processes_with(str(tmp_path)):
            break
        time.sleep(0.05)
    assert run.returncode == 130 and processes_with(str(tmp_path)) == []
    assert sorted(os.listdir(tmp_path)) == ["c.zip", "temp"] and not os.listdir(tmp_path / "temp")


def test_names_and_code_stay_text(tmp_path):
    wrong = RIGHT + "def BlockMove(game, dy):\n    raise ValueError('<script>')\n"
    rows = mark(
        tmp_path, {"=SUM(A1).py": RIGHT, "<b>&x/<i>.py": wrong, "CON.py": RIGHT, "con.zip": ""}
    )
    assert set(rows) == {"=SUM(A1)", "<b>&x", "CON"}
    out = tmp_path / "out"
    for page in out.rglob("*.html"):
        assert not any(tag in page.read_text("utf-8") for tag in ("<script>", "<b>&", "<i>"))
    names = [line[1] for line in openpyxl.load_workbook(out / "marks.xlsx").active]
    assert {cell.data_type for cell in names} == {"s"} and names[2].value == "=SUM(A1)"
    table = list(csv.reader(io.StringIO((out / "marks.csv").read_text("utf-8-sig"))))
    assert table[2][1] == "'=SUM(A1)"
    assert sorted(os.listdir(out / "feedback")) == ["=SUM(A1).html", "_CON.html", "_b_&x.html"]


def test_a_folder_with_other_files_is_refused(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "notes.txt").write_text("mine")
    with pytest.raises(Problem, match="out not empty: found=notes.txt"):
        mark(tmp_path, {"ann.py": RIGHT})


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks an open file")
def test_a_workbook_that_is_open_in_excel(tmp_path):
    import _winapi

    def open_as_excel_does():
        return _winapi.CreateFile(str(tmp_path / "out" / "marks.xlsx"), 0xC0000000, 1, 0, 3, 0, 0)

    mark(tmp_path, {"ann.py": RIGHT})
    marking = Marking(tmp_path / "class.zip", None, ONE, tmp_path / "out")
    handle = open_as_excel_does()
    try:
        finish(marking.run(lambda *progress: None))
        assert "The new one is marks (2).xlsx" in marking.warnings[-1]
        with pytest.raises(Problem, match="still open"):
            mark(tmp_path, {"ann.py": RIGHT})
    finally:
        _winapi.CloseHandle(handle)


def test_lab_check_says_what_it_passed_over(tmp_path):
    for name in ("a.py", "b.ipynb", "c.zip"):
        (tmp_path / name).write_text(RIGHT)
    done = tetris("lab", "check", tmp_path)
    assert done.returncode == 0 and "b.ipynb" in done.stderr and "c.zip" in done.stderr
    done = tetris("lab", "check", tmp_path / "c.zip")
    assert done.returncode == 2 and "tetris lab mark" in done.stderr


def test_marks_that_need_a_look_say_so(tmp_path):
    people = "ID,Name\n20260001,王伟\n20260002,梁宇\n20260003,宋佳\n20260004,周杰\n20260005,何欣"
    (tmp_path / "r.csv").write_text(people, encoding="utf-8")
    files = {
        "20260002_梁宇.zip": archive(
            {"mine.py": "def BlockMove(g, dy): print(1)", "20260001_王伟.py": RIGHT}
        ),
        "20260003_宋佳.py": solution(ONE).split("# ====")[0],
        "20260004_周杰.py": starter_text(ONE),
        "20260004_何欣.py": RIGHT,
        "提交情况.txt": "5 人",
    }
    (tmp_path / "c.zip").write_bytes(archive(files))
    marking = Marking(tmp_path / "c.zip", tmp_path / "r.csv", ONE, tmp_path / "out")
    finish(marking.run(lambda *progress: None))
    _, copier, cut, untouched, _, in_doubt = marking.rows
    assert (copier.mark, copier.file) == (0, "mine.py")
    doubts = [list(row.doubts) for row in (copier, cut, untouched)]
    assert doubts == [["classmates_file"], ["given_missing"], ["nothing_written"]]
    assert (in_doubt.person.id, in_doubt.mark) == ("", 100)
    assert "提交情况.txt" in marking.warnings[0]
    assert marking.summary_line().startswith("3 of 5 students have a mark. More to check: 1.")
