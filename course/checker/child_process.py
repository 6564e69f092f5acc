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
import traceback
from contextlib import ExitStack, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, Callable, NamedTuple, NoReturn

from common import texts
from common.files import KB
from common.programs import IS_EXE, project_file
from common.saved.settings import Settings
from common.saved.store import VERSION, Store, data_folder
from course.assignment.settings import Assignment, make_default
from course.checker.consoles import terminal_command
from course.support.jobs import Job

MAX_OUTPUT = 32 * KB  # the end of what a child prints is kept
MAX_TYPED = 1000  # characters in a line of input, so that it fits into the pipe
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # sets keep one order; the exe has this built in
    "MALLOC_ARENA_MAX": "1",  # or on Linux each thread would take 64 MB of the memory limit
}
CRASH_FILE = "crash.txt"  # in the child's folder: the traceback of an error in our own code
KILLED = (-1, -2, -9, -15)  # the status after SIGHUP, SIGINT, SIGKILL and SIGTERM
TIMEOUT_SECONDS = 4  # without progress, before a child is stopped
START_SECONDS = 30  # for it to start, on a slow machine
MAX_GAP_SECONDS = 0.25  # a longer gap between polls means the machine paused; not counted

MAX_ATTEMPTS = 4
OUR_ERROR_STATUS = 3  # the exit status of a command that could not check somebody's work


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
        self.folder = Path(tempfile.mkdtemp(prefix="tetris-lab-")).resolve()
        self.home, self.temporary = self.folder / "home", self.folder / "temp"
        for folder in (self.home, self.temporary):
            folder.mkdir()
        self.process: subprocess.Popen[bytes] | None = None
        self.reader = threading.Thread(target=self.read_output, daemon=True)
        self.output, self.output_lock = b"", threading.Lock()
        self.lifeline = ExitStack()  # when this is closed, or this process dies, the child ends
        self.our_error = ""  # once it is closed: why it ended, if the student's code is not why

    def give(self, assignment: Assignment) -> None:
        """Make an assignment the child's default."""
        make_default(assignment, self.home)

    def start(self, arguments: list[str], cwd: Path | None = None, pipe_mode: str = "") -> None:
        """Start the process. The mode "listen" keeps its output; "ask" leaves us its two pipes."""
        terminal = terminal_command() if arguments[0] == "console" else []
        places = dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(self.temporary))
        passed_on = open_lifeline(self.lifeline, self.folder.name)
        self.process = subprocess.Popen(
            [*terminal, *own_command(), "--lab-child", *arguments],
            cwd=cwd or self.temporary,
            env={**os.environ, **places, "TETRIS_HOME": str(self.home), **ENVIRONMENT},
            stdin=subprocess.PIPE
            if pipe_mode == "ask" or arguments[0] == "debug"
            else subprocess.DEVNULL,
            stdout=subprocess.PIPE if pipe_mode else subprocess.DEVNULL,
            stderr=subprocess.STDOUT,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            start_new_session=True,  # so that it and its children can be ended together
            pass_fds=passed_on,
        )
        for descriptor in passed_on:
            end_with_this_process(descriptor, self.process.pid)
        if pipe_mode == "listen":
            self.reader.start()

    def read_output(self) -> None:
        assert self.process and self.process.stdout
        with self.process.stdout as pipe:
            while data := os.read(pipe.fileno(), 64 * KB):
                self.add_output(data)

    def add_output(self, data: bytes) -> None:
        with self.output_lock:
            self.output = (self.output + data)[-MAX_OUTPUT:]

    def type_line(self, line: str) -> None:
        """Send a line to the program's input, and show it among the output, as a console does."""
        data = line[:MAX_TYPED].encode(errors="replace") + b"\n"
        self.add_output(data)
        with suppress(OSError):  # it has just ended
            if self.process and self.process.stdin:
                os.write(self.process.stdin.fileno(), data)

    def is_running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def find_our_error(self) -> str:
        """Return the traceback if our own code crashed, or a sentence if the process was killed."""
        with suppress(OSError):
            return (self.folder / CRASH_FILE).read_text(encoding="utf-8")
        status = self.process.poll() if self.process else None
        return f"Another program killed the process (status {status})." if status in KILLED else ""

    def close(self) -> None:
        """Kill the process and its children, and remove its folder."""
        was_interrupted = not self.process or self.is_running()
        self.our_error = self.find_our_error()
        self.lifeline.close()
        if self.process:
            self.process.kill()
            if sys.platform != "win32":
                with suppress(OSError):  # none is left
                    os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            if self.process.stdin and self.reader.ident:
                self.process.stdin.close()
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


def open_lifeline(lifeline: ExitStack, name: str) -> list[int]:
    """Open something that the system closes when this process dies: a job object, or a pipe.

    Return the file descriptors that the child must inherit.
    """
    if sys.platform == "win32":
        from course.checker.windows_job import kernel32, open_job

        lifeline.callback(kernel32.CloseHandle, open_job(name))
        return []
    else:
        read_end, write_end = os.pipe()
        lifeline.callback(os.close, write_end)
        return [read_end]


def end_with_this_process(read_end: int, child_id: int) -> None:
    """Have the system signal the child and all its children when the pipe is closed.

    On Linux the signal is SIGKILL, which works even if the child is stuck in a C function.
    """
    if sys.platform != "win32":
        import fcntl

        fcntl.fcntl(read_end, fcntl.F_SETOWN, -child_id)
        if sys.platform == "linux":
            fcntl.fcntl(read_end, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(read_end, fcntl.F_SETFL, os.O_ASYNC)
        os.close(read_end)


def child_folder() -> Path:
    """In a child process, return the temporary folder that its parent has made for it."""
    return Path(os.environ["TETRIS_HOME"]).parent


def run_and_exit(main: Callable[..., object], arguments: list[str]) -> NoReturn:
    """Run a child's main function. If our code crashes, leave the traceback for the parent."""
    crash_file = child_folder() / CRASH_FILE
    try:
        main(*arguments)
    except BaseException:
        crash_file.write_text(traceback.format_exc(), encoding="utf-8", errors="replace")
    finally:
        os._exit(0)  # without waiting for any threads that the student started


def own_command() -> list[str]:
    """Return the command that starts this program."""
    return [sys.executable] if IS_EXE else [sys.executable, str(project_file("tetris.py"))]


def start_program(
    kind: str, path: Path, task: str, assignment: Assignment, settings: Settings
) -> ChildProcess:
    """Start a child for run_for_the_lab(). Copy no saved data but the settings."""
    if kind == "console":
        terminal_command()  # if there is none, say so before anything is made
    child = ChildProcess()
    child.give(assignment)
    (child.home / "settings.json").write_text(json.dumps({**asdict(settings), "version": VERSION}))
    arguments = [kind, str(path), task, "--lang", texts.language]
    child.start(arguments, cwd=path.parent, pipe_mode="listen")
    return child


# Decide whose fault it is when a child process dies or hangs. Our failure is never the student's.
#
# Anything may kill or freeze a process once. So it is the student's fault only if it happens twice
# at the same place in their code, while our own solution gets through.


class OurError(Exception):
    """A file could not be checked, and its author is not to blame."""


class Attempt(NamedTuple):
    """What came of running a student's file once."""

    result: Any
    stopped_at: str = ""  # where the process died or hung, if it did
    our_error: str = ""  # why, if that was certainly not the student's code


def repeat_until_certain(
    attempt: Callable[[], Job[Attempt]], with_our_solution: Callable[[], Job[Attempt]]
) -> Job[Any]:
    """Return the result of an attempt that can be trusted, or else raise OurError."""
    stopped: list[Attempt] = []
    for _ in range(MAX_ATTEMPTS):
        try:
            latest = yield from attempt()
            if not latest.stopped_at:
                return latest.result
            places = [each.stopped_at for each in stopped if not each.our_error]
            if not latest.our_error and latest.stopped_at in places:
                control = yield from with_our_solution()
                if not control.stopped_at:
                    return latest.result
                latest = control._replace(our_error=f"So did our solution. {control.our_error}")
        except OSError:  # such as a full disk, or too many processes
            latest = Attempt(None, "its start", traceback.format_exc())
        stopped.append(latest)
    lines = [f"The process stopped at {each.stopped_at}. {each.our_error}" for each in stopped]
    raise OurError("\n".join(dict.fromkeys(lines)))


def log_our_error(error: OurError) -> str:
    """Write an error to the log in the data folder, and return where it can be read."""
    return Store(data_folder()).log(error)
