"""The lab's commands, on files as students really hand them in."""

import csv
import ctypes
import json
import os
import shutil
import sys
import time
from contextlib import closing

import pytest
from helpers import ROOT, TESTS, last_json, tetris

from course.checker.check_file import check_file
from course.checker.child_process import ChildProcess
from engine.matches.modes import SEVEN

PLAIN = (TESTS / "solutions" / "plain.py").read_text()
ALL_PASS = dict.fromkeys(SEVEN, "pass")


def check(tmp_path, source, name="work.py", encoding="utf-8"):
    (tmp_path / name).write_bytes(source.encode(encoding))
    return check_file(tmp_path / name)


@pytest.mark.parametrize(
    ("language", "words"), [("en", "Copy the falling"), ("zh", "复制当前方块")]
)
@pytest.mark.system
def test_the_starter_suits_notepad_counts_as_missing_and_never_overwrites(
    tmp_path, language, words
):
    path = tmp_path / "我的 game.py"
    assert tetris("lab", "new", path, "--lang", language).returncode == 0
    content = path.read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    assert content.count(b"\n") == content.count(b"\r\n")
    assert words in content.decode()
    done = tetris("lab", "check", path, "--json")
    assert (done.returncode, last_json(done.stdout)["functions"]) == (
        1,
        dict.fromkeys(SEVEN, "missing"),
    )
    path.write_text("mine")
    assert (tetris("lab", "new", path).returncode, path.read_text()) == (2, "mine")


@pytest.mark.system
def test_a_process_that_a_run_has_started_ends_with_it(tmp_path):
    alive = tmp_path / "alive"
    code = f"import time\nwhile True: open({str(alive)!r}, 'a').write('x'); time.sleep(0.02)"
    source = f"import os, subprocess, sys\nsubprocess.Popen([sys.executable, '-c', {code!r}])\n"
    (tmp_path / "spawns.py").write_text(source + f"while not os.path.exists({str(alive)!r}): pass")
    with closing(ChildProcess("run", tmp_path / "spawns.py", is_own=True)) as child:
        assert child.process.wait(60) == 0
    time.sleep(0.5)
    alive.write_text("")
    time.sleep(1.5)
    assert alive.read_text() == ""


def test_imported_and_merely_wrapped_functions_are_missing(tmp_path):
    source = (
        "import engine\nfrom engine import *\ndef BlockMove(g, dy):\n    engine.BlockMove(g, dy)"
    )
    assert set(check(tmp_path, source).statuses.values()) == {"missing"}


def test_our_own_source_passes(tmp_path):
    assert check(tmp_path, (ROOT / "engine" / "classic.py").read_text()).statuses == ALL_PASS


@pytest.mark.parametrize("encoding", ["gbk", "utf-8-sig", "utf-16", "utf-16-be"])
def test_encodings_and_crlf(tmp_path, encoding):
    source = ("# -*- coding: utf-8 -*-\n# 张三的作业\n" + PLAIN).replace("\n", "\r\n")
    assert check(tmp_path, source, encoding=encoding).statuses == ALL_PASS


@pytest.mark.parametrize(
    ("source", "hint", "line"),
    [
        ("x = 1\ndef f(:\n", "syntax", 2),
        ("def BlockMove(game，dy)：\n    pass", "wide_punctuation", 1),
        ("x = 1\nif x:\n\u3000\u3000y = 2", "invisible", 3),
        ("if 1:\n\tx = 1\n        y = 2\n", "tabs", 3),
        ("if 1:\n    x = 1\n\ty = 2\n", "tabs", 3),
        ("if 1:\nx = 1", "empty_block", 2),
        ("x = 1\ninput()", "input", 2),
        ("exit()", "exit", 1),
        ("import no_such_thing", "import_error", 1),
        ("while True:\n    print('x' * 1000)", "endless too_slow", 1),
        ("while True:\n  try:\n    while True: pass\n  except: pass", "endless", 1),
        ("import os\nos._exit(0)", "stopped", 2),
        ("import time\ntime.sleep(999)", "sleeps", 2),
    ],
)
def test_a_file_that_defines_nothing_and_does_not_load_fails_all_seven(
    tmp_path, source, hint, line
):
    report = check(tmp_path, source)
    assert report.statuses == dict.fromkeys(SEVEN, "fail")
    assert report.load_failure.hint in hint.split()
    assert report.load_failure.line == line


@pytest.mark.parametrize(
    ("line", "hints"),
    [
        ("while True: pass", "endless"),
        ("return BlockRotate(game)", "recursion"),
        ("input()", "input"),
        ("while True: key = input()", "input"),
        ("quit()", "exit"),
        ("import os; os._exit(1)", "stopped"),
        ("import itertools; sum(itertools.repeat(0))", "stopped"),
        ("[bytearray(b'x') * 10**7 for _ in range(300)]; 1 / 0", "memory too_slow"),
    ],
)
@pytest.mark.system
def test_one_runaway_function_spares_the_other_six(tmp_path, line, hints):
    if "memory" in hints and os.name == "nt" and hasattr(ctypes.windll.ntdll, "wine_get_version"):
        pytest.skip("Wine does not enforce a job's memory limit")
    report = check(tmp_path, PLAIN + f"\ndef BlockRotate(game):\n    {line}\n")
    assert report.statuses == {**ALL_PASS, "BlockRotate": "fail"}
    assert report.failures["BlockRotate"].hint in hints.split()


@pytest.mark.system
def test_a_right_solution_that_prints_a_lot_passes(tmp_path):
    chatty = PLAIN.replace("    moved.y += dy", "    moved.y += dy; print('移动' * 10_000)")
    assert check(tmp_path, "for n in range(50_000): print(n)\n" + chatty).statuses == ALL_PASS


def test_a_failure_is_shown_side_by_side_and_an_error_by_its_own_line(tmp_path):
    source = PLAIN.replace("moved.y += dy", "moved.y -= dy").replace("return picture", "1 / 0")
    (tmp_path / "work.py").write_text(source)
    output = tetris("lab", "check", tmp_path / "work.py").stdout
    assert "  6 |...@@@....|   |..@@@.....|   |....@@@...|   |..XX.XX...|" in output
    assert f"Line {source.splitlines().index('    1 / 0') + 1}: 1 / 0" in output
    assert "check_function" not in output


@pytest.mark.system
def test_a_class_is_marked_into_a_table(tmp_path):
    files = {
        "张三/作业.PY": PLAIN,
        "李四/tetris.py.txt": "open('random.py', 'w').write('1 / 0')\n" + PLAIN,
        "李四/__pycache__/old.py": "",
        "random.py": PLAIN,
        "engine.py": PLAIN.replace("3 * count - 2", "count"),
        "=1+1.py": "def (",
        "huge.py": "#" * 300_000,
    }
    for name, source in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source)
    done = tetris("lab", "check", ".", "--csv", "marks.csv", "--json", cwd=tmp_path)
    assert (done.returncode, "[6/6]" in done.stderr) == (1, True)
    assert len([json.loads(line) for line in done.stdout.splitlines()]) == 6
    assert (tmp_path / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with open(tmp_path / "marks.csv", encoding="utf-8-sig", newline="") as table:
        marks = {row["file"].replace(os.sep, "/"): row["passed"] for row in csv.DictReader(table)}
    assert marks == {
        "'=1+1.py": "0", "engine.py": "6", "huge.py": "0", "random.py": "7",
        "张三/作业.PY": "7", "李四/tetris.py.txt": "7",
    }  # fmt: skip


@pytest.mark.system
def test_a_random_py_beside_the_program_hides_nothing(tmp_path, monkeypatch):
    for name in ("cli", "common", "course", "engine", "gui"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "tetris.py", tmp_path)
    (tmp_path / "random.py").write_text(PLAIN)
    monkeypatch.setattr("helpers.TETRIS", [sys.executable, "tetris.py"])
    assert tetris("lab", "check", "random.py", cwd=tmp_path).returncode == 0


@pytest.mark.parametrize("name", ["plain", "in_place", "with_sets"])
def test_a_right_solution_plays_the_same_game(name):
    options = ["--blocks", "IIOTLJ", "--seed", 1, "--keys", "aaa d dddd wa s", "--json"]
    theirs = last_json(tetris("lab", "play", TESTS / "solutions" / f"{name}.py", *options).stdout)
    ours = last_json(tetris("classic", *options).stdout)
    for state in (theirs, ours):
        player = state["players"][0]
        player["board"] = [[char != "." for char in row] for row in player["board"]]
    assert theirs == ours
    assert ours["players"][0]["lines"] == 1
