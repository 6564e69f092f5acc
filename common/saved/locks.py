"""Lock files. The system frees a lock when its file is closed, even if the process is killed."""

from __future__ import annotations

import sys
import time
from typing import IO

from engine.problem import Problem

TIMEOUT_SECONDS = 1.0


def try_lock(path: str) -> IO[str] | None:
    """Return the locked file, or None if another process has it. Close it to free the lock."""
    file = open(path, "a")  # noqa: SIM115
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        file.close()
        if isinstance(error, BlockingIOError) or sys.platform == "win32":  # Wine gives no reason
            return None
        raise
    return file


def wait_for_lock(path: str) -> IO[str]:
    """Return the locked file. A save takes milliseconds, so a longer wait means a stuck process."""
    give_up = time.perf_counter() + TIMEOUT_SECONDS
    while not (file := try_lock(path)):
        if time.perf_counter() > give_up:
            raise Problem("folder_busy")
        time.sleep(0.002)
    return file
