"""Reports as text for the terminal, as JSON, and as a table for a spreadsheet."""

from __future__ import annotations

import csv
import io
import json
import re
import unicodedata
from pathlib import Path
from typing import Sequence

from common.texts import text
from common.writing import write_output
from engine.matches.modes import SEVEN
from engine.rules import Rules
from lab import describe
from lab.failure import Failure
from lab.report import Report
from lab.starter.writer import columns

# Our heading, also after a spreadsheet has saved it. A table with more columns is somebody's work.
CSV_START = re.compile(r'"?[,;\t]"?'.join([r'"?\w+', r"\w+", *SEVEN, r'[\w ]+"?\n']))


def padded(words: str, width: int) -> str:
    """Like ljust, but a Chinese character takes two places."""
    return words + " " * (width - columns(words))


def picture_row(picture: describe.Picture, x: int, rules: Rules) -> str:
    inside = [picture.get((x, y), "." if x >= 0 else " ") for y in range(rules.width)]
    if x >= rules.height:
        inside = [picture.get((x, y), "-") for y in range(rules.width)]
    return picture.get((x, -1), "|") + "".join(inside) + picture.get((x, rules.width), "|")


def side_by_side(found: dict[str, describe.Picture], rules: Rules) -> list[str]:
    """Return the pictures from their highest filled row down to the floor."""
    wrong = describe.wrong_cells(found)
    found = {**found, "differences": dict.fromkeys(wrong, "X")} if wrong else found
    rows = [x for picture in found.values() for x, y in picture]
    if not rows:
        return []
    column = max(15, rules.width + 5)  # the width of one picture, with the space after it
    lines = ["    " + "".join(padded(text(f"lab.{name}"), column) for name in found)]
    for x in range(max(-5, min(rows) - 1), min(rules.height, max(rows) + 1) + 1):
        parts = [picture_row(picture, x, rules).ljust(column) for picture in found.values()]
        lines.append(f"{x:3} " + "".join(parts))
    return [line.rstrip() for line in lines] + [text("lab.legend")]


def failure_lines(function: str, failure: Failure) -> list[str]:
    pictures = side_by_side(describe.pictures(function, failure), failure.rules)
    lines = [describe.tried(function, failure), *pictures]
    return list(filter(None, [*lines, *describe.facts(failure), describe.hint(failure)]))


def score_line(report: Report) -> str:
    return text("lab.total", file=report.file, passed=report.passed, total=len(report.statuses))


def printed_lines(report: Report, name: str) -> list[str]:
    printed = report.printed.get(name)
    return [text("lab.printed"), *(f"| {line}" for line in printed.split("\n"))] if printed else []


def full_text(report: Report) -> str:
    lines = printed_lines(report, "load") + describe.load_error(report)
    for note in report.notes:
        lines += [*describe.note_lines(note), ""]
    for name, status in [] if describe.load_error(report) else report.statuses.items():
        details = failure_lines(name, report.failures[name]) if name in report.failures else []
        details += [describe.cure(report.reasons[name])] if name in report.reasons else []
        details += describe.group_lines(report, name) if report.lost.get(name) else []
        details += printed_lines(report, name)
        lines.append(f"{name:16}{text(f'status.{status}')}")
        lines += ["    " + line for line in details] + [""] * (len(details) > 1)
    return "\n".join([*lines, text("lab.mark", mark=report.mark), score_line(report)])


def as_data(failure: Failure) -> dict[str, object]:
    return {"mistake": failure.hint, "line": failure.line, "hint": describe.hint(failure)}


def json_line(report: Report) -> str:
    error = " ".join(describe.load_error(report)) or None
    return json.dumps(
        {
            "file": str(report.file),
            "functions": report.statuses,
            "failures": {name: as_data(each) for name, each in report.failures.items()},
            "error": error,
            "missing": {name: as_data(each) for name, each in report.reasons.items()},
            "notes": [as_data(note) for note in report.notes],
            "printed": report.printed,
            "mark": report.mark,
            "groups": {name: report.groups(name) for name in report.statuses},
        }
    )


def as_plain_text(cell: str) -> str:
    """Keep a spreadsheet from taking a cell for a formula.

    >>> as_plain_text("=1+1.py"), as_plain_text("lin.py")
    ("'=1+1.py", 'lin.py')
    """
    start = unicodedata.normalize("NFKC", cell).lstrip()
    is_risky = start.startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r", "\n"))
    return "'" + cell if is_risky else cell


def csv_bytes(table: Sequence[Sequence[object]]) -> bytes:
    """Excel takes a CSV file for UTF-8 only if it begins with a byte-order mark."""
    lines = io.StringIO()
    rows = [[as_plain_text(c) if isinstance(c, str) else c for c in row] for row in table]
    csv.writer(lines).writerows(rows)
    return lines.getvalue().encode("utf-8-sig", errors="backslashreplace")


def write_csv(path: Path, reports: list[Report]) -> None:
    table = [[text("csv.file"), text("csv.passed"), *SEVEN, text("csv.trouble")]]
    for report in reports:
        statuses = [text(f"status.{report.statuses.get(name, 'given')}") for name in SEVEN]
        trouble = describe.first_error(report)
        table.append([str(report.file), str(report.passed), *statuses, trouble])
    write_output(path, csv_bytes(table), CSV_START)
