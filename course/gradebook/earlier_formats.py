"""Read the rows of earlier formats.

Format 1 kept only each student's marked code and a page of feedback. Format 2 kept the site's time
and lateness for a student, and not for each piece of their work.
"""

from __future__ import annotations

import json
import posixpath
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from common.files import MB, read_bytes
from course.assignment.settings import Assignment
from course.checker.fingerprint import solution_fingerprint
from course.gradebook.records import MarksRow, Version
from course.submissions.python_files import read_file
from course.submissions.results_folder import ResultsFolder, is_inside
from course.submissions.unpack import Work
from course.support.source_files import decode_source, parse
from engine.problem import Problem

SITES = ("moodle ", "canvas ", "blackboard ")
EDITION = "format 1"
DETAILS = re.compile(r"(?s)<table>.*(?=</body>)")  # the part of a page that is about the functions


def read_rows(run: dict[str, Any]) -> list[MarksRow]:
    """Take the rows out of a run.json of any format."""
    if run["version"] > 1:
        read_row = row_of_format2 if run["version"] == 2 else MarksRow.from_data
        return list(map(read_row, run.pop("rows")))
    rows = [row_of_format1(row, run) for row in run.pop("rows")]
    run["has_roster"] = any("absent" in row.notes or not row.is_on_roster for row in rows)
    return rows


def row_of_format2(data: dict[str, Any]) -> MarksRow:
    """Return a stored row as today's. The site's facts go to the work that they count for."""
    keys, late_days = data.pop("keys"), data.pop("site_late_days")
    handed_in, attachments = data.pop("handed_in"), data.pop("attachments")
    row = MarksRow.from_data(data)
    row.accounts = {key: name for key, name in keys.items() if key.startswith(SITES)}
    for work in row.works:
        work.key = ""  # keys were made in another way
    for work in row.works[-1:] + row.works_to_try()[:1]:
        work.handed_in, work.attachments = handed_in, attachments
        work.late_days = late_days or None
        work.upload = max([0, *[int(each.split("_")[-2]) for each in attachments.values()]])
    return row


def row_of_format1(data: dict[str, Any], run: dict[str, Any]) -> MarksRow:
    """Return a stored row as today's. Its work is the copy in the folder `code`."""
    row = MarksRow.from_data({name: value for name, value in data.items() if name != "warning"})
    if row.error:
        is_syntax = re.search("(Syntax|Indentation|Tab)Error", row.error)
        row.doubts["syntax_error" if is_syntax else "does_not_start"] = row.error
    if data.get("warning"):
        row.doubts["warning"] = data["warning"].strip()
    if row.code and row.file:
        row.counted, row.program, row.edition = posixpath.dirname(row.code), row.file, EDITION
        renamed, files = run.get("renamed", {}), {}
        for name in {*run.get("files", {}), row.code} - set(renamed.values()):
            if name.startswith(f"{row.counted}/"):
                beside = posixpath.join(posixpath.dirname(row.file), name[len(row.counted) + 1 :])
                stored = renamed.get(name, name)[len(row.counted) + 1 :]
                files[row.file if name == row.code else beside] = stored
        row.works = [Version(dict(sorted(files.items())), folder=row.counted)]
    return row


def has_same_code(row: MarksRow, work: Work, files: Path, output: ResultsFolder) -> bool:
    """Return whether this is the work of a row of format 1, which kept only a part of it."""
    if row.edition != EDITION or len(row.works) > 1 or row.file not in work.files:
        return False
    with suppress(Problem, KeyError):
        kept = output.lasting_folder(row.counted) / row.works[0].files[row.file]
        return read_file(row.file, kept)[1] == read_file(row.file, files / work.files[row.file])[1]
    return False


def upgrade(rows: list[MarksRow], assignment: Assignment, output: ResultsFolder) -> None:
    """Copy what cannot be made again to the places where a gradebook keeps it for good."""
    renamed = output.earlier_run().get("renamed", {})

    def stored(name: str) -> bytes:
        is_there = is_inside(output.folder, name)
        return read_bytes(output.folder / name, 64 * MB) if is_there else b""

    if summary := stored(renamed.get("summary.html", "summary.html")):
        output.add_lasting("summary-earlier.html", summary)
    for row in [row for row in rows if row.works]:
        work, row.counted = row.works[0], f"work/{row.slug}/1"
        files = {name: stored(f"{work.folder}/{place}") for name, place in work.files.items()}
        work.files = {name: place for name, place in work.files.items() if files[name]}
        work.folder = row.counted
        for name, place in work.files.items():
            output.add_lasting(f"{work.folder}/{place}", files[name])
        page = f"feedback/{row.slug}.html"
        if found := DETAILS.search(stored(renamed.get(page, page)).decode(errors="replace")):
            row.details = f"checks/{row.slug}-1.json"
            output.add_lasting(row.details, json.dumps({"html": found[0]}).encode())
        written = [name for name, status in row.functions.items() if status != "missing"]
        with suppress(Problem, SyntaxError, ValueError, RecursionError, MemoryError):
            tree = parse(decode_source(files[row.file or ""]), "")
            row.fingerprint = solution_fingerprint(tree, written, assignment)
