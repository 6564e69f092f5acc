"""Set up the conditions under which a student's code is checked, and stepped through."""

from __future__ import annotations

import os
import threading
from contextlib import contextmanager
from pathlib import Path
from typing import Iterator

from course.running.private_files import keep_files_private
from course.running.quiet_windows import silence_sounds_and_programs, silence_windows
from course.running.repeatable import fix_clock, fix_random_numbers
from course.support.patches import Patches

MAX_THREADS, THREAD_STACK_BYTES = 32, 2 * 1024 * 1024


@contextmanager
def check_conditions(
    file: Path, temporary_folder: str, has_real_clock: bool = False
) -> Iterator[None]:
    """Let the code see what it sees under Run, but leave no trace, and do the same every time.

    A computer player keeps the real clock, since it may use that to limit its own thinking time.
    """
    with Patches() as patches:
        patches.callback(os.chdir, os.getcwd())
        os.chdir(file.parent)
        silence_windows(patches)
        silence_sounds_and_programs(patches, temporary_folder)
        limit_threads(patches)
        fix_random_numbers(patches)
        if not has_real_clock:
            fix_clock(patches)
        keep_files_private(patches, temporary_folder)
        yield


def limit_threads(patches: Patches) -> None:
    """Let a thread do nothing while many others are still running.

    A check lands hundreds of blocks a second. A thread for each one would use up the memory.
    """
    start = threading.Thread.start

    def start_or_skip(thread: threading.Thread) -> None:
        if threading.active_count() > MAX_THREADS:
            vars(thread)["run"] = lambda: None
        start(thread)

    patches.callback(threading.stack_size, threading.stack_size(THREAD_STACK_BYTES))
    patches.set(threading.Thread, "start", start_or_skip)
