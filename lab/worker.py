"""The child process that checks one file. It writes a line of JSON as each result comes."""

from __future__ import annotations

import io
import json
import os
import random
import sys
from functools import wraps
from pathlib import Path
from typing import Any, NoReturn

import engine
from engine.matches.modes import SEVEN
from lab.failure import Failure, failure_of
from lab.guard import StudentError
from lab.judge import judge
from lab.student import load

MAX_MEMORY = 512 * 1024 * 1024
MAX_CPU_SECONDS = 60  # in case the parent is no longer there to stop us


class Nowhere(io.StringIO):
    """Takes a flood of prints at no cost."""

    def write(self, words: str) -> int:
        return len(words)


def limit_resources() -> bool:
    """Return whether the system has accepted the limits."""
    if sys.platform == "win32":
        from common.windows import join_limited_job

        return join_limited_job(MAX_MEMORY)
    else:
        import resource

        try:
            resource.setrlimit(resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
        except (ValueError, OSError):  # macOS may refuse the second
            return False
        return True


def watch_for_borrowing(borrowed: set[str]) -> None:
    """Note when the student calls one of our seven: a BlockMove that calls ours is not theirs."""

    def watched(name: str, function: Any) -> Any:
        @wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Any:
            borrowed.add(name)
            return function(*arguments, **keywords)

        return call

    for name in SEVEN:
        stand_in = watched(name, getattr(engine, name))
        setattr(engine, name, stand_in)
        setattr(engine.classic, name, stand_in)


def main(file: str, results_file: str, *functions: str) -> NoReturn:
    with open(results_file, "w", encoding="ascii", buffering=1) as results:

        def report(name: str, status: str, failure: Failure | None = None) -> None:
            print(json.dumps([name, status, failure.to_data() if failure else None]), file=results)

        is_limited = limit_resources()
        sys.stdout = sys.stderr = Nowhere()
        borrowed: set[str] = set()
        watch_for_borrowing(borrowed)
        random.seed(1)  # a student who uses the random module gets the same marks every time
        report("limits", "pass" if is_limited else "fail")
        try:
            student = load(Path(file))
        except StudentError as error:
            report("load", "fail", failure_of(error, file))
        else:
            report("load", "pass")
            for name in functions:
                borrowed.clear()
                failure = judge(student, name) if name in student.written else None
                if name in borrowed or name not in student.written:
                    report(name, "missing")
                else:
                    report(name, "fail" if failure else "pass", failure)
    os._exit(0)  # without waiting for any threads that the student started
