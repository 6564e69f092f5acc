"""Limit a child process's memory, CPU time, file writing and helpers, and send its heartbeat.

Like call_limits.py, this catches accidents and easy tricks. It is not a sandbox.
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

WRITE_FLAGS = os.O_WRONLY | os.O_RDWR
FILE_EVENTS = {"os.remove", "os.rename", "os.rmdir", "os.mkdir", "os.truncate", "shutil.rmtree"}
MAX_CPU_SECONDS_PER_RESULT = 3


def restrict_writes(*folders: str) -> None:
    """Stop this process from changing files outside these folders, and from killing others."""
    inside = tuple(os.path.join(os.path.realpath(folder), "") for folder in folders)

    def on_event(event: str, values: tuple[Any, ...]) -> None:
        if event in FILE_EVENTS or (event == "open" and values[2] & WRITE_FLAGS):
            for path in values[: 2 if event == "os.rename" else 1]:
                is_named = not isinstance(path, int) and path != os.devnull
                if is_named and not os.path.realpath(os.fsdecode(path)).startswith(inside):
                    raise StopCall("fenced", 0)
        elif event in ("os.kill", "os.killpg") and values[0] != os.getpid():
            raise StopCall("fenced", 0)

    sys.dont_write_bytecode = True
    sys.addaudithook(on_event)


def withhold(names: Iterable[str]) -> None:
    """Stop a student's code from calling our version of these helpers. Ours still can."""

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
    """A thread that tells the parent that this process is working, even on a very busy machine.

    It sends nothing if the code waits for something, or runs too long without a result.
    """

    def __init__(self, send_beat: Callable[[], object]) -> None:
        self.send_beat, self.latest_result = send_beat, time.process_time()
        threading.Thread(target=self.watch, daemon=True).start()

    def note_result(self) -> None:
        self.latest_result = time.process_time()

    def watch(self) -> None:
        """Send a beat whenever the process has used some CPU time, unless a result is overdue."""
        at_last_beat, timer = time.process_time(), threading.Event()
        while not timer.wait(0.25):
            now = time.process_time()
            if at_last_beat + 0.02 < now < self.latest_result + MAX_CPU_SECONDS_PER_RESULT:
                at_last_beat = now
                self.send_beat()


def limit_resources(max_bytes: int, max_cpu_seconds: int = 0) -> bool:
    """Limit this process's memory and CPU time. Return whether the system accepted the limits."""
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
