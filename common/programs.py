"""Where this program and its files are."""

from __future__ import annotations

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
