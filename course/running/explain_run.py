"""Explain why a whole program has failed, at the right line of the right file."""

from __future__ import annotations

import os
import sys
import traceback
from pathlib import Path
from typing import NamedTuple

from common.source import line_of
from common.texts import text
from course.hints import describe
from course.hints.choose_for_syntax_errors import explain_syntax
from course.hints.choose_for_windows import silent_window_mistake, wrong_handler
from course.hints.failure import StudentError, failure_of
from course.running.call_limits import CallLimits
from course.running.load_solution import compile_statements
from course.running.plain_python import OUR_FOLDER
from course.running.program_files import OUR_NAMES, program_sources
from course.support.source_files import read_source

LIBRARIES = (
    os.path.dirname(os.__file__),
    *[os.path.join(OUR_FOLDER, name, "") for name in OUR_NAMES - {"tests", "examples"}],
)


class Explanation(NamedTuple):
    """Where a program has failed, and what to tell its author."""

    file: str
    line: int
    lines: list[str]  # the place, Python's message and the hint


def is_students_file(file: str, main: Path) -> bool:
    """Return whether a file lies in the program's folder, and is neither ours nor a library's."""
    is_library = file.startswith((*LIBRARIES, "<")) or "site-packages" in file
    folder = os.path.join(os.path.realpath(main.parent), "")
    is_beside = os.path.isabs(file) and os.path.realpath(file).startswith(folder)
    return file == str(main) or (is_beside and not is_library)


def explain_run(error: BaseException | None, main: Path) -> Explanation | None:
    """Explain an error, or without one a mistake that makes a program end at once."""
    if error:
        file, found = find_error(error, main)
        return explanation(file, found, main)
    for path, source in program_sources(main).items() if "tkinter" in sys.modules else []:
        if mistake := silent_window_mistake(source):
            return explanation(str(path), mistake, main)
    return None


def find_error(error: BaseException, main: Path) -> tuple[str, StudentError]:
    if isinstance(error, SyntaxError) and is_students_file(file := error.filename or "", main):
        hint, facts = explain_syntax(error, read_source(Path(file)))
        return file, StudentError(
            hint, error.lineno or 0, f"{type(error).__name__}: {error.msg}", facts
        )
    files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
    own = [file for file in reversed(files) if is_students_file(file, main)]
    for path, source in program_sources(main).items() if not own else []:
        if mistake := wrong_handler(error, source):
            return str(path), mistake
    for file in dict.fromkeys([*own, str(main)]):  # pass over a file in which only given code ran
        source = read_source(Path(file))
        found = CallLimits(file, source, compile_statements(source, file)[1]).translate(error)
        if found.line:
            break
    return file, found


def explanation(file: str, error: StudentError, main: Path) -> Explanation:
    facts = {"line": error.line, "source": line_of(file, error.line).strip()[:200]}
    place = text("lab.line", **facts)
    if file != str(main):
        place = text("lab.line_in", file=os.path.basename(file), **facts)
    message = " ".join(error.message.split())
    return Explanation(
        file,
        error.line,
        [place, *[message] * bool(message), describe.hint(failure_of(error, file))],
    )
