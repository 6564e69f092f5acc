"""Make or update a report, for the hand-in screen and for `lab report`. This needs no window.

An update leaves a backup beside the report, such as main_report.old-1.docx. It is not handed in.
"""

from __future__ import annotations

import os
from pathlib import Path

from common.texts import text
from course.checker.mark import Report
from course.hand_in.contents import Program
from course.hand_in.report_files import (
    chosen_in,
    find_reports,
    is_anothers,
    is_open,
    is_unedited,
    report_bytes,
    report_name,
    student_on_cover,
    update_report,
    write_report,
)
from course.submissions.roster import Person
from course.submissions.unpack import free_name
from engine.problem import Problem


def report_path(main: Path, student: Person, remembered: Path | None = None) -> Path:
    """Return the student's own report, or else a free name beside the main file."""
    for path in [remembered, *find_reports(main)]:
        if path and os.path.isfile(path) and not is_anothers(path, student):
            return path
    return main.with_name(free_name(report_name(main), os.listdir(main.parent)))


def report_command(path: Path) -> str:
    """Return the name of the text for the button that calls save_report()."""
    return "hand_in.update_report" if os.path.exists(path) else "hand_in.report"


def save_report(
    path: Path, program: Program, checked: Report, student: Person, charts: list[str] | None = None
) -> str:
    """Write a new report, or update the one that is there. Return what to tell the student."""
    if not os.path.isfile(path):
        write_report(path, report_bytes(program, checked, student, charts))
        return text("hand_in.report_written", file=path)
    if is_open(path):
        raise Problem("report_open", file=path)
    cover = student_on_cover(path)
    if not is_anothers(path, student):
        student = Person(student.id or cover.id, student.name or cover.name)
    elif not is_unedited(path):
        raise Problem("anothers_report", file=path)
    if is_unedited(path):
        charts = chosen_in(path) if charts is None else charts
        write_report(path, report_bytes(program, checked, student, charts))
        return text("hand_in.report_written", file=path)
    return " ".join(update_report(path, program, checked, student, charts))
