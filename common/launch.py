"""Start another program, such as a sound player."""

from __future__ import annotations

import os
import subprocess

from common.programs import IS_EXE


def launch(command: list[str]) -> subprocess.Popen[bytes]:
    """Start one of the system's programs, quietly, and without the exe's own libraries."""
    environment = dict(os.environ)
    if IS_EXE:
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    nowhere = subprocess.DEVNULL
    return subprocess.Popen(command, env=environment, stdin=nowhere, stdout=nowhere, stderr=nowhere)
