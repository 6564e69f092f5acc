"""Start, watch and stop a child process, and decide whose fault it is if one dies or hangs."""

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
from collections import deque
from contextlib import ExitStack, closing, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, Callable, Iterator, NamedTuple

from common import texts
from common.files import KB
from common.programs import IS_EXE, project_file
from common.saved.settings import Settings
from common.saved.store import VERSION, Store, data_folder
from course.assignment.settings import DEFAULT, Assignment, make_default
from course.checker.channel import MAX_MESSAGE, MAX_OWN_MESSAGE, Channel, Stopped, fits, make_pipe
from course.checker.child_kinds import KINDS, ORDER_FILE, Order
from course.checker.confinement import confined_environment
from course.checker.consoles import terminal_command
from course.checker.program_files import readable_files
from course.support.jobs import Job, in_thread

MAX_OUTPUT = 32 * KB  # the end of what a child prints is kept
MAX_TYPED = 1000  # characters in a line of input, so that it fits into the pipe
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # sets keep one order; the exe has this built in
    "MALLOC_ARENA_MAX": "1",  # or on Linux each thread would take 64 MB of the memory limit
}
TIMEOUT_SECONDS = 4  # without a message: of its CPU time, or of real time in which it uses none
START_SECONDS = 30  # for it to start, on a slow machine
MAX_STEP_SECONDS = 120  # of real time for one step, such as a function, whatever the child sends
MAX_GAP_SECONDS = 0.25  # a longer gap between polls means the machine paused; not counted

MAX_ATTEMPTS = 4
OUR_ERROR_STATUS = 3  # the exit status of a command that could not check somebody's work


class ChildProcess:
    """This program, started again with a temporary folder in place of the data folder."""

    is_enforced = True  # False once the system has refused to confine a child

    def __init__(
        self,
        kind: str,
        file: Path,
        task: object = None,
        assignment: Assignment = DEFAULT,
        top: Path | None = None,  # a folder with only this student's files, if there is one
        settings: Settings | None = None,  # for its window. No other saved data is copied.
        is_own: bool = False,  # True if the program's author is starting it
    ) -> None:
        self.kind, self.file = KINDS[kind], file.resolve()
        is_free = is_own and self.kind.may_be_free
        self.own_files = None if is_free else readable_files(self.file, top)
        self.output, self.output_lock = b"", threading.Lock()
        self.threads: list[threading.Thread] = []
        self.messages: deque[Any] = deque()  # from the debugger in a student's own Run
        self.greeting: dict[str, Any] = {}  # its first message, from before any student's code
        self.line, self.signs, self.watchdog = 0, 0, Watchdog()
        self.place = "its start"
        self.child_ends = ExitStack()  # of the pipes, until the child has its own
        with ExitStack() as resources:
            self.folder = Path(tempfile.mkdtemp(prefix="tetris-lab-")).resolve()
            resources.callback(remove_folder, self.folder)
            self.home = self.folder / "home"
            for name in ("home", "temp", "user"):
                (self.folder / name).mkdir()
            make_default(assignment, self.home)
            if settings:
                content = json.dumps({**asdict(settings), "version": VERSION})
                (self.home / "settings.json").write_text(content)
            resources.enter_context(self.child_ends)
            pipes = self.open_channel()
            resources.callback(self.channel.close)
            order = Order(kind, str(self.file), task, self.own_files, texts.language, pipes)
            (self.folder / ORDER_FILE).write_text(json.dumps(order))
            self.start(pipes, resources)
            self.resources = resources.pop_all()

    def open_channel(self) -> list[str]:
        """Make the two pipes, and return the addresses of the child's ends."""
        ends, addresses = [], []
        for name, child_reads in [("requests", True), ("answers", False)]:
            ours, theirs, address = make_pipe(self.folder / name, child_reads)
            self.child_ends.callback(os.close, theirs)
            ends.append(ours)
            addresses.append(address)
        self.channel = Channel(ends[1], ends[0], MAX_MESSAGE if self.own_files else MAX_OWN_MESSAGE)
        return addresses

    def start(self, pipes: list[str], resources: ExitStack) -> None:
        terminal = terminal_command() if self.kind.keyboard == "console" else []
        temporary = dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(self.folder / "temp"))
        environment = {**os.environ, **temporary}
        if self.own_files and not terminal:  # a terminal program needs every variable
            environment = confined_environment(self.folder, self.kind.is_shown)
        handles: Any = None
        if sys.platform == "win32":
            handles = subprocess.STARTUPINFO(lpAttributeList={"handle_list": [*map(int, pipes)]})
        self.lifeline = resources.enter_context(ExitStack())  # without it, the child ends
        passed_on = open_lifeline(self.lifeline, self.folder.name)
        self.process = subprocess.Popen(
            [*terminal, *own_command(), "--lab-child"],
            cwd=self.folder / "temp",
            env={**environment, "TETRIS_HOME": str(self.home), **ENVIRONMENT},
            stdin=subprocess.PIPE if self.kind.keyboard == "pane" else subprocess.DEVNULL,
            stdout=subprocess.PIPE if self.kind.is_shown else subprocess.DEVNULL,
            stderr=subprocess.STDOUT,
            startupinfo=handles,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            start_new_session=True,  # so that it and its children can be ended together
            pass_fds=passed_on,
        )
        resources.callback(self.kill)
        for descriptor in passed_on:
            end_with_this_process(descriptor, self.process.pid)
        if self.kind.is_shown:
            self.start_thread(self.read_output)
        if not self.own_files:
            self.start_thread(self.collect_messages)

    def start_thread(self, work: Callable[[], None]) -> None:
        self.threads.append(threading.Thread(target=work, daemon=True))
        self.threads[-1].start()

    # The channel. These wait for the child, so they are called in a thread.

    def receive(self) -> Any:
        """Return the next message. A number is only a sign of life, with the line that it runs."""
        while True:
            message = self.channel.receive()
            self.signs += 1
            if fits(message, {"crash": str}):  # our code has failed, or theirs has broken it
                raise Stopped("nonsense", message["crash"][-4 * KB :])
            if not self.greeting:
                self.greeting = message
                self.child_ends.close()
                ChildProcess.is_enforced &= message["is_enforced"] or not self.own_files
            elif type(message) is int:
                self.line = message or self.line
            else:
                return message

    def ask(self, request: object) -> Any:
        self.signs += 1
        self.channel.send(request)
        return self.receive()

    def begin(self, place: str) -> None:
        """Begin a step of the child's work, which has a time limit of its own."""
        self.place, self.watchdog = place, Watchdog()

    def collect_messages(self) -> None:
        with suppress(Stopped):
            while True:
                self.messages.append(self.receive())

    def watch(self) -> None:
        """See that no thread waits for a child that has ended or hung. Call this often."""
        if not self.is_running():
            self.child_ends.close()
        if self.watchdog.is_too_long(self.signs, self.cpu_seconds(), self.greeting):
            self.close()

    def cpu_seconds(self) -> float:
        """Return the child's CPU time, as the system has counted it. On macOS that is always 0."""
        with suppress(KeyError, OSError):  # it has not started yet, or has ended
            if sys.platform == "win32":
                from course.checker.windows_limits import cpu_seconds

                return cpu_seconds(self.folder.name)
            if sys.platform == "linux":  # this is the clock that clock_getcpuclockid() gives
                return time.clock_gettime(~self.greeting["pid"] << 3 | 2)
        return 0

    def has_written_files(self) -> bool:
        with suppress(OSError):  # it has removed one of these folders
            return any(os.listdir(self.folder / name) for name in ("temp", "user"))
        return True

    # The output and the keyboard of a shown child.

    def read_output(self) -> None:
        assert self.process.stdout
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
            if self.process.stdin:
                os.write(self.process.stdin.fileno(), data)

    # The end.

    def is_running(self) -> bool:
        return self.process.poll() is None

    def close(self) -> None:
        """Kill the process and its children, and remove its folder."""
        self.resources.close()

    def kill(self) -> None:
        may_be_starting_others = self.is_running() and not self.own_files
        self.lifeline.close()
        self.process.kill()
        if sys.platform != "win32":
            with suppress(OSError):  # none is left
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        if self.process.stdin:
            self.process.stdin.close()
        self.kill_leftover_processes()
        if may_be_starting_others and sys.platform == "linux":
            time.sleep(0.05)  # a process that was just starting did not show its folder yet
            self.kill_leftover_processes()
        self.child_ends.close()
        for thread in self.threads:  # let them read what is left in the pipes
            thread.join(0.2)

    def kill_leftover_processes(self) -> None:
        """Kill processes that left the child's process group. On Linux, TETRIS_HOME shows them."""
        if sys.platform == "linux":
            marker = b"TETRIS_HOME=" + os.fsencode(self.home) + b"\0"
            for number in filter(str.isdigit, os.listdir("/proc")):
                with suppress(OSError), open(f"/proc/{number}/environ", "rb") as environment:
                    if marker in environment.read():
                        os.kill(int(number), signal.SIGKILL)


class Watchdog:
    """The timers that tell a child which has hung from one on a very busy machine."""

    def __init__(self) -> None:
        self.last_poll = time.perf_counter()
        self.signs, self.seconds, self.idle_seconds = -1, 0.0, 0.0
        self.cpu_at_sign = self.cpu_when_busy = 0.0

    def is_too_long(self, signs: int, cpu: float, has_started: object) -> bool:
        """Return whether the child has timed out. `signs` counts the messages so far."""
        now = time.perf_counter()
        gap, self.last_poll = min(MAX_GAP_SECONDS, now - self.last_poll), now
        self.seconds += gap
        self.idle_seconds += gap
        if signs != self.signs or not self.cpu_at_sign:  # the greeting may come after its sign
            self.cpu_at_sign = cpu
        if signs != self.signs or cpu > self.cpu_when_busy + 0.02:
            self.signs, self.cpu_when_busy, self.idle_seconds = signs, cpu, 0
        if not has_started:
            return self.seconds > START_SECONDS
        is_silent = max(self.idle_seconds, cpu - self.cpu_at_sign) > TIMEOUT_SECONDS
        return is_silent or self.seconds > MAX_STEP_SECONDS


def remove_folder(folder: Path) -> None:
    with suppress(RecursionError):  # folders in folders, thousands deep
        shutil.rmtree(folder, ignore_errors=True)  # Windows cannot delete a folder in use


def open_lifeline(lifeline: ExitStack, name: str) -> list[int]:
    """Open something that the system closes when this process dies: a job object, or a pipe.

    Return the file descriptors that the child must inherit.
    """
    if sys.platform == "win32":
        from course.checker.windows_limits import kernel32, open_job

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


def system_warnings() -> list[str]:
    """Return a warning if this system has not enforced the limits on some student's code."""
    return [] if ChildProcess.is_enforced else [texts.text("lab.not_confined")]


def own_command() -> list[str]:
    """Return the command that starts this program."""
    return [sys.executable] if IS_EXE else [sys.executable, str(project_file("tetris.py"))]


# Decide whose fault it is when a child process dies or hangs.
#
# Anything may kill or freeze a process once. So it is the student's fault only if it happens twice
# at the same place in their code, while our own solution gets through. If our code in the child
# crashes in that way, the teacher is asked to look, and the traceback is logged.


class OurError(Exception):
    """A file could not be checked, and its author is not to blame."""


class Attempt(NamedTuple):
    """What came of running a student's file once."""

    result: Any
    stopped: Stopped | None = None  # why the process did not get to the end
    place: str = ""  # where
    line: int = 0  # the latest statement outside the functions that it began
    has_started: bool = True  # False: none of the student's code had run yet


def attempt_with(
    child: ChildProcess, talk: Callable[[ChildProcess], Iterator[Any]]
) -> Job[Attempt]:
    """Talk to a new child in a thread, and close it. The result is a list of what `talk` yields."""
    results: list[Any] = []
    stopped = None
    with closing(child):
        try:
            yield from in_thread(lambda: results.extend(talk(child)), child.watch)
        except Stopped as error:
            stopped = error
    return attempt_of(child, results, stopped)


def attempt_of(child: ChildProcess, result: Any, stopped: Stopped | None) -> Attempt:
    place = f"{child.place}, after line {child.line}"
    return Attempt(result, stopped, place, child.line, has_started=bool(child.line))


def repeat_until_certain(
    attempt: Callable[[], Job[Attempt]], with_our_solution: Callable[[], Job[Attempt]]
) -> Job[Attempt]:
    """Return an attempt that can be trusted, or else raise OurError."""
    places, log = [], []
    for _ in range(MAX_ATTEMPTS):
        try:
            latest = yield from attempt()
            if not latest.stopped:
                return latest
            log.append(f"The process stopped at {latest.place}. {latest.stopped}")
            if latest.place in places:
                control = yield from with_our_solution()
                if not control.stopped:
                    return latest
                log.append(f"So did our solution, at {control.place}. {control.stopped}")
            if latest.has_started:
                places.append(latest.place)
        except Exception:  # a full disk, too many processes, or a mistake in our own code
            log.append(traceback.format_exc())
    raise OurError("\n".join(dict.fromkeys(log)))


def log_our_error(error: OurError) -> str:
    """Write an error to the log in the data folder, and return where it can be read."""
    return Store(data_folder()).log(error)
