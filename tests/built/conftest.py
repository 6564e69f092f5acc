import os
import shutil

import pytest
from helpers import ROOT

from tools.outside import running
from tools.wine import run, windows_path, wine_prefix


@pytest.fixture(scope="session")
def windows(screen, tmp_path_factory):
    """The environment of a new Windows, which has no Python."""
    with wine_prefix(tmp_path_factory.mktemp("wine")) as environment:
        yield {**environment, "DISPLAY": os.environ["DISPLAY"]}


@pytest.fixture
def start(windows, tmp_path):
    """Start a copy of the Windows exe, and wait for its window."""
    exe = shutil.copy(ROOT / "dist" / "tetris.exe", tmp_path)
    environment = {**windows, "TETRIS_HOME": windows_path(tmp_path / "data")}
    yield lambda *arguments: running(["wine", exe, *arguments], environment)
    run(["taskkill", "/f", "/im", "tetris.exe"], environment)  # in this Wine only
