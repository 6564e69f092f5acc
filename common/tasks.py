"""Run a long task a step at a time, so that the window can draw in between.

The task is written as a generator. It yields after each step, and returns its result.
"""

from __future__ import annotations

from typing import Generator, Generic, TypeVar

Status = TypeVar("Status")
Result = TypeVar("Result")


class Task(Generic[Status, Result]):
    """A generator that is being run, what it yielded last, and its result once it is done."""

    status: Status
    result: Result

    def __init__(self, steps: Generator[Status, None, Result]) -> None:
        self.steps, self.is_done = steps, False

    def step(self) -> bool:
        """Do the next step. Return whether the task is done."""
        if not self.is_done:
            try:
                self.status = next(self.steps)
            except StopIteration as end:
                self.result, self.is_done = end.value, True
        return self.is_done

    def cancel(self) -> None:
        self.steps.close()


def run_to_end(steps: Generator[Status, None, Result]) -> Result:
    """Do all the steps, and return the result. Ctrl+C cancels the task.

    >>> def count():
    ...     yield 1
    ...     return "done"
    >>> run_to_end(count())
    'done'
    """
    task = Task(steps)
    try:
        while not task.step():
            pass
    finally:
        task.cancel()
    return task.result
