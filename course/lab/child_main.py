"""Do Run, Play or Step, in the child process that was started for it."""

from __future__ import annotations

import io
import os
import sys
from pathlib import Path
from typing import Any

from cli.options import Options, parse
from cli.window_loader import run_window
from common.saved.settings import Settings
from common.saved.store import data_folder
from course.assignment.settings import default_assignment
from course.checker.channel import Channel
from course.checker.child_kinds import KINDS, Order
from course.checker.consoles import use_output_pane
from course.checker.run_script import PLAIN, run_file
from course.lab.debug_run import DebugRun
from engine.matches.match import Setup


def run(order: Order, parent: Channel) -> int:
    """Run a whole program. In the Lab, the task is its breakpoints."""
    file, keyboard = Path(order.file), KINDS[order.kind].keyboard
    if keyboard != "console":
        use_pipes()
    if keyboard == "pane":
        use_output_pane()
    hooks = PLAIN if order.task is None else DebugRun(file, order.task, parent)
    return run_file(file, [], bool(keyboard), hooks)


def open_window(order: Order, parent: Channel) -> None:
    """Play or step through a file. student_game.begin() says what the task of each kind is."""
    use_pipes()
    options = parse(["--lang", order.language])
    setup = Setup(own_rules=default_assignment(data_folder()).rules)
    student_window(options, setup, Path(order.file), None, order.kind, order.task)
    sys.stdout.flush()
    os._exit(0)  # without waiting for any threads that the student started


def use_pipes() -> None:
    """Speak UTF-8 with the parent, and without a buffer, so a question shows before its answer."""
    for name in ("stdout", "stderr"):
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            raw = open(stream.fileno(), "wb", buffering=0, closefd=False)  # noqa: SIM115
            stream = io.TextIOWrapper(raw, "utf-8", "backslashreplace", write_through=True)
            setattr(sys, name, stream)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8", errors="replace")


def student_window(
    options: Options,
    setup: Setup,
    file: Path,
    settings: Settings | None,
    kind: str = "play",
    task: Any = None,
) -> int:
    """Open a window that plays a student's file or steps through it."""

    def begin(window: Any) -> None:
        from course.lab import student_game  # it needs Tk

        student_game.begin(window, file.resolve(), kind, task)

    return run_window(options, setup, begin, settings)
