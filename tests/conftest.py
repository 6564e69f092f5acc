import importlib.util
import os
import shutil
import sys

import pytest
from helpers import Window, lacking
from hypothesis import settings

import course.table  # noqa: F401  (as tetris.py does)
from common import texts
from tools.display import display

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
# Users have neither. One would hide a missing flush, and the other makes every child compile again.
for name in ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE"):
    os.environ.pop(name, None)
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
