"""The text of the code that a trace ran through, and the step numbers in its comments."""

from __future__ import annotations

import re

from common.programs import project_file
from common.texts import text
from engine.problem import Problem

STEP_COMMENT = re.compile(r"#\s*(\d[.-]\d|\d(?=\.))")
FILES: dict[str, list[str]] = {}  # each file's lines; the course adds a student's file


def is_there() -> bool:
    """Does this program have its source? An exe from a plain `pyinstaller` command does not."""
    return project_file("engine/classic.py").exists()


def require() -> None:
    if not is_there():
        raise Problem("no_source")


def lines_of(file: str) -> list[str]:
    if file not in FILES:
        FILES[file] = project_file(file).read_text(encoding="utf-8").split("\n")
    return FILES[file]


def line_of(file: str, number: int) -> str:
    lines = lines_of(file)
    return lines[number - 1] if 0 < number <= len(lines) else ""


def without_functions(code: str, names: set[str]) -> str:
    """Return some code with nothing left of these functions but their first lines.

    Every line keeps its number, and says why it is empty.
    """

    def blank(found: re.Match[str]) -> str:
        return found[1] + re.sub(".+", f"    # {text('source.hidden')}", found[2])

    function = rf"(?m)^(def (?:{'|'.join(names)})\((?s:.*?):\n)((?:(?: .*)?\n| .*\Z)+)"
    return re.sub(function, blank, code) if names else code


def step_number(file: str, line: int) -> str:
    """Return the nearest numbered comment at or above a line, within its function.

    A student may write all the code under the last of the comments. Then no step is known.
    """
    numbers: list[str] = []
    for source in reversed(lines_of(file)[:line]):
        is_code = source.strip()[:1] not in ("", "#")
        if numbers and is_code:
            break
        numbers += STEP_COMMENT.findall(source)[:1]
        if source.lstrip().startswith("def ") or (numbers and is_code):
            break
    return numbers[0] if 0 < len(numbers) < 3 else ""
