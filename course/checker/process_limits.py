"""Limit a child process's memory, CPU time, file writing and helpers, and send its heartbeat.

Like call_limits.py, this catches accidents and easy tricks. It is not a sandbox.
"""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
from functools import wraps
from typing import Any, Callable, Iterable

import engine
from course.checker.call_limits import StopCall
from course.checker.child_process import child_folder
from course.checker.private_files import WRITE_FLAGS, full_name, is_device
from engine import blocks, board, classic

FILE_EVENTS = {"os.remove", "os.rename", "os.rmdir", "os.mkdir", "os.truncate"}
MAX_CPU_SECONDS_PER_RESULT = 3


def restrict_writes(temporary_folder: str) -> None:
    """Stop this process from killing a process, and from changing files outside one folder.

    private_files.py sends ordinary writing into that folder. This stops whatever it has missed.
    """
    inside = os.path.join(os.path.normcase(temporary_folder), "")

    def on_event(event: str, values: tuple[Any, ...]) -> None:
        if event in FILE_EVENTS or (event == "open" and values[2] & WRITE_FLAGS):
            for name in map(full_name, values[: 2 if event == "os.rename" else 1]):
                if name and not is_device(name) and not os.path.join(name, "").startswith(inside):
                    raise StopCall("fenced", 0)
        elif event in ("os.kill", "os.killpg"):
            raise StopCall("fenced", 0)

    sys.dont_write_bytecode = True  # or importing a module for the first time would be stopped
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
        from course.checker.windows_job import join_limited_job

        return join_limited_job(child_folder().name, max_bytes)
    else:
        import resource

        signal.signal(signal.SIGIO, lambda *details: os._exit(1))  # see end_with_this_process

        try:
            if max_cpu_seconds:
                resource.setrlimit(resource.RLIMIT_CPU, (max_cpu_seconds, max_cpu_seconds + 5))
            resource.setrlimit(resource.RLIMIT_AS, (max_bytes, max_bytes))
        except (ValueError, OSError):  # macOS may refuse the second
            return False
        return True
