"""The Lab screen: its editor, its file, and the processes that it starts."""

import os
import shutil
import time
from pathlib import Path

import pytest
from folders import make_read_only
from helpers import TESTS, TETRIS, tetris
from student_files import RIGHT, write

from common.saved.store import Store
from course.lab.drafts import latest_file, read_draft
from course.support.source_files import decode_source, encode_source
from tools.outside import final_state, focus, keys, running, xdotool

pytestmark = pytest.mark.system

KEYSYMS = {" ": "space", "\n": "Return", ":": "colon", "=": "equal"}


def open_lab(window, tmp_path, source):
    path = tmp_path / "作业 1.py"
    path.write_text(source, encoding="utf-8")
    lab = window.real.open("lab", path)
    window.root.update()
    return lab, path


def type_in(window, words):
    window.tap(*[KEYSYMS.get(char, char) for char in words])
    window.root.update()


def wait_for(window, is_so):
    give_up = time.perf_counter() + 60
    while not is_so() and time.perf_counter() < give_up:
        window.root.update()
        time.sleep(0.02)
    assert is_so()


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


@pytest.mark.parametrize(
    ("before", "code", "after"),
    [
        ("if a:\n    |", "b\nfor c:\n    d\n", "if a:\n    b\n    for c:\n        d\n"),
        ("if a:\n    |", "b\n    c", "if a:\n    b\n    c"),
        ("if a:\n    |", "    b\n    c", "if a:\n    b\n    c"),
        ("if a:\n    |", "def f():\r\n    中\r\n", "if a:\ndef f():\n    中\n"),
        ("g(|)", "def f():\n    b\n", "g()\n\n\ndef f():\n    b\n"),
        ("|if a:", "def f():\n    b\n", "def f():\n    b\n\n\nif a:"),
        ("g(|)", "a,\nb", "g(a,\nb)"),
        ("g(|)", "", "g()"),
    ],
)
def test_pasted_lines_keep_in_line_and_one_undo_takes_them_back(
    window, tmp_path, before, code, after
):
    editor = open_lab(window, tmp_path, before.replace("|", ""))[0].editor
    editor.text.mark_set("insert", f"1.0 + {before.index('|')}c")
    editor.clipboard_clear()
    if code:
        editor.clipboard_append(code)
    window.control("v")
    assert editor.content() == after
    window.control("z")
    assert editor.content() == before.replace("|", "")


def test_a_function_below_the_last_if_is_pointed_out_on_saving(window, tmp_path):
    lab, _ = open_lab(window, tmp_path, RIGHT + 'if __name__ == "__main__":\n    pass\n')
    lab.editor.text.insert("end", "def late():\n    pass\n")
    lab.save_and_check()
    assert lab.text_box.text.get("1.0", "end").startswith("late is made at line")


def test_typing_indenting_undo_and_find(window, tmp_path):
    lab, _ = open_lab(window, tmp_path, "")
    editor, muted = lab.editor, window.real.settings.muted
    type_in(window, "if h:\nm\nreturn\nn")
    assert editor.content() == "if h:\n    m\n    return\nn"
    assert (window.top, window.real.settings.muted) == (lab, muted)
    window.control("a")
    window.tap("Tab", "Tab")
    window.event("KeyPress", "Tab", state=1)
    assert editor.content() == "    if h:\n        m\n        return\n    n"
    window.control("z")
    window.control("z")
    window.control("y")
    assert editor.content().startswith("        if h:")
    editor.go_to(1)
    editor.text.mark_set("insert", "1.8")
    window.tap("BackSpace")
    editor.colour()
    assert editor.text.get(*editor.text.tag_ranges("keyword")[:2]) == "if"
    assert editor.text.index("keyword.first") == "1.4"
    window.control("f")
    type_in(window, "RET")
    assert editor.text.get("sel.first", "sel.last") == "ret"
    window.tap("Escape")
    window.click("A +")
    type_in(window, "x")
    assert (window.top, "xurn" in editor.content()) == (lab, True)
    assert [editor.numbers.itemcget(item, "text") for item in editor.numbers.find_all()] == [
        *"1234"
    ]


def test_a_click_to_the_right_of_a_line_stays_on_it(window, tmp_path):
    lab, _ = open_lab(window, tmp_path, "one\ntwo\n")
    for kind in ("<Button-1>", "<ButtonRelease-1>"):
        lab.editor.text.event_generate(kind, x=500, y=10)
        window.root.update()
    type_in(window, "x")
    assert lab.editor.content() == "onex\ntwo\n"


def test_the_input_method_is_on_only_in_the_editor(window, tmp_path, monkeypatch):
    calls = []
    monkeypatch.setattr("gui.window.use_input_method", lambda root, on: calls.append(on))
    lab, path = open_lab(window, tmp_path, "")
    lab.editor.text.insert("end", "# 我的作业")
    window.control("s")
    window.tap("F1", "Escape", "Escape")
    assert (calls[-4:], path.read_text("utf-8")) == ([True, False, True, False], "# 我的作业")


def test_an_outside_editor_still_works(window, tmp_path):
    lab, path = open_lab(window, tmp_path, "x = 1\n")
    path.write_text(RIGHT, encoding="utf-16")
    window.until("7 of 7 pass")
    assert lab.editor.content() == RIGHT
    window.control("z")
    assert lab.editor.content() == "x = 1\n"


@pytest.mark.parametrize("is_closed_between", [False, True])
def test_if_both_have_changed_the_file_neither_version_is_lost(window, tmp_path, is_closed_between):
    _, path = open_lab(window, tmp_path, "\n")
    type_in(window, "here")
    if is_closed_between:
        window.reopen()
    path.write_text("outside\n")
    if is_closed_between:
        window.go("Do the assignment", "2. Write in the Lab")
    window.until("Saving keeps both versions")
    window.click("Save")
    assert (path.read_text(), (tmp_path / "作业 1.other-1.py").read_text()) == (
        "here\n",
        "outside\n",
    )


def test_unsaved_work_is_on_the_disk_without_closing(window, tmp_path):
    _, path = open_lab(window, tmp_path, "")
    type_in(window, "work")
    wait_for(window, lambda: read_draft(Store(window.folder), path) == ("work", ""))
    assert path.read_text() == ""


def test_unsaved_work_goes_beside_the_file_if_the_data_folder_is_read_only(
    window, tmp_path, monkeypatch
):
    make_read_only(window.folder, monkeypatch)
    open_lab(window, tmp_path, "")
    type_in(window, "work")
    window.reopen()
    assert (tmp_path / "作业 1.unsaved-1.py").read_text() == "work"


def test_a_remembered_file_that_has_gone_is_told(window, tmp_path):
    _, path = open_lab(window, tmp_path, "")
    window.tap("Escape")
    path.unlink()
    window.go("Do the assignment", "2. Write in the Lab")
    assert "no such file" in window.real.notice["text"]
    assert "Open the starter from your teacher" in window.text()


def test_version_1_of_what_the_lab_remembers(tmp_path):
    store = Store(shutil.copytree(TESTS / "fixtures" / "version1" / "saved", tmp_path / "saved"))
    assert latest_file(store) == Path("mine.py")
    assert read_draft(store, Path("mine.py")) == ("x = 2  # 未保存\n", "x = 1\n")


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
    wait_for(window, lambda: lab.session.has_program_output)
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
