"""Where this program is, and how to start another one, such as a sound player."""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path

import engine

IS_EXE = getattr(sys, "frozen", False)


def project_file(name: str) -> Path:
    """Return the path of one of our files, given a name such as "engine/classic.py".

    pip installs tetris.py and engine/ by themselves, and everything else in one folder beside them.
    """
    is_by_itself = name == "tetris.py" or name.startswith("engine/")
    package = Path(engine.__path__[0]) if is_by_itself else Path(__file__).parent
    return package.resolve().parent / name


def launch(command: list[str]) -> subprocess.Popen[bytes]:
    """Start one of the system's programs, quietly, and without the exe's own libraries."""
    environment = dict(os.environ)
    if IS_EXE:
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    nowhere = subprocess.DEVNULL
    return subprocess.Popen(command, env=environment, stdin=nowhere, stdout=nowhere, stderr=nowhere)
