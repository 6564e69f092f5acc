"""What code that is being judged may not do: harm the run, or use a helper that is withheld.

Like guard.py, this catches accidents and easy tricks. It is no sandbox.
"""

from __future__ import annotations

import os
import sys
import threading
import time
from functools import wraps
from typing import Any, Callable, Iterable

import engine
from course.running.call_limits import StopCall
from engine import blocks, board, classic

WRITING = os.O_WRONLY | os.O_RDWR
FILE_EVENTS = {"os.remove", "os.rename", "os.rmdir", "os.mkdir", "os.truncate", "shutil.rmtree"}
MAX_QUIET_CPU_SECONDS = 3


def restrict_writes(*folders: str) -> None:
    """From now on this process can change files only in these folders, and kill no other one."""
    inside = tuple(os.path.join(os.path.realpath(folder), "") for folder in folders)

    def on_event(event: str, values: tuple[Any, ...]) -> None:
        if event in FILE_EVENTS or (event == "open" and values[2] & WRITING):
            for path in values[: 2 if event == "os.rename" else 1]:
                is_named = not isinstance(path, int) and path != os.devnull
                if is_named and not os.path.realpath(os.fsdecode(path)).startswith(inside):
                    raise StopCall("fenced", 0)
        elif event in ("os.kill", "os.killpg") and values[0] != os.getpid():
            raise StopCall("fenced", 0)

    sys.dont_write_bytecode = True
    sys.addaudithook(on_event)


def withhold(names: Iterable[str]) -> None:
    """Let only our own code call our version of these helpers."""

    def ours_only(helper: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(helper)
        def call(*arguments: Any, **keywords: Any) -> Any:
            if not sys._getframe(1).f_globals["__name__"].startswith(("engine.", "course.")):
                raise StopCall("withheld", 0)
            return helper(*arguments, **keywords)

        return call

    for module in (engine, blocks, board, classic):
        for name in set(names) & set(vars(module)):
            setattr(module, name, ours_only(getattr(module, name)))


class Heartbeat:
    """Tells the parent that this process is working, however little CPU a busy machine gives it.

    It falls silent if the code waits for something, or goes on too long without a result.
    """

    def __init__(self, give_sign: Callable[[], object]) -> None:
        self.give_sign, self.latest_result = give_sign, time.process_time()
        threading.Thread(target=self.watch, daemon=True).start()

    def note_result(self) -> None:
        self.latest_result = time.process_time()

    def watch(self) -> None:
        at_last_sign, timer = time.process_time(), threading.Event()
        while not timer.wait(0.25):
            now = time.process_time()
            if at_last_sign + 0.02 < now < self.latest_result + MAX_QUIET_CPU_SECONDS:
                at_last_sign = now
                self.give_sign()


def limit_self(max_bytes: int, max_cpu_seconds: int = 0) -> bool:
    """Set a child's own limits. Return whether the system has accepted them."""
    if sys.platform == "win32":
        from course.running.windows_job import join_limited_job

        return join_limited_job(max_bytes)
    else:
        import resource

        try:
            if max_cpu_seconds:
                resource.setrlimit(resource.RLIMIT_CPU, (max_cpu_seconds, max_cpu_seconds))
            resource.setrlimit(resource.RLIMIT_AS, (max_bytes, max_bytes))
        except (ValueError, OSError):  # macOS may refuse the second
            return False
        return True
