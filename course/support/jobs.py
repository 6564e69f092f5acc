"""Do several jobs side by side, without threads.

A job is a generator that does a little work at a time. It yields BUSY if it could go on at once,
or WAITING while a child process works, and returns its result. Closing it cancels it.
"""

from __future__ import annotations

import os
import time
from contextlib import closing
from itertools import islice
from typing import Callable, Generator, Iterable, TypeVar

from common.tasks import Task

BUSY, WAITING = True, False
POLL_SECONDS = 0.01
Result = TypeVar("Result")
Job = Generator[bool, None, Result]
Progress = Callable[[int, int, str], object]  # how many are done, of how many, and the latest


def core_count() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def concurrently(jobs: Iterable[Job[object]]) -> Job[None]:
    """Do all the jobs: one for each core, and one more to fill the gaps between them."""
    waiting = iter(jobs)
    running: list[Job[object]] = []
    try:
        while True:
            running += islice(waiting, core_count() + 1 - len(running))
            if not running:
                return
            states = [next(job, None) for job in running]
            running = [job for job, state in zip(running, states) if state is not None]
            yield any(state != WAITING for state in states)
    finally:
        for job in running:
            job.close()


def pause_if_waiting(state: bool) -> None:
    if state == WAITING:
        time.sleep(POLL_SECONDS)


def finish(job: Job[Result]) -> Result:
    """Do a job to its end, and return its result. Ctrl+C cancels it."""
    task = Task(job)
    with closing(job):
        while not task.step():
            pause_if_waiting(task.status)
    return task.result
