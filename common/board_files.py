"""Board files."""

from __future__ import annotations

import re

from common import texts
from common.files import KB, FileName, file_errors, read_text
from engine.board import as_text
from engine.position import read_rows
from engine.problem import Problem
from engine.rules import Rules

MAX_BOARD_BYTES = 64 * KB
TRACE_OR_JSON = re.compile(r'\S+\.py:\d+:|\{"mode"')


def load_board(path: FileName, rules: Rules) -> tuple[str, ...]:
    """Return the rows of a board file, written with . and # and letters."""
    lines = read_text(path, MAX_BOARD_BYTES).split("\n")
    with file_errors(path):
        return tuple(as_text(read_rows(without_results(lines), rules)))


def without_results(lines: list[str]) -> list[str]:
    """Blank the lines that --keys prints around its picture. The others keep their numbers."""
    formats = [texts.find("keys.result", code) for code in texts.LANGUAGES]
    patterns = [re.sub(r"\\\{\w+\\\}", r"\\d+", re.escape(squeezed(f))) for f in formats if f]
    result_line = re.compile("|".join(patterns), re.IGNORECASE)
    rows: list[str] = []
    has_ended = False
    for number, line in enumerate(lines, start=1):
        is_result = bool(result_line.match(squeezed(line)))
        is_row = squeezed(line) and not is_result and not TRACE_OR_JSON.match(line.strip())
        if is_row and has_ended:
            raise Problem("second_board", line=number)
        has_ended = has_ended or (is_result and any(rows))
        rows.append(line if is_row else "")
    return rows


def squeezed(line: str) -> str:
    return "".join(line.split())
