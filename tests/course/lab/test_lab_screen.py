"""The Lab screen: its results, and the processes that it starts."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import ROOT, TETRIS, tetris
from lab_windows import open_lab, wait_for
from student_files import RIGHT, write

from cli.options import parse
from common.saved.locks import try_lock, wait_for_lock
from common.saved.store import Store
from course import commands
from course.lab.document import Draft, write_draft
from course.support.source_files import decode_source, encode_source
from engine.problem import Problem
from tools.outside import final_state, focus, keys, running, wait_for_window, xdotool

pytestmark = pytest.mark.system

RUN_AS_THE_LAB_DOES = """
import pathlib, sys, time
from course.checker.child_process import ChildProcess
child = ChildProcess("run", pathlib.Path(sys.argv[1]), is_own=True)
while not child.output:
    time.sleep(0.05)
print(child.output.strip(), flush=True)
time.sleep(60)
"""


def marked_line(lab):
    return lab.editor.text.get(*lab.editor.text.tag_ranges("error")).strip()


def test_from_a_new_file_to_a_passing_function(window, tmp_path):
    window.choose_file(tmp_path / "mine.py")
    window.go("Do the assignment", "2. Write in the Lab")
    window.root.update()
    window.tap("n")
    window.until("It is not written yet")
    lab, text = window.top, window.top.editor.text
    window.click("BlockMove")
    assert text.get("insert", "insert lineend") == "def BlockMove(game, dy):"
    text.insert("insert lineend", "\n    print('dy:', dy)\n    game.nowblock.y += dy")
    window.until("Not saved")
    window.control("s")
    window.until("Did you mean game.now_block?")
    assert marked_line(lab) == "game.nowblock.y += dy"
    assert "dy: -1" in lab.output.text.get("1.0", "end")
    lab.editor.set_content(RIGHT, can_undo=True)
    window.control("s")
    window.until("7 of 7 pass")
    assert text.tag_ranges("error") == ()
    window.reopen()
    window.go("Do the assignment", "2. Write in the Lab")
    assert window.top.editor.content() == RIGHT


def test_a_function_below_the_last_if_is_pointed_out_on_saving(window, tmp_path):
    lab, _ = open_lab(window, tmp_path, RIGHT + 'if __name__ == "__main__":\n    pass\n')
    lab.editor.text.insert("end", "def late():\n    pass\n")
    lab.save_and_check()
    assert lab.text_box.text.get("1.0", "end").startswith("late is made at line")


@pytest.mark.parametrize(
    "old",
    ["# 甲\r\n".encode(name) for name in ("utf-8", "utf-8-sig", "gbk", "utf-16")]
    + [f"# coding: {name}\n".encode() for name in ("gbk", "latin-1", "no-such")],
    ids=repr,
)
def test_what_the_editor_saves_plain_python_reads(old):
    names = {}
    exec(encode_source(decode_source(old) + "word = '方块'\n", like=old), names)
    assert names["word"] == "方块"


def test_run_shows_the_output_and_stop_ends_the_program_with_its_children(window, tmp_path):
    alive = tmp_path / "alive"
    child = f"import time\nwhile True: open({str(alive)!r}, 'a').write('x'); time.sleep(0.02)"
    source = "import subprocess, sys\nif __name__ == '__main__':\n"
    source += f"    subprocess.Popen([sys.executable, '-c', {child!r}])\n"
    lab, _ = open_lab(window, tmp_path, source + "    while True: print('方块')\n")
    window.tap("F5")
    wait_for(window, lambda: alive.exists() and "方块" in lab.output.text.get("1.0", "end"))
    assert len(lab.output.text.get("1.0", "end")) < 10_000
    window.click("Stop")
    time.sleep(0.5)
    alive.write_text("")
    time.sleep(1)
    assert (alive.read_text(), "Running" in window.text()) == ("", False)


@pytest.mark.parametrize("key", ["F5", "F6", "F2"], ids=["Run", "Play", "Step"])
def test_their_code_runs_in_another_process_and_finds_no_saved_data(window, tmp_path, key):
    source = "import os\nprint('at', os.getpid(), os.environ['TETRIS_HOME'], flush=True)\n"
    lab, _ = open_lab(window, tmp_path, source + RIGHT)
    window.tap(key)
    wait_for(window, lambda: lab.session.program_output)
    process, home = lab.session.output("").splitlines()[0].split(" ", 2)[1:]
    assert (int(process) != os.getpid(), Path(home) != window.folder) == (True, True)
    running_program = lab.session.program
    window.real.go_to_menu()
    assert not (running_program and running_program.is_running())


def windows():
    return set(xdotool("search", "--onlyvisible", "--name", "Tetris").split())


@pytest.mark.slow
def test_playing_from_the_lab_spares_the_real_game_and_the_kept_one(real_keys, tmp_path):
    with running([*TETRIS, "classic", "--mute", "--json", "--blocks", "T"]) as game:
        keys("space")
        kept = final_state(game)["players"][0]["board"]
    path = write(tmp_path, "changes_our_shapes")
    with running([*TETRIS, "lab", str(path), "--mute", "--json"]) as game:
        (lab,) = windows()
        keys("F6")
        while len(windows()) < 2:
            time.sleep(0.1)
        focus((windows() - {lab}).pop())
        keys("space", "space", "p", "Up", "Return")
        while len(windows()) > 1:
            time.sleep(0.1)
        focus(lab)
        keys("Escape", "Return")
        time.sleep(0.5)
        assert final_state(game)["players"][0]["board"] == kept


@pytest.mark.parametrize("extra", ["", "import threading\nthreading.Timer(999, print).start()\n"])
def test_ctrl_q_ends_a_students_game_whatever_their_file_has_started(real_keys, tmp_path, extra):
    path = write(tmp_path, "opens_a_window")
    path.write_text(extra + path.read_text())
    with running([*TETRIS, "lab", "play", str(path), "--mute", "--json", "--blocks", "O"]) as game:
        keys("a", "space")
        assert final_state(game)["players"][0]["board"][-1] == "...##....."


def test_lab_play_with_keys_stops_a_sleeping_function(tmp_path):
    done = tetris("lab", "play", write(tmp_path, "sleeps_for_ever"), "--keys", "a")
    assert (done.returncode, "sleeps for more" in done.stderr) == (1, True)


def test_lab_play_with_keys_ends_after_an_error_whatever_the_file_has_started(tmp_path):
    source = "import threading\nthreading.Timer(999, print).start()\n"
    (tmp_path / "a.py").write_text(source + "def BlockMove(game, dy):\n    1 / 0\n")
    done = tetris("lab", "play", tmp_path / "a.py", "--keys", "a")
    assert (done.returncode, "ZeroDivisionError" in done.stderr) == (1, True)


def test_typing_works_at_once_after_tetris_lab_file(real_keys, tmp_path):
    path = tmp_path / "mine.py"
    path.write_text("\n")
    with subprocess.Popen([*TETRIS, "lab", str(path)]) as lab:
        wait_for_window(lab)
        time.sleep(2)  # no click, and no focus from outside
        keys("a", "b", "ctrl+s", "ctrl+q")
    assert path.read_text() == "ab\n"


@pytest.mark.parametrize("loop", ["while True: pass", "sum(itertools.repeat(0))"])
def test_a_killed_lab_leaves_no_endless_loop_running(tmp_path, loop):
    """The loop holds a lock, which the system frees only when its process has ended."""
    lock, path = str(tmp_path / "lock"), tmp_path / "mine.py"
    start = f"import itertools, sys\nsys.path.append({str(ROOT)!r})\n"
    start += "sys.meta_path.pop(0)\nfrom common.saved.locks import wait_for_lock\n"
    path.write_text(f"{start}held = wait_for_lock({lock!r})\nprint('locked')\n{loop}\n", "utf-8")
    with subprocess.Popen(
        [sys.executable, "-c", RUN_AS_THE_LAB_DOES, path], cwd=ROOT, stdout=subprocess.PIPE
    ) as lab:
        assert lab.stdout.readline().strip() == b"b'locked'"
        assert try_lock(lock) is None
        lab.kill()
    wait_for_lock(lock).close()


def test_lab_file_opens_a_deleted_file_only_if_it_has_a_draft(tmp_path, monkeypatch):
    path, store = tmp_path / "gone.py", Store(tmp_path / "home")
    monkeypatch.setattr("course.lab.commands.run_window", lambda *arguments: 0)
    options = parse(["lab", str(path)])
    with pytest.raises(Problem, match="no such file"):
        commands.lab(options)
    write_draft(store, path, "key", Draft("work", ""))
    assert commands.lab(options) == 0
