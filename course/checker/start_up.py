"""Find out whether a student's program crashes as it starts. This never changes a mark.

The check of the functions leaves out the main block. Here the whole file runs, in a child process
and under the same conditions, until it waits for its window's events or for the keyboard.
"""

from __future__ import annotations

import sys
import traceback
from contextlib import suppress
from pathlib import Path

from course.assignment.settings import DEFAULT
from course.checker.call_limits import StopCall
from course.checker.check_file import results_of_child
from course.checker.child_main import MAX_PROCESS_CPU_SECONDS, ChildChecker
from course.checker.child_process import child_folder
from course.checker.conditions import check_conditions, hide_windows_while_loading
from course.checker.load_solution import prepare
from course.support.jobs import Job
from course.support.patches import Patches

NO_CRASH = (StopCall, SystemExit, EOFError)  # it waits, ends, or has nobody to type for it


def start_up_error(path: Path) -> Job[str]:
    """Return where and why a program crashes as it starts, or "" if it does not."""
    with suppress(OSError):
        results, _ = yield from results_of_child("start", path, DEFAULT)
        return next((str(each["error"]) for each in results if "error" in each), "")
    return ""


def main(file: str, results_file: str) -> None:
    """Run the program in the child process, and report its first error."""
    with open(results_file, "wb", buffering=0) as results:
        checker = ChildChecker(results, MAX_PROCESS_CPU_SECONDS)
        with check_conditions(Path(file), str(child_folder())), Patches() as patches:
            solution, statements = prepare(Path(file), DEFAULT, "__main__", counts_iterations=False)
            hide_windows_while_loading(patches)
            sys.argv = [file]

            def run() -> None:
                try:
                    for _, code in statements:
                        exec(code, vars(solution.module))
                except NO_CRASH:
                    pass
                except Exception as error:
                    checker.report("crash", error=describe_crash(error, Path(file).parent))

            solution.limits.call(run)


def describe_crash(error: Exception, folder: Path) -> str:
    """Return the student's last line in a traceback, and Python's message.

    Return "" for an error inside tkinter: it may come from our stand-in for Tk.
    """
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if folder in Path(frame.filename).parents]
    is_in_tkinter = "tkinter" in Path(frames[-1].filename).parts
    if not theirs or (is_in_tkinter and not isinstance(error, (AttributeError, RuntimeError))):
        return ""
    message = traceback.format_exception_only(type(error), error)[-1].strip()[:200]
    return f"{Path(theirs[-1].filename).name}:{theirs[-1].lineno}: {message}"
