import importlib.util
import os
import shutil
import subprocess
import sys
from functools import partial
from types import SimpleNamespace

import pytest
from helpers import ROOT, Window, lacking
from hypothesis import settings

import course.table  # noqa: F401  (as tetris.py does)
from common import texts
from tools.display import display

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
# Users have neither. One would hide a missing flush, and the other makes every child compile again.
for name in ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE"):
    os.environ.pop(name, None)
if sys.platform == "win32":  # Wine 8 crashes in this function, and shutil can copy without it
    vars(sys.modules["_winapi"]).pop("CopyFile2", None)
collect_ignore = ["solutions", "built"]  # .ci/run names tests/built once it has built the exes


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """With TEST_HALF set to 0 or 1, run every other test. Under Wine, CI runs both at once."""
    if half := os.environ.get("TEST_HALF"):
        items[:] = items[int(half) :: 2]


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test touches the real saved data, or depends on the machine's language."""
    monkeypatch.setenv("TETRIS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    texts.use("en")


@pytest.fixture(scope="session")
def screen():
    """A display. Each pytest-xdist worker has a session, and so an Xvfb, of its own."""
    if not importlib.util.find_spec("_tkinter"):
        lacking("no tkinter: sudo apt install python3-tk")
    with display() as is_there:
        if not is_there:
            lacking("no display: sudo apt install xvfb")
        yield


@pytest.fixture
def real_keys(screen):
    """For tests that press keys from outside the program. They need a private X server."""
    if sys.platform != "linux":
        pytest.skip("xdotool presses keys on Linux only")
    if not (shutil.which("xdotool") and os.environ.get("TETRIS_XVFB")):
        lacking("real key presses: sudo apt install xvfb xdotool")


@pytest.fixture
def window(screen, tmp_path, monkeypatch):
    """The real window in this process, on a clock that the test moves."""
    opened = Window(tmp_path / "home", monkeypatch)
    yield opened
    opened.real.close()
    log = tmp_path / "home" / "errors.log"
    assert not log.exists(), log.read_text(encoding="utf-8")


IN_THE_WINDOW = """
import pathlib, sys
from engine.matches.match import Setup
from tools.tour import open_window, press
window = open_window(pathlib.Path("data"))
def words():
    canvas = window.top.canvas
    return [canvas.itemcget(i, "text") for i in canvas.find_all() if canvas.type(i) == "text"]
{}
window.close()
"""


@pytest.fixture
def copy(tmp_path):
    """A copy of the project, to change as a reader would."""
    for folder in ["engine", "common", "course", "gui", "cli", "tools", "docs", "examples"]:
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "tetris.py", tmp_path)

    def edit(file, old, new):
        source = (tmp_path / file).read_text(encoding="utf-8")
        assert source.count(old) == 1
        (tmp_path / file).write_text(source.replace(old, new), encoding="utf-8")
        # Python would miss an edit of the same length within the same second.
        shutil.rmtree((tmp_path / file).with_name("__pycache__"), ignore_errors=True)

    def python(*arguments, shows_progress=False):
        command = [sys.executable, "-X", "utf8", *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, input=b"", timeout=120)
        assert done.returncode == 0 if shows_progress else done.stderr.decode() == "", (
            done.stderr.decode()
        )
        return done.stdout.decode().replace("\r\n", "\n").strip()

    return SimpleNamespace(
        edit=edit,
        python=python,
        tetris=partial(python, "tetris.py"),
        in_window=lambda code: python("-c", IN_THE_WINDOW.format(code)),
        folder=tmp_path,
    )
