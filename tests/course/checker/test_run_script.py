"""The starter is a whole program, and `tetris run` runs programs."""

import subprocess
import sys

import pytest
from helpers import TETRIS, tetris
from student_files import PRINTS_ITS_KEYS, on_the_new_starter
from whole_programs import RUN, RUN_ARGUMENTS, write_files

from common import texts
from course.assignment.starter import starter_text
from tools.outside import keys, running

pytestmark = pytest.mark.system

SHOW_WORDS = """
import runpy, sys, tkinter
def show(root):
    canvas = root.winfo_children()[0]
    print(root.title(), canvas.itemcget(canvas.find_all()[-1], "text").split()[-1])
tkinter.Misc.mainloop = show
runpy.run_path(sys.argv[1], run_name="__main__")
"""


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_starter_needs_only_python_and_says_what_to_write_next(screen, tmp_path, language):
    texts.use(language)
    source = starter_text()
    for wanted in ("Update", "BlockMove"):
        (tmp_path / "mine.py").write_text(source, encoding="utf-8")
        command = [sys.executable, "-I", "-c", SHOW_WORDS, "mine.py"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, input=b"")
        assert (done.stdout.split(), done.stderr) == ([b"Tetris", wanted.encode()], b"")
        source = source.replace("    pass  #", "    return game.board  #", 1)


def test_the_chinese_starter_has_no_english_comment():
    texts.use("zh")
    given = starter_text().split("import tkinter")[-1].split("\n")
    assert [line for line in given if '"""' in line or ("# " in line and line.isascii())] == []


@pytest.mark.parametrize("python", [[sys.executable, "-I"], [*TETRIS, "run"]], ids=["plain", "run"])
def test_the_finished_file_plays_by_real_keys(real_keys, tmp_path, python):
    (tmp_path / "mine.py").write_text(on_the_new_starter(PRINTS_ITS_KEYS), encoding="utf-8")
    with running([*python, str(tmp_path / "mine.py")]) as game:
        keys("Left", "d", "Up", "s", *["space"] * 20, "q")
        output, errors = game.communicate(timeout=30)
    assert [eval(line) for line in output.splitlines()] == [*"adws", *" " * 20, "q"]
    assert errors == b""


def test_run_is_like_python(tmp_path):
    (tmp_path / "gui.py").write_text("NAME = 'mine'")
    script = (
        "# coding: gbk\nimport gui, sys\nprint(__name__, gui.NAME, '方', sys.argv[1:])\nexit(3)"
    )
    (tmp_path / "a.py").write_text(script, encoding="gbk")
    done = tetris("run", tmp_path / "a.py", "x")
    assert (done.returncode, done.stdout) == (3, "__main__ mine 方 ['x']\n")


def test_run_explains_an_error_without_our_frames(tmp_path):
    (tmp_path / "a.py").write_text("score = 1\nprint(scroe)\n")
    done = tetris("run", tmp_path / "a.py")
    assert (done.returncode, done.stderr.count("File ")) == (1, 1)
    assert "Did you mean score?" in done.stderr.splitlines()[-1]
    assert tetris("run", tmp_path / "nowhere.py").returncode == 2


@pytest.mark.parametrize("name", RUN)
def test_run_gives_the_output_and_the_status_of_python(tmp_path, name):
    write_files(tmp_path, RUN[name])
    ours = tetris("run", "main.py", *RUN_ARGUMENTS, cwd=tmp_path)
    command = [sys.executable, "main.py", *RUN_ARGUMENTS]
    real = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, input="")
    assert (ours.returncode, ours.stdout, ours.stderr) == (
        real.returncode,
        real.stdout,
        real.stderr,
    )


def test_after_an_error_run_adds_only_a_hint_to_pythons_traceback(tmp_path):
    path = write_files(tmp_path, {"main.py": "def f():\n    [][0]\nf()\n"}) / "main.py"
    ours = tetris("run", path)
    real = subprocess.run([sys.executable, path], capture_output=True, text=True, input="")
    traceback, hint = ours.stderr.split("\n\n")
    assert (ours.returncode, traceback + "\n") == (real.returncode, real.stderr)
    assert "Hint: " in hint


def test_our_own_options_reach_the_program_only_after_two_dashes(tmp_path):
    path = write_files(tmp_path, RUN["exits_with_words"]) / "main.py"
    done = tetris("run", path, "--lang", "zh", "--fast", "--", "--lang", "-h")
    assert done.stdout == "['--fast', '--lang', '-h']\n"
