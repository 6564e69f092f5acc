"""Add our files that look like a student's work to course/submissions/own_files.txt.

python -m tools.own_files
"""

from __future__ import annotations

import re

from course.assignment.functions import ASKED_FOR
from course.submissions.python_files import digest
from tools.environment import ROOT

LIST = ROOT / "course" / "submissions" / "own_files.txt"
FOLDERS = ["cli", "common", "course", "engine", "examples", "gui", "tests", "tools"]
DEFINES = re.compile(rf"(?m)^[ \t]*(?:def +|(?=\w+ *=))({'|'.join(ASKED_FOR)})\b")


def missing_lines() -> list[str]:
    lines = []
    for path in sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*.py")):
        if DEFINES.search(code := path.read_text(encoding="utf-8")):
            lines.append(f"{digest(code)} {path.relative_to(ROOT).as_posix()}")
    return [line for line in lines if line not in LIST.read_text(encoding="utf-8")]


if __name__ == "__main__":
    lines = missing_lines()
    with open(LIST, "a", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)
