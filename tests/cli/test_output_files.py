"""One rule for every file that a user names: only a file of the same kind is replaced."""

import json
import os
import shutil
import sys

import pytest
from helpers import TESTS, tetris

from engine.matches.modes import SEVEN

pytestmark = pytest.mark.system

SOLUTION = TESTS / "solutions" / "plain.py"
WRITERS = {
    "record": ["classic", "--keys", "a", "--record"],
    "csv": ["lab", "check", "x.py", "--csv"],
}
every_writer = pytest.mark.parametrize("writer", WRITERS.values(), ids=list(WRITERS))
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="POSIX links and permissions")


@pytest.fixture(autouse=True)
def a_student_file(tmp_path):
    (tmp_path / "x.py").write_text("")


@every_writer
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("notes.py", SOLUTION.read_bytes()),
        ("empty.py", b""),
        ("roster.csv", "学号,姓名\n1,学生01\n".encode("gbk")),
        ("unfinished.json", (TESTS / "fixtures/version1/saved/unfinished.json").read_bytes()),
        ("marks.csv", f"file,passed,{','.join(SEVEN)},first problem,grade\r\n".encode()),
        ("photo.png", b"\x89PNG\0\0\0\0"),
    ],
    ids=["python", "empty", "roster", "saved data", "a column added", "binary"],
)
def test_another_kind_of_file_is_refused_before_any_work(tmp_path, writer, name, content):
    (tmp_path / name).write_bytes(content)
    done = tetris(*writer, name, cwd=tmp_path)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert f"{name}: it already exists" in done.stderr
    assert (tmp_path / name).read_bytes() == content


@every_writer
@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "utf-16"])
@pytest.mark.slow
def test_our_own_kind_is_replaced_however_it_was_saved_since(tmp_path, writer, encoding):
    path = tmp_path / "out"
    tetris(*writer, path, "--lang", "zh", cwd=tmp_path)
    edited = path.read_text("utf-8-sig") + "\n\n"
    path.write_text(edited if "--record" in writer else edited.replace(",", ";"), encoding)
    assert tetris(*writer, path, cwd=tmp_path).returncode < 2
    assert not path.read_text("utf-8-sig").endswith("\n\n")


@posix_only
@every_writer
def test_a_link_is_followed_and_permissions_stay(tmp_path, writer):
    real, link = tmp_path / "real", tmp_path / "link"
    link.symlink_to(real)
    tetris(*writer, link, cwd=tmp_path)
    real.chmod(0o640)
    os.utime(real, (1, 1))
    tetris(*writer, link, cwd=tmp_path)
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)
    assert real.stat().st_mtime > 1


@posix_only
@every_writer
def test_a_pipe_is_refused(tmp_path, writer):
    os.mkfifo(tmp_path / "pipe")
    assert tetris(*writer, "pipe", cwd=tmp_path).returncode == 2


@pytest.mark.parametrize("command", [*WRITERS.values(), ["lab", "new"], ["lab", "check"]], ids=str)
def test_an_empty_name_is_an_error(tmp_path, command):
    done = tetris(*command, "", cwd=tmp_path)
    assert (done.returncode, "name is empty" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    "command",
    [*WRITERS.values(), ["lab", "new"], ["lab", "assignment"], ["lab", "handout"]],
    ids=str,
)
def test_a_folder_that_does_not_exist_never_becomes_a_file(tmp_path, command):
    done = tetris(*command, "games/", cwd=tmp_path)
    assert (done.returncode, "games/: there is no such" in done.stderr) == (2, True)
    assert not (tmp_path / "games").exists()


def test_the_save_dialog_follows_the_rule(window, tmp_path):
    notes = shutil.copy(SOLUTION, tmp_path / "notes.py")
    window.launch()
    window.lose()
    window.choose_file(notes)
    window.tap("F4")
    assert "another kind of file" in window.text()
    assert notes.read_bytes() == SOLUTION.read_bytes()
    window.tap("Escape", "r", "a")
    assert [move.key for move in window.top.match.inputs] == ["a"]


def test_restarting_after_the_end_leaves_the_finished_recording(window, tmp_path):
    window.real.record_to = path = tmp_path / "game.json"
    screen = window.launch()
    window.lose()
    count = len(screen.match.inputs)
    window.tap("r")
    window.wait(1500)
    window.reopen()
    assert len(json.loads(path.read_text())["inputs"]) == count
