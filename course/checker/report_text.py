"""Format reports as text for the terminal, as JSON, and as a CSV table."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Iterable

from common.line_breaks import padded
from common.texts import explain, text
from common.writing import write_output
from course.assignment.functions import FUNCTIONS
from course.assignment.settings import Assignment, rounded
from course.checker.mark import Report
from course.hints import describe
from course.hints.failure import Failure
from course.support.spreadsheets import csv_bytes
from engine.rules import Rules


def picture_row(picture: describe.Picture, x: int, rules: Rules) -> str:
    inside = [picture.get((x, y), "." if x >= 0 else " ") for y in range(rules.width)]
    if x >= rules.height:
        inside = [picture.get((x, y), "-") for y in range(rules.width)]
    return picture.get((x, -1), "|") + "".join(inside) + picture.get((x, rules.width), "|")


def pictures_in_a_row(found: dict[str, describe.Picture], rules: Rules) -> list[str]:
    """Return lines that show the pictures side by side, leaving out the empty rows at the top."""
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
    pictures = pictures_in_a_row(describe.pictures(function, failure), failure.rules)
    lines = [describe.call_description(function, failure), *pictures]
    return list(filter(None, [*lines, *describe.facts(failure), describe.hint(failure)]))


def mark_line(mark: float | None) -> str:
    return text("lab.no_mark") if mark is None else text("lab.mark", mark=mark)


def score_line(report: Report) -> str:
    """Return the line that says how many functions passed."""
    file = report.main or report.file
    if report.error_log:
        return f"{file}: {text('status.not_checked')}"
    return text("lab.total", file=file, passed=report.passed, total=len(report.statuses))


def printed_lines(report: Report, name: str) -> list[str]:
    """Return lines that quote what the student's code printed."""
    printed = report.printed.get(name)
    return [text("lab.printed"), *(f"| {line}" for line in printed.split("\n"))] if printed else []


def full_text(report: Report) -> str:
    """Return the whole report, for the terminal."""
    lines = [] if report.main in (None, report.file) else [text("lab.found_in", file=report.file)]
    lines += printed_lines(report, "load") + load_error(report)
    for note in report.notes:
        lines += [*describe.note_lines(note), ""]
    lines += [] if load_error(report) else function_lines(report)
    return "\n".join([*lines, mark_line(report.mark), score_line(report)])


def function_lines(report: Report) -> list[str]:
    """Return each function's status, with the details of those that do not pass."""
    lines = []
    for name, status in report.statuses.items():
        details = failure_lines(name, report.failures[name]) if name in report.failures else []
        details += [describe.hint_text(report.reasons[name])] if name in report.reasons else []
        details += group_lines(report, name) if report.lost.get(name) else []
        details += printed_lines(report, name)
        lines.append(f"{name:15} {text(f'status.{status}')}")
        lines += ["    " + line for line in details]
        if len(details) > 1:
            lines.append("")
    return lines


def as_data(failure: Failure) -> dict[str, object]:
    return {"mistake": failure.hint, "line": failure.line, "hint": describe.hint(failure)}


def json_line(report: Report) -> str:
    error = " ".join(load_error(report)) or None
    return json.dumps(
        {
            "file": str(report.main or report.file),
            "checked_file": str(report.file),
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


def csv_columns(assignments: Iterable[Assignment]) -> list[str]:
    return list(dict.fromkeys([*FUNCTIONS, *[name for each in assignments for name in each.marks]]))


def csv_start(names: list[str]) -> re.Pattern[str]:
    """Return a pattern for our header row, even after a spreadsheet has saved it.

    A table with more columns was edited by someone, and must not be overwritten.
    """
    return re.compile(r'"?[,;\t]"?'.join([r'"?\w+', r"\w+", *map(re.escape, names), r'[\w ]+"?\n']))


def write_csv(path: Path, reports: list[Report]) -> None:
    names = csv_columns(report.assignment for report in reports)
    table = [[text("csv.file"), text("csv.passed"), *names, text("csv.trouble")]]
    for report in reports:
        statuses = [text(f"status.{report.statuses.get(name, 'given')}") for name in names]
        trouble = first_error(report)
        passed = "" if report.error_log else str(report.passed)
        table.append([str(report.main or report.file), passed, *statuses, trouble])
    write_output(path, csv_bytes(table), csv_start(names))


def load_error(report: Report) -> list[str]:
    """Return lines that say why a file did not load, or [] if it loaded."""
    if report.error_log:
        return [text("lab.not_checked"), text("lab.our_error", log=report.error_log)]
    if report.problem:
        return [text("lab.not_loaded"), explain(report.problem)]
    if failure := report.load_failure:
        return [text("lab.not_loaded"), *describe.facts(failure), describe.hint(failure)]
    return []


def first_error(report: Report) -> str:
    """Return the first failure, or else the load error, as one line."""
    for name in report.statuses:
        if failure := report.failures.get(name):
            return " ".join([f"{name}:", *describe.facts(failure), describe.hint(failure)])
    return " ".join(load_error(report))


def points_text(report: Report, function: str) -> str:
    earned, worth = report.points(function), report.assignment.worth(function)
    return f"{rounded(earned)} / {rounded(worth)}"


def group_points(report: Report, function: str) -> dict[str, str]:
    """Return "earned / possible" points for each of a function's groups."""
    found = {}
    for name, is_earned in report.groups(function).items():
        worth = report.assignment.group_worth(function, name)
        found[name] = f"{worth if is_earned else 0:g} / {worth:g}"
    return found


def group_lines(report: Report, function: str) -> list[str]:
    groups = group_points(report, function).items()
    return [text("lab.group", group=text(f"group.{name}"), points=each) for name, each in groups]
