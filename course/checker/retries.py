"""Decide whose fault it is when a child process dies or hangs. Our failure is never the student's.

Anything may kill or freeze a process once. So it is the student's fault only if it happens twice at
the same place in their code, while our own solution gets through.
"""

from __future__ import annotations

import traceback
from typing import Any, Callable, NamedTuple

from common.saved.store import Store, data_folder
from course.support.jobs import Job

MAX_ATTEMPTS = 4
OUR_ERROR_STATUS = 3  # the exit status of a command that could not check somebody's work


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
