"""Our failure is never the student's: a killed or frozen process, or a bug in our checker."""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest
from helpers import ROOT, last_json
from own_solution import RIGHT, change
from student_files import SIMPLE
from whole_programs import write_files

from course.assignment.settings import DEFAULT
from course.checker.check_file import check_file, check_file_job
from course.checker.child_process import ChildProcess
from course.gradebook.mark_class import Marking
from course.support.jobs import finish

WEAK = change("3 * count - 2", "count")
TYPOS = {  # the line after which a typo is put
    "course/checker/case_runner.py": 'one of the helpers."""\n',
    "course/contest/player_main.py": 'request for keys."""\n',
}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it sends signals")


@pytest.fixture
def children(monkeypatch):
    """Every child process that is started, in order."""
    started, start = [], ChildProcess.start

    def start_and_record(child, *arguments, **keywords):
        start(child, *arguments, **keywords)
        started.append(child.process)

    monkeypatch.setattr(ChildProcess, "start", start_and_record)
    monkeypatch.setattr("course.checker.child_process.START_SECONDS", 3)
    monkeypatch.setattr("course.checker.child_process.TIMEOUT_SECONDS", 2)
    return started


def disturbed(job, children, seconds, disturb):
    """Run a job, and disturb its latest child once, some seconds after the first has started."""
    began = None
    for step in job:
        began = began or (time.perf_counter() if children else None)
        if began and disturb and time.perf_counter() > began + seconds:
            with suppress(ProcessLookupError):
                disturb(children[-1])
            disturb = None
        yield step


@posix_only
@pytest.mark.slow
def test_killing_or_stopping_a_checker_at_a_random_moment_changes_no_mark(tmp_path, children):
    export = write_files(tmp_path / "class", {"1001_a.py": RIGHT, "1002_b.py": WEAK})
    started = []

    def marks(seconds, disturb):
        children.clear()
        shutil.rmtree(tmp_path / "out", ignore_errors=True)  # or nothing would be checked again
        marking = Marking(export, None, DEFAULT, tmp_path / "out")
        finish(disturbed(marking.run(lambda *_: None), children, seconds, disturb))
        started.append(len(children))
        return [grade.for_json() for grade in marking.book.grades()]

    began = time.perf_counter()
    wanted, length, dice, retried = marks(0, None), time.perf_counter() - began, random.Random(1), 0
    assert [row["mark"] for row in wanted] == [100, 91.6]
    for number in [
        signal.SIGKILL,
        signal.SIGKILL,
        signal.SIGTERM,
        signal.SIGSEGV,
        signal.SIGSTOP,
    ] * 10:
        assert (
            marks(dice.uniform(0, length * 0.7), lambda child, n=number: child.send_signal(n))
            == wanted
        )
        retried += len(children) > started[0]
    assert retried > 10  # most signals did reach a checker at work


@pytest.mark.system
def test_a_checker_that_is_killed_once_is_started_again(tmp_path, children):
    path, reports = write_files(tmp_path, {"a.py": RIGHT}) / "a.py", []

    def job():
        reports.append((yield from check_file_job(path, DEFAULT)))

    finish(disturbed(job(), children, 0, subprocess.Popen.kill))
    assert (reports[0].mark, len(children)) == (100, 2)


MOVE = "def BlockMove(game, dy):\n"


@pytest.mark.parametrize(
    "line",
    [
        "del game.board",
        "game.board = game.now_block = game.random = None",
        "game.now_block.block = [[object()] * 4] * 4",
        "game.now_block.x = float('nan')",
        "game.score = 10**10000",
        "game.board.append(game.board)",
        "raise BaseException('\\ud800')",
        "import sys; sys.stdout.close(); sys.stderr = None; raise KeyboardInterrupt",
        "import os; os._exit(1)",
    ],
)
def test_a_students_own_mistake_is_never_taken_for_ours(tmp_path, line):
    source = change(MOVE, f"{MOVE}    {line}\n    return\n")
    report = check_file(write_files(tmp_path, {"a.py": source}) / "a.py")
    failed = [name for name, status in report.statuses.items() if status != "pass"]
    assert (report.error_log, failed) == ("", ["BlockMove"])


def test_nor_is_a_board_that_update_has_ruined(tmp_path):
    source = change("    return picture", "    game.board = None\n    return picture")
    assert check_file(write_files(tmp_path, {"a.py": source}) / "a.py").statuses["Update"] == "fail"


@pytest.fixture(scope="module")
def with_a_typo(tmp_path_factory):
    """The command of a copy of the program, with a typo in the checker and one in the contest."""
    copy = tmp_path_factory.mktemp("typo")
    for name in ("cli", "common", "course", "examples", "engine", "gui"):
        shutil.copytree(ROOT / name, copy / name)
    for name, old in TYPOS.items():
        source = (copy / name).read_text("utf-8")
        assert source.count(old) == 1
        (copy / name).write_text(source.replace(old, f"{old}        mistyped_name\n"), "utf-8")
    return [sys.executable, shutil.copy(ROOT / "tetris.py", copy)]


def run(command, *arguments):
    return subprocess.run(
        [*command, *arguments, "--json"], capture_output=True, text=True, input=""
    )


def log():
    with open(os.path.join(os.environ["TETRIS_HOME"], "errors.log"), encoding="utf-8") as file:
        return file.read()


def test_a_typo_in_our_checker_gives_no_mark(with_a_typo, tmp_path):
    done = run(with_a_typo, "lab", "check", write_files(tmp_path, {"a.py": RIGHT}) / "a.py")
    result = last_json(done.stdout)
    assert (done.returncode, result["mark"], set(result["functions"].values())) == (
        3,
        None,
        {"not_checked"},
    )
    assert "NameError: name 'mistyped_name'" in log()


def test_the_teacher_is_warned_of_a_typo_in_our_checker(with_a_typo, tmp_path):
    export = write_files(tmp_path / "class", {"1001_a.py": RIGHT})
    done = run(with_a_typo, "lab", "mark", export, "--out", tmp_path / "out")
    row = last_json(done.stdout)
    assert (done.returncode, row["mark"], list(row["notes"])) == (3, None, ["not_checked"])
    warning = "(1 in all), so they have no result"
    assert warning in done.stderr and warning in (tmp_path / "out" / "summary.html").read_text(
        "utf-8"
    )
    assert "mistyped_name" in log()


@pytest.mark.slow
def test_a_typo_in_our_contest_gives_no_score(with_a_typo, tmp_path):
    done = run(with_a_typo, "contest", write_files(tmp_path, {"a.py": SIMPLE}) / "a.py")
    row = json.loads(done.stdout)
    assert (done.returncode, row["score"], list(row["notes"])) == (3, None, ["not_checked"])
    assert "mistyped_name" in log()


def test_the_lab_says_whose_fault_it_is_and_checks_again_on_saving(
    with_a_typo, window, tmp_path, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr("course.checker.child_process.own_command", lambda: with_a_typo)
        window.real.open("lab", write_files(tmp_path, {"a.py": RIGHT}) / "a.py")
        window.until("not in your code")
    assert "fail" not in window.text() and "mistyped_name" in log()
    (window.folder / "errors.log").unlink()
    window.control("s")
    window.until("7 of 7 pass")
