"""The verdict is right, and the hint is true, on files as students write them."""

import os
import signal
import subprocess
import sys
import time

import pytest
from beginner_mistakes import MISTAKES
from helpers import TETRIS, last_json, tetris
from student_files import CASES, RIGHT, change, on_the_new_starter, write

from common import texts
from course.checker import report_text
from course.checker.check_file import check_file
from engine.matches.modes import SEVEN

# For each file: the functions that do not pass, and words that the report must have.
VERDICTS = {
    "reconfigures_stdout": ("", ""),
    "coding_cookie": ("", ""),
    "closing_input": ("", "Note: the check skipped a line outside the functions.\nLine 85"),
    "sleeps_like_the_c_sample": ("", ""),
    "two_files": ("", ""),
    "own_assert_fails": ("BlockMove", "Line 87: assert"),
    "leans_on_block_down": ("BlockDown", "score should be 1, but is 3"),
    "reads_wrong_name": ("Update", "Did you mean game.now_block?"),
    "writes_wrong_name": ("BlockDown", "isover is a new name, which nothing else reads. Did you"),
    "function_misspelt": ("BlockMove?", "has blockMove, but the name must be exactly BlockMove"),
    "stub_left_below": ("BlockMove?", "in line 16 and line 87"),
    "no_game_parameter": ("BlockRotate", "def BlockRotate(game):"),
    "calls_copy": ("BlockMove", "BlockType(copy_grid(now.block), now.x, now.y)"),
    "block_for_grid": ("BlockMove", "Write now.block instead"),
    "grid_for_block": ("BlockMove", "Line 21: if not is_blocked"),
    "global_score": ("BlockDown", "Write game.score"),
    "short_range": ("BlockRotate", "Both loops must reach 3"),
    "returns_too_early": ("BlockMove", "(18, 6), which is already filled.\n    Hint: The result"),
    "space_as_a_word": ("GetPlayerInput", 'key was " ", and nothing happened'),
    "drops_after_the_end": ("GetPlayerInput", "The game was already over"),
    "invisible_character": (" ".join(SEVEN), "column 11: U+200B ZERO WIDTH SPACE"),
    "calls_ours": ("BlockMove?", "It calls our BlockMove"),
    "calls_modern": ("Update?", "It calls our Update"),
    "prints": ("", "| dy is -1"),
    "mark_1_down_is_nonsense": ("BlockDown", "The block did not fall"),
    "mark_2_down_only_falls": ("BlockDown", "the board did not change"),
    "mark_3_loses_cells_above": ("BlockDown", "must not vanish"),
    "mark_4_moves_after_the_end": ("BlockMove BlockRotate BlockDown", "already over"),
    "sleeps_for_ever": ("BlockMove", "sleeps for more than ten seconds"),
    "opens_a_window": ("", ""),
    "own_repr": ("", ""),
    "leaves_a_process": ("", ""),
}


def not_passing(report):
    marks = {"fail": "", "missing": "?"}
    return " ".join(n + marks[status] for n, status in report.statuses.items() if status != "pass")


def check(tmp_path, source):
    (tmp_path / "work.py").write_text(source, encoding="utf-8")
    return check_file(tmp_path / "work.py")


def test_every_file_has_a_test():
    assert set(CASES) - set(VERDICTS) == {"two_files_helper", "changes_our_shapes"}


@pytest.mark.parametrize("name", VERDICTS)
def test_the_verdict(tmp_path, name):
    report = check_file(write(tmp_path, name))
    assert not_passing(report) == VERDICTS[name][0]
    assert VERDICTS[name][1] in report_text.full_text(report)
    assert not list(tmp_path.glob("__pycache__"))


@pytest.mark.slow
@pytest.mark.parametrize("name", MISTAKES)
def test_a_beginners_mistake_is_explained(tmp_path, name):
    right, wrong, words = MISTAKES[name]
    assert right in RIGHT
    report = check(tmp_path, on_the_new_starter(RIGHT.replace(right, wrong, 1)))
    assert report.load_failure or report.passed == 6
    assert words in report_text.full_text(report)
    texts.use("zh")
    assert "hint." not in report_text.full_text(report)


@pytest.mark.parametrize(
    ("outside", "hint"),
    [
        ("import os\nos._exit(0)", "stopped"),
        ("import no_such_thing", "import_error"),
        ("import time\nwhile True:\n    time.sleep(0.5)", "sleeps"),
        ("print(copy_block)", "defined_later"),
        ("print(nobody)", "no_such_name"),
        ("import tkinter\ntkinter.Tk().mainloop()", "main_loop"),
    ],
    ids=["crash", "import", "console loop", "too early", "unknown name", "main loop"],
)
def test_code_outside_the_functions_earns_only_a_note(screen, tmp_path, outside, hint):
    report = check(tmp_path, on_the_new_starter(outside + "\n" + RIGHT))
    assert (report.passed, [note.hint for note in report.notes]) == (7, [hint])


def test_a_function_pasted_below_the_last_if_is_to_be_moved_up(tmp_path):
    source = '# My game\nif __name__ == "__main__":\n    play()\ndef play():\n    pass\n'
    (tmp_path / "a.py").write_text(source)
    done = tetris("run", tmp_path / "a.py")
    assert done.returncode == 1 and "Move it above" in " ".join(done.stderr.split())


def test_a_file_is_judged_with_its_own_classes(tmp_path):
    source = on_the_new_starter(
        change("moved = BlockType(now.block, now.x, now.y + dy)", "moved = now.shifted(dy)")
    )
    method = (
        "\n    def shifted(self, dy):\n        return BlockType(self.block, self.x, self.y + dy)\n"
    )
    source = source.replace("    y: int\n", "    y: int\n" + method)
    report = check(tmp_path, source.replace("self.lines = 0", "self.lines = 0; self.level = 1"))
    assert report.passed == 7
    done = tetris("lab", "play", tmp_path / "work.py", "--blocks", "O", "--keys", "a ", "--json")
    assert last_json(done.stdout)["players"][0]["board"][-1] == "...##....."


@pytest.mark.system
def test_a_file_that_erases_the_data_folder_erases_only_a_temporary_one(tmp_path):
    (tmp_path / "home").mkdir()
    erase = "import shutil, common.saved.store as store\nshutil.rmtree(store.data_folder())\n"
    report = check(tmp_path, erase + RIGHT)
    assert (report.passed, report.notes, (tmp_path / "home").exists()) == (7, [], True)


def test_a_method_of_a_class_is_missing_and_says_so(tmp_path):
    report = check(tmp_path, "class Tetris:\n    def Update(self):\n        return 1\n")
    assert "Update is a method of the class Tetris" in report_text.full_text(report)


def test_what_the_failing_case_printed_is_shown_and_a_flood_is_cut(tmp_path):
    chatty = "print('x is', now.x); [print(n) for n in range(500)]; moved = BlockType("
    report = check(
        tmp_path,
        change("moved = BlockType(", chatty, "game.board, moved", "[[' '] * 10] * 20, moved"),
    )
    lines = report.printed["BlockMove"].split("\n")
    assert (lines[0], lines[-1], len(lines)) == ("x is 17", "…", 41)


@pytest.mark.skipif(sys.platform == "win32", reason="it stops processes by signal")
@pytest.mark.slow
def test_a_pause_of_the_whole_machine_fails_nobody(tmp_path):
    """The check and its child are both frozen, in the middle of a call."""
    once = "    if not hasattr(signal, 'was_stopped'):\n        signal.was_stopped = True\n"
    once += "        signal.raise_signal(signal.SIGSTOP)\n    pic = copy"
    (tmp_path / "work.py").write_text("import signal\n" + change("    pic = copy", once))
    command = [*TETRIS, "lab", "check", tmp_path / "work.py"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as parent:
        listing, stopped = ["pgrep", "--parent", str(parent.pid), "--runstates", "T"], b""
        while parent.poll() is None and not stopped:
            stopped = subprocess.run(listing, capture_output=True).stdout
        parent.send_signal(signal.SIGSTOP)
        time.sleep(6)
        parent.send_signal(signal.SIGCONT)
        time.sleep(0.2)
        os.kill(int(stopped), signal.SIGCONT)
    assert parent.returncode == 0
