"""Run several jobs concurrently, in one thread.

A job is a generator that does a little work at a time. It yields BUSY if it can continue at once,
or WAITING while a child process works, and returns its result. Closing it cancels it.
"""

from __future__ import annotations

import os
import threading
import time
from contextlib import closing
from itertools import islice
from typing import Callable, Generator, Iterable, TypeVar

from common.tasks import Task

BUSY, WAITING = True, False
POLL_SECONDS = 0.01
Result = TypeVar("Result")
Job = Generator[bool, None, Result]
Progress = Callable[[int, int, str], object]  # number done, total number, the latest item


def core_count() -> int:
    """Return the number of CPU cores that this process may use."""
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def concurrently(jobs: Iterable[Job[object]]) -> Job[None]:
    """Run all the jobs, several at a time: one per core, and one more so that no core is idle."""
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


def in_thread(action: Callable[[], Result], meanwhile: Callable[[], object]) -> Job[Result]:
    """Run an action that waits for a child process, since waiting here would freeze a window."""
    results: list[Result] = []
    errors: list[Exception] = []

    def run() -> None:
        try:
            results.append(action())
        except Exception as error:
            errors.append(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    while thread.is_alive():
        meanwhile()
        yield WAITING
    if errors:
        raise errors[0]
    return results[0]


def pause_if_waiting(state: bool) -> None:
    if state == WAITING:
        time.sleep(POLL_SECONDS)


def finish(job: Job[Result]) -> Result:
    """Run a job to its end, and return its result. Ctrl+C cancels it."""
    task = Task(job)
    with closing(job):
        while not task.step():
            pause_if_waiting(task.status)
    return task.result
