"""Read the code of a Jupyter notebook as Jupyter runs it: one cell at a time."""

from __future__ import annotations

import json
import re
import textwrap
import warnings

MAX_COMMANDS = 100  # in one cell
COMMAND = re.compile(r"(\s*)(?:[%!?].*|[\w.*%]+\s*\?\??\s*)")  # %pip, !ls, print?
RUN_COMMAND = re.compile(r"%run\s+(?:-i\s+)?(?:\./)?([^\W\d]\w*)(?:\.py)?\s*")  # %run helpers.py
ASSIGNED_COMMAND = re.compile(r"(\s*[\w., ]+=)\s*[%!].*")  # files = !ls


def is_notebook(content: str) -> bool:
    return content.lstrip().startswith("{") and '"cells"' in content


def notebook_code(content: str) -> tuple[str, tuple[int, ...]]:
    """Return the joined code cells, and the numbers of those that are skipped as invalid."""
    cells = [cell for cell in json.loads(content)["cells"] if cell.get("cell_type") == "code"]
    codes = [cell_code("".join(cell["source"]).replace("\r\n", "\n")) for cell in cells]
    skipped = tuple(number for number, code in enumerate(codes, start=1) if code is None)
    return "\n\n".join(code for code in codes if code is not None) + "\n", skipped


def cell_code(cell: str) -> str | None:
    """Return a cell as Python, or None. Only a line that Python rejects is ever changed.

    >>> print(cell_code("!pip list\\nx = (7\\n%2)"))
    pass  # !pip list
    x = (7
    %2)
    """
    lines = (textwrap.dedent(cell) if error_line(cell) else cell).split("\n")
    for _ in range(MAX_COMMANDS):
        number = error_line("\n".join(lines))
        if not number:
            return "\n".join(lines)
        line = lines[number - 1]
        if found := RUN_COMMAND.fullmatch(line):
            lines[number - 1] = f"from {found[1]} import *  # {line.strip()}"
        elif found := COMMAND.fullmatch(line):
            lines[number - 1] = f"{found[1]}pass  # {line.strip()}"
        elif found := ASSIGNED_COMMAND.fullmatch(line):
            lines[number - 1] = f"{found[1]} None  # {line.strip()}"
        else:
            break
    return None


def error_line(code: str) -> int:
    """Return the number of the line at which Python rejects some code, or 0 if it accepts it."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            compile(code, "cell", "exec", dont_inherit=True)
        except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
            return min(getattr(error, "lineno", 0) or 1, code.count("\n") + 1)
    return 0
