"""Talk to a student's player, whose code runs in a child process: player_main.py.

Waiting for that process would freeze a window, so the waiting is done in a thread.
"""

from __future__ import annotations

import json
import os
import threading
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Any, Callable, NamedTuple

from course.checker.check_file import (
    MAX_RESULT_BYTES,
    Results,
    before_their_code,
    parse_result,
    read_loading,
    where_it_stopped,
)
from course.checker.report_and_mark import Report
from course.contest.positions import Position
from course.hints.failure import Failure
from course.running.child_process import ChildProcess, Watchdog
from course.support.jobs import WAITING, Job, Result
from course.support.source_files import read_source
from engine.problem import Problem


class Answer(NamedTuple):
    """A player's answer to one position."""

    keys: str = ""
    failure: Failure | None = None
    seconds: float = 0  # CPU time


class RemotePlayer:
    """A player's file and its process, which is started again if it hangs or crashes."""

    def __init__(self, path: Path) -> None:
        self.report = Report(path)  # load errors, and what the player printed last
        self.skipped: list[int] = []
        self.child: ChildProcess | None = None
        self.lines_read = 0  # from this child; shows that it is not stuck
        self.stops: list[str] = []  # each place at which a child has died or hung
        self.our_error = ""  # why, if that was certainly not the player's fault
        self.is_closed = False
        self.lock = threading.Lock()  # so that no child is started during close()
        self.ask_lock = threading.Lock()
        try:
            read_source(path)
        except Problem as problem:
            self.report.problem = problem

    @property
    def is_given_up(self) -> bool:
        return self.is_closed or bool(self.our_error)

    def wait_for(self, action: Callable[[], Result]) -> Job[Result]:
        """Run `action`, which calls ask(), in a thread. Stop a stuck child, so ask() returns."""
        results: list[Result] = []
        thread = threading.Thread(target=lambda: results.append(action()), daemon=True)
        thread.start()
        watchdog = Watchdog()
        while thread.is_alive():
            if watchdog.is_too_long(self.lines_read):
                self.stop_child()
                watchdog = Watchdog()
            yield WAITING
        return results[0]

    def ask(self, position: Position) -> Answer:
        """Send a position to the player and wait for its answer. Only one thread asks at a time."""
        with self.ask_lock:  # a game that was rewound may ask again before the last answer has come
            return self.ask_now(position)

    def ask_now(self, position: Position) -> Answer:
        report = self.report
        while not (self.child or report.load_failure or report.problem or self.is_given_up):
            self.start_child()
        if report.load_failure or report.problem or self.is_given_up:
            return Answer(failure=report.load_failure or Failure("stopped"))
        result = self.exchange(json.dumps(position), until="keys").get("keys")
        if not result:
            self.stop_child()
            self.stops.append(f"block {position['number']}, with {position['score']} points")
            return Answer(failure=Failure("stopped"))
        if result["printed"]:
            report.printed["ChooseKeys"] = result["printed"]
        failure = Failure.from_data(result["why"]) if result["why"] else None
        return Answer(result["keys"], failure, result["seconds"])

    def start_child(self) -> None:
        results: Results = {}
        try:
            with self.lock:
                if self.is_closed:
                    return
                self.child, self.lines_read = ChildProcess(), 0
                job = ["choose", os.path.abspath(self.report.file), json.dumps(self.skipped)]
                self.child.start(job, pipe_mode="ask")
            results = self.exchange("", until="load")
        except OSError:  # such as a full disk, or too many processes
            self.our_error = traceback.format_exc()
        if not read_loading(self.report, results, self.skipped):
            self.stop_child()
        if place := where_it_stopped(results, []):
            self.stops.append(place)
            self.our_error = self.our_error or before_their_code(results)

    def exchange(self, question: str, until: str) -> Results:
        """Send a line. Read results until one is about `until`, or the child's output ends."""
        found: dict[str, Any] = {}
        child = self.child
        process = child.process if child else None
        with suppress(OSError, ValueError):  # it has been stopped
            if process and process.stdin and process.stdout:
                if question:
                    os.write(process.stdin.fileno(), question.encode() + b"\n")
                while until not in found and (line := process.stdout.readline(MAX_RESULT_BYTES)):
                    self.lines_read += 1
                    result = parse_result(line)
                    found[result.get("about", "")] = result
        return found

    def stop_child(self) -> None:
        with self.lock:
            child, self.child = self.child, None
            if child:
                child.close()
                self.our_error = self.our_error or child.our_error

    def close(self) -> None:
        self.is_closed = True
        self.stop_child()
