"""Offer the report to the hand-in screen and to `lab report`: making it, updating it, its charts.

The screen needs three calls. `review` has the program and its check.

    path = report_path(main, student, remembered)  # it may not exist yet
    Command(report_command(path), ...)             # "Write the report" or "Update the report"
    news = save_report(path, review.program, review.checked, student)

For the button "hand_in.charts", it opens a dialog, and saves the report with the answer:

    choose_flowcharts(window, path, review.program, review.checked, on_choose)
    news = save_report(path, review.program, review.checked, student, charts)  # in on_choose

`lab report --out FILE` only prints what save_report() returns. That raises Problem if it cannot.
An update leaves a backup beside the report, such as main_report.old-1.docx. It is not handed in.
"""

from __future__ import annotations

import os
from pathlib import Path
from typing import Callable

from common.texts import text
from course.checker.mark import Report
from course.hand_in.code_facts import all_functions, own_functions
from course.hand_in.contents import Program
from course.hand_in.report_files import (
    find_reports,
    is_anothers,
    report_bytes,
    report_name,
    write_report,
)
from course.submissions.roster import Person
from course.submissions.unpack import free_name
from gui.window import Window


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
    write_report(path, report_bytes(program, checked, student))
    return text("hand_in.report_written", file=path)


def choose_flowcharts(
    window: Window,
    path: Path,
    program: Program,
    checked: Report,
    on_choose: Callable[[list[str]], object],
) -> None:
    """Ask which functions get a flowchart. `on_choose` is not called if the student cancels."""
    on_choose([each.name for each in own_functions(all_functions(program), checked.assignment)])
