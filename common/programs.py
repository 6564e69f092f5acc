"""Where this program and its files are."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING

import engine

if TYPE_CHECKING:
    from pathlib import Path

IS_EXE = getattr(sys, "frozen", False)
GAME_FOLDER = os.path.dirname(os.path.realpath(engine.__path__[0]))  # it has tetris.py and engine/


def project_file(name: str) -> Path:
    """Return the path of one of our files, given a name such as "engine/classic.py".

    pip installs tetris.py and engine/ by themselves, and everything else in one folder beside them.
    """
    from pathlib import Path  # only now: it would slow every start down

    is_by_itself = name == "tetris.py" or name.startswith("engine/")
    return Path(GAME_FOLDER if is_by_itself else Path(__file__).parent.resolve().parent, name)
