"""Start and stop the child processes that keep a student's code away from the Lab and its data."""

from __future__ import annotations

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from common import texts
from common.files import KB
from common.programs import IS_EXE, project_file
from common.saved.settings import Settings
from common.saved.store import VERSION
from course.assignment.settings import Assignment, make_default

MAX_OUTPUT = 8 * KB  # the end of what a child prints is kept
FIXED_HASH_SEED = {"PYTHONHASHSEED": "0"}  # sets keep one order; the exe has this built in
TIMEOUT_SECONDS = 4  # without progress, before a child is stopped
START_SECONDS = 30  # for it to start, on a slow machine
MAX_GAP_SECONDS = 0.25  # a longer gap between polls means the machine paused; not counted


class Watchdog:
    """A timer that measures how long a child process has shown no progress."""

    def __init__(self) -> None:
        self.signs, self.seconds, self.last_poll = 0, 0.0, time.perf_counter()

    def is_too_long(self, signs: int) -> bool:
        """Return whether the child has timed out.

        Call this regularly. `signs` is a number that grows as long as the child is working.
        """
        now = time.perf_counter()
        self.seconds += min(MAX_GAP_SECONDS, now - self.last_poll)
        if signs != self.signs:
            self.seconds = 0
        self.signs, self.last_poll = signs, now
        return self.seconds > (TIMEOUT_SECONDS if signs else START_SECONDS)


class ChildProcess:
    """This program, started again with a temporary folder in place of the data folder."""

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="tetris-lab-"))
        self.home, self.temporary, self.empty = (self.folder / n for n in ("home", "temp", "empty"))
        for folder in (self.home, self.temporary, self.empty):
            folder.mkdir()
        self.process: subprocess.Popen[bytes] | None = None
        self.reader = threading.Thread(target=self.read_output, daemon=True)
        self.output = b""

    def give(self, assignment: Assignment) -> None:
        """Make an assignment the child's default."""
        make_default(assignment, self.home)

    def start(self, arguments: list[str], cwd: Path, pipe_mode: str = "") -> None:
        """Start the process. The mode "listen" keeps its output; "ask" gives it two pipes."""
        places = dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(self.temporary))
        self.process = subprocess.Popen(
            [*own_command(), "--lab-child", *arguments],
            cwd=cwd,
            env={**os.environ, **places, "TETRIS_HOME": str(self.home), **FIXED_HASH_SEED},
            stdin=subprocess.PIPE if pipe_mode == "ask" else subprocess.DEVNULL,
            stdout=subprocess.PIPE if pipe_mode else subprocess.DEVNULL,
            stderr=subprocess.STDOUT,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            start_new_session=True,  # so that it and its children can be ended together
        )
        if pipe_mode == "listen":
            self.reader.start()

    def read_output(self) -> None:
        assert self.process and self.process.stdout
        with self.process.stdout as pipe:
            while data := os.read(pipe.fileno(), 64 * KB):
                self.output = (self.output + data)[-MAX_OUTPUT:]

    def is_running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def close(self) -> None:
        """Kill the process and its children. On Windows, its job object ends them with it."""
        was_interrupted = not self.process or self.is_running()
        if self.process:
            self.process.kill()
            if sys.platform != "win32":
                with suppress(OSError):  # none is left
                    os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        self.kill_leftover_processes()
        if was_interrupted and sys.platform == "linux":
            time.sleep(0.05)  # a process that was just starting did not show its folder yet
            self.kill_leftover_processes()
        if self.reader.is_alive():
            self.reader.join(0.2)
        shutil.rmtree(self.folder, ignore_errors=True)  # Windows cannot delete a folder in use

    def kill_leftover_processes(self) -> None:
        """Kill processes that left the child's process group. On Linux, TETRIS_HOME shows them."""
        if sys.platform == "linux":
            marker = b"TETRIS_HOME=" + os.fsencode(self.home) + b"\0"
            for number in filter(str.isdigit, os.listdir("/proc")):
                with suppress(OSError), open(f"/proc/{number}/environ", "rb") as environment:
                    if marker in environment.read():
                        os.kill(int(number), signal.SIGKILL)


def own_command() -> list[str]:
    """Return the command that starts this program."""
    return [sys.executable] if IS_EXE else [sys.executable, str(project_file("tetris.py"))]


def start_program(
    kind: str, path: Path, task: str, assignment: Assignment, settings: Settings
) -> ChildProcess:
    """Start "run", "play", "step" or "choice" in a child. Copy no saved data but the settings."""
    child = ChildProcess()
    child.give(assignment)
    (child.home / "settings.json").write_text(json.dumps({**asdict(settings), "version": VERSION}))
    arguments = [kind, str(path), task, "--lang", texts.language]
    child.start(arguments, cwd=path.parent, pipe_mode="listen")
    return child
